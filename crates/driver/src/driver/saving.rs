//! From a room's changes to the store's writes.

use std::{rc::Rc, time::Duration};

use madang_catalog::Shelf;
use madang_rooms::{
    item::{Item, Listed},
    protocol::{Change, Context, RoomState},
    record::{Address, Records},
};

use super::{Driver, Notice, Slot, Surroundings};
use crate::{
    Deletion,
    store::{Version, Write},
    trash::affected,
};

const SWEEP_MARK: &str = "sweep.";
const SWEEP_RETRY_PERIOD: Duration = Duration::from_secs(5);

impl<R: RoomState> Driver<R> {
    /// Deletes the open item. The library can undo that.
    pub async fn delete(&self, name: String) {
        let Some(item) = self.slots.borrow().open.item else { return };
        if self.library.delete::<R::Listed>(item, name).await.is_err() {
            self.tell(Notice::NotDeleted);
        }
    }

    /// Deletes part of the open item, such as a message, with every quotation of it. The library
    /// can undo that.
    ///
    /// `delete` is given a copy of the room as it is stored, within one transaction. The open room
    /// hears of it afterwards, so nothing is shown as deleted that could still come back.
    pub async fn delete_part(&self, name: String, delete: impl FnOnce(&mut R) + 'static) {
        let Some(item) = self.slots.borrow().open.item else { return };
        self.library.store.replay_journals().await;
        let library = Rc::clone(&self.library);
        let edit = move |records: &mut Records| {
            let context = Surroundings { library: &library, item: None };
            let Some(mut room) = stored_room::<R>(item, records, &context) else { return };
            delete(&mut room);
            for change in room.take_changes(&context) {
                match change {
                    Change::Put(address, text) => records.set(address, Some(text)),
                    Change::Remove(address) => records.set(address, None),
                    Change::Sweep => R::Listed::sweep(records),
                }
            }
        };
        match self.library.store.rewrite(affected::<R::Listed>(item), edit).await {
            Ok((revisions, ())) if revisions.is_empty() => {}
            Ok((revisions, ())) => {
                self.library.discard(Deletion::new::<R::Listed>(name, item, revisions));
            }
            Err(_) => self.tell(Notice::NotDeleted),
        }
    }

    pub(super) fn save(&self, slot: &mut Slot<R>) {
        let changes = slot.room.take_changes(&self.surroundings(slot.item));
        slot.item = slot.room.item();
        for change in changes {
            match change {
                Change::Put(address, text) => self.write(slot, address, Some(text)),
                Change::Remove(address) => self.write(slot, address, None),
                Change::Sweep => slot.item.into_iter().for_each(|item| self.sweep(item)),
            }
        }
    }

    fn write(&self, slot: &mut Slot<R>, address: Address, text: Option<String>) {
        let version = Version::of(text.as_ref());
        let base = slot.seen.insert(address.clone(), version).unwrap_or_default();
        if base == version {
            return;
        }
        let mut write = Write::new(base, text);
        if Item::owning(R::Listed::KIND, &address) == slot.item {
            write.head = slot.head();
        }
        if address.0 == Shelf::Traces {
            let quoted = slot.seen.iter().filter(|(seen, _)| slot.room.quotes(seen));
            write.quotes = quoted.map(|(seen, &version)| (seen.clone(), version)).collect();
        }
        self.library.store.write(address, write);
    }

    /// A sweep is marked as due until it has landed, so neither a reload nor a full store loses it.
    fn sweep(&self, item: Item) {
        let library = Rc::clone(&self.library);
        let mark = format!("{SWEEP_MARK}{}", library.host.fresh_id());
        library.host.shared_memory().set(&mark, serde_json::to_string(&item).ok().as_deref());
        self.spawn(async move {
            while library
                .store
                .rewrite(affected::<R::Listed>(item), R::Listed::sweep)
                .await
                .is_err()
            {
                library.host.sleep(SWEEP_RETRY_PERIOD).await;
            }
            library.host.shared_memory().set(&mark, None);
        });
    }

    pub(super) fn resume_sweeps(&self) {
        let memory = self.library.host.shared_memory();
        for mark in memory.names().into_iter().filter(|name| name.starts_with(SWEEP_MARK)) {
            let item: Option<Item> =
                memory.get(&mark).and_then(|json| serde_json::from_str(&json).ok());
            if let Some(item) = item.filter(|item| item.kind() == R::Listed::KIND) {
                self.sweep(item);
                memory.set(&mark, None);
            }
        }
    }
}

fn stored_room<R: RoomState>(item: Item, records: &Records, context: &dyn Context) -> Option<R> {
    let mut room = R::resume(records.0.get(&item.head()?)?, context).ok()?;
    for (address, text) in &records.0 {
        if room.follows(address) {
            // A record that cannot be read is reported when the open room meets it.
            _ = room.absorb(address, Some(text));
        }
    }
    Some(room)
}
