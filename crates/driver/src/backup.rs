//! The library as a whole: exporting it, merging a file into it, and erasing it.

use std::{collections::BTreeSet, rc::Rc};

use madang_catalog::{ItemKind, Shelf};
use madang_rooms::{
    Id,
    chat::{self, MessageRef, Room},
    item::Item,
    record::{Address, Range, Records, encode},
};
use serde_json::Value;

use crate::{
    Archive, Library,
    ports::StoreError,
    store::{Version, Write},
    tabs::Message,
};

/// What came in from a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Restored {
    /// The items that are new, or have come in as copies.
    pub added: Vec<Item>,
    /// How many were here already.
    pub known: usize,
}

fn all_shelves() -> Vec<Range> {
    Shelf::ALL.iter().copied().map(Range::all).collect()
}

impl Library {
    /// Every record. If the database cannot be read, that is those that it has not taken.
    pub async fn rescue(&self) -> Records {
        self.everything().await.unwrap_or_else(|_| {
            let mut unsaved = Records::default();
            self.store.add_unsaved(&all_shelves(), &mut unsaved);
            unsaved
        })
    }

    /// Every record, those not yet saved included.
    pub async fn everything(&self) -> Result<Records, StoreError> {
        self.store.read(all_shelves()).await
    }

    /// Adds all of a file's records or none, and overwrites nothing.
    pub async fn import(&self, archive: Archive) -> Result<Restored, StoreError> {
        if !self.store.is_durable() {
            return Err(StoreError::Write("there is no database".into()));
        }
        let host = Rc::clone(&self.host);
        let is_backup = archive.preferences.is_some();
        let file = archive.records;
        let merge = move |stored: &mut Records| {
            let offered = items(&file).len();
            let new = without_clashes(file, stored, is_backup, || host.fresh_id());
            let added: Vec<_> = items(&new).into_iter().collect();
            stored.0.extend(new.0);
            Restored { known: offered.saturating_sub(added.len()), added }
        };
        let (_, restored) = self.store.rewrite(all_shelves(), merge).await?;
        self.store.ask_to_persist();
        Ok(restored)
    }

    /// Copies a chat room's messages into another room, and returns that.
    pub async fn duplicate(&self, original: Item, copy: &Room) -> Result<Item, StoreError> {
        Ok(self.add_room(self.records(original).await?, copy))
    }

    /// The same, as the room stood when this message was its last.
    pub async fn branch(
        &self,
        original: Item,
        copy: &Room,
        last: MessageRef,
    ) -> Result<Item, StoreError> {
        let mut records = self.records(original).await?;
        chat::cut_after(&mut records, last);
        Ok(self.add_room(records, copy))
    }

    fn add_room(&self, records: Records, room: &Room) -> Item {
        let item = Item::Headed(ItemKind::ChatRoom, room.id());
        for (address, text) in refiled(records, room).0 {
            let write = Write { head: item.head(), ..Write::new(Version::default(), Some(text)) };
            self.store.write(address, write);
        }
        item
    }

    /// Empties the database and both memories, keys included, and has every tab start afresh.
    pub async fn erase_everything(&self) -> Result<(), StoreError> {
        self.store.rewrite(all_shelves(), |records| records.0.clear()).await?;
        self.tabs.send(&Message::Erased);
        self.start_afresh();
        Ok(())
    }

    pub(crate) fn start_afresh(&self) {
        self.store.close();
        self.trash.borrow_mut().clear();
        for memory in [self.host.shared_memory(), self.host.tab_memory()] {
            memory.names().iter().for_each(|name| memory.set(name, None));
        }
        self.host.restart();
    }
}

fn items(records: &Records) -> BTreeSet<Item> {
    let of_kind = |&kind: &ItemKind| {
        records.on(kind.shelf()).filter_map(move |(address, _)| Item::owning(kind, address))
    };
    ItemKind::ALL.iter().flat_map(of_kind).collect()
}

/// What a file adds. A chat room that is here already comes in as a copy, unless it is one of a
/// whole backup and has not changed. So does any other item that has changed.
fn without_clashes(
    mut file: Records,
    stored: &Records,
    is_backup: bool,
    fresh_id: impl Fn() -> Id,
) -> Records {
    let rooms: Vec<Room> = file.all();
    let mut room_records = Vec::new();
    for room in &rooms {
        room_records
            .push((room, take_item(&mut file, Item::Headed(ItemKind::ChatRoom, room.id()))));
    }
    // An export of everything has no preferences to tell it by.
    let is_backup = is_backup || rooms.len() > 1 || !file.0.is_empty();
    for item in items(&file) {
        let Some(copy) = id_of_copy(item, &file, stored) else { continue };
        let id = item.to_string();
        let copy = copy.to_string();
        for (Address(shelf, path), text) in take_item(&mut file, item).0 {
            file.0.insert(Address(shelf, path.replace(&id, &copy)), text.replace(&id, &copy));
        }
    }
    file.0.retain(|address, _| !stored.0.contains_key(address));
    // Only the latest settings hold, so older ones would just keep words that were erased since.
    let latest_settings = stored.on(Shelf::Counsellors).next_back().map(|(address, _)| address);
    file.0.retain(|address, _| address.0 != Shelf::Counsellors || Some(address) > latest_settings);
    for (room, records) in room_records {
        let item = Item::Headed(ItemKind::ChatRoom, room.id());
        let here: Vec<_> =
            item.ranges().into_iter().flat_map(|range| stored.within(&range)).collect();
        if here.is_empty() {
            file.0.extend(records.0);
        } else if !is_backup || !is_same(&here, &records) {
            file.0.extend(refiled(records, &room.copy_as(fresh_id())).0);
        }
    }
    file
}

fn take_item(records: &mut Records, item: Item) -> Records {
    let found = item.ranges().into_iter().flat_map(|range| records.within(&range));
    let addresses: Vec<_> = found.map(|(address, _)| address.clone()).collect();
    Records(addresses.iter().filter_map(|address| records.0.remove_entry(address)).collect())
}

/// For an item that differs from the one here. The id is just older than that one's, and depends
/// on the content alone, so that a second import adds nothing.
fn id_of_copy(item: Item, file: &Records, stored: &Records) -> Option<Id> {
    let head = item.head()?;
    let text = file.0.get(&head)?;
    if is_same_json(text, stored.0.get(&head)?) {
        return None;
    }
    let salt = text.bytes().fold(0, |sum: u32, byte| sum.rotate_left(5).wrapping_add(byte.into()));
    Some(Id::new(item.id()?.millis().saturating_sub(1), salt))
}

/// The records of one chat room, filed under another.
fn refiled(records: Records, room: &Room) -> Records {
    let id = room.id().to_string();
    let refile = |(Address(shelf, path), text): (Address, String)| match path.split_once('/') {
        _ if shelf == Shelf::Rooms => (Address(shelf, id.clone()), encode(room)),
        Some((_, rest)) => (Address(shelf, format!("{id}/{rest}")), text),
        None => (Address(shelf, id.clone()), text),
    };
    Records(records.0.into_iter().map(refile).collect())
}

fn is_same(here: &[(&Address, &String)], file: &Records) -> bool {
    let is_in_file = |&(address, text): &(&Address, &String)| {
        file.0.get(address).is_some_and(|other| is_same_json(text, other))
    };
    here.len() == file.0.len() && here.iter().all(is_in_file)
}

/// An editor may have laid a file out anew.
fn is_same_json(a: &str, b: &str) -> bool {
    a == b || serde_json::from_str::<Value>(a).ok() == serde_json::from_str(b).ok()
}
