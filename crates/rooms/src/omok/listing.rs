//! An omok game as a list shows it, and the traces that go with it.

use madang_catalog::{ItemKind, RoomKind, Shelf};

use super::Table;
use crate::{
    Id,
    item::{Item, Listed},
    record::{Range, Record, Records, Unreadable},
};

impl Record for Table {
    const SHELF: Shelf = Shelf::Games;

    fn fits(&self, path: &str) -> bool {
        path == self.id().to_string()
    }
}

impl Listed for Table {
    const KIND: ItemKind = ItemKind::OmokGame;

    fn read(records: &Records) -> Result<Self, Unreadable> {
        records.latest()
    }

    fn is_blank(&self) -> bool {
        self.game().board().is_empty() && self.talk().remarks().is_empty() && !self.can_redo()
    }

    fn messages(&self) -> Vec<(Id, &str)> {
        self.talk().remarks().iter().map(|remark| (remark.id, remark.text.as_str())).collect()
    }

    /// The first release filed every game's traces under the room's name.
    fn swept(_: Item) -> Vec<Range> {
        vec![Range::all(Shelf::Games), Range::starting(Shelf::Traces, RoomKind::Omok.name())]
    }

    /// Such a trace stays for as long as a game names it, even a game that cannot be read.
    fn sweep(records: &mut Records) {
        let games: String = records.on(Shelf::Games).map(|(_, text)| text.as_str()).collect();
        records.0.retain(|address, _| {
            address.owner() != RoomKind::Omok.name()
                || address.id().is_some_and(|id| games.contains(&id.to_string()))
        });
    }
}
