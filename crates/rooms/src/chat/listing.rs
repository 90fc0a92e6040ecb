//! A chat room as a list shows it, and the shelves of its records.

use madang_catalog::{ItemKind, Shelf};

use serde::{Deserialize, Serialize};

use super::{Audience, BotId, Content, Entry, Lorebook, Room, Summary, sweep};
use crate::{
    Id,
    item::{Item, Listed},
    record::{Range, Record, Records, Unreadable, is_default},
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

/// An entry and who heard it are one record, so that no secret is ever read without its audience.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredEntry {
    pub id: Id,
    pub content: Content,
    #[serde(default, skip_serializing_if = "is_default")]
    audience: Audience,
}

impl StoredEntry {
    pub fn new(Entry { id, content }: Entry, audience: Audience) -> Self {
        Self { id, content, audience }
    }

    pub fn into_parts(self) -> (Entry, Audience) {
        (Entry { id: self.id, content: self.content }, self.audience)
    }
}

impl Record for Entry {
    const SHELF: Shelf = Shelf::Entries;
}

impl Record for StoredEntry {
    const SHELF: Shelf = Shelf::Entries;

    fn fits(&self, path: &str) -> bool {
        path.ends_with(&format!("/{}", self.id))
    }
}

impl Record for Summary {
    const SHELF: Shelf = Shelf::Summaries;
}

impl Record for Lorebook {
    const SHELF: Shelf = Shelf::Lorebooks;
}

/// A lorebook is filed under the number of its bot, and the room's under 0.
pub fn lore_id(owner: Option<BotId>) -> Id {
    Id::new(owner.map_or(0, |BotId(number)| number.into()), 0)
}

pub fn lore_owner(id: Id) -> Option<BotId> {
    u32::try_from(id.millis()).ok().filter(|&number| number > 0).map(BotId)
}
