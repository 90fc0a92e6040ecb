//! A chat room as a list shows it, and the shelves of its records.

use madang_catalog::{ItemKind, Shelf};

use super::{Entry, Room, Summary, sweep};
use crate::{
    Id,
    item::{Item, Listed},
    record::{Range, Record, Records, Unreadable},
};

/// A room with some of its entries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// Who is there.
    pub room: Room,
    entries: Vec<Entry>,
}

impl From<Room> for Listing {
    fn from(room: Room) -> Self {
        Self { room, entries: Vec::new() }
    }
}

impl Listed for Listing {
    const KIND: ItemKind = ItemKind::ChatRoom;
    const MESSAGES: Option<Shelf> = Some(Shelf::Entries);

    fn read(records: &Records) -> Result<Self, Unreadable> {
        Ok(Self { room: records.latest()?, entries: records.all() })
    }

    fn messages(&self) -> Vec<(Id, &str)> {
        self.entries.iter().flat_map(|entry| entry.texts().map(|text| (entry.id, text))).collect()
    }

    fn swept(item: Item) -> Vec<Range> {
        item.ranges()
    }

    fn sweep(records: &mut Records) {
        sweep::room(records);
    }
}

impl Record for Room {
    const SHELF: Shelf = Shelf::Rooms;

    fn fits(&self, path: &str) -> bool {
        path == self.id().to_string() && self.clone().checked(self).is_ok()
    }
}

impl Record for Entry {
    const SHELF: Shelf = Shelf::Entries;

    fn fits(&self, path: &str) -> bool {
        path.ends_with(&format!("/{}", self.id))
    }
}

impl Record for Summary {
    const SHELF: Shelf = Shelf::Summaries;
}
