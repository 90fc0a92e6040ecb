//! The form in which records are stored. `docs/storage.md` describes it.

use madang_llm::{Trace, Usage};
use madang_rooms::{
    chat::{Entry, Room},
    omok::Table,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// Raise it with any change that an older page would misread, and migrate in [`decode`].
const FORMAT: u32 = 1;

/// The database's version. It rises with each new shelf.
pub const SCHEMA: u32 = 1;
pub const SHELVES: [&str; 5] =
    [Table::SHELF, Room::SHELF, Entry::SHELF, Trace::SHELF, Usage::SHELF];

pub trait Record: Serialize + DeserializeOwned {
    /// The object store that holds it.
    const SHELF: &'static str;
}

impl Record for Table {
    const SHELF: &'static str = "games";
}

impl Record for Room {
    const SHELF: &'static str = "rooms";
}

impl Record for Entry {
    const SHELF: &'static str = "entries";
}

impl Record for Trace {
    const SHELF: &'static str = "traces";
}

impl Record for Usage {
    const SHELF: &'static str = "meters";
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    format: u32,
    value: T,
}

pub fn encode(record: &impl Record) -> Option<String> {
    serde_json::to_string(&Envelope { format: FORMAT, value: record }).ok()
}

/// Nothing for a record that is damaged, or that a later release wrote.
pub fn decode<R: Record>(text: &str) -> Option<R> {
    let envelope: Envelope<R> = serde_json::from_str(text).ok()?;
    (envelope.format == FORMAT).then_some(envelope.value)
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAME: &str = r#"{"format":1,"value":{"id":"000000000001-00000002",
        "game":{"rule":"renju","size":15,"moves":["h8","i9"]},
        "seats":["person",{"engine":"hard"}],"undone":["a1"],"resigned":null,"version":3}}"#;

    #[test]
    fn a_stored_game_opens() {
        let table: Table = decode(GAME).unwrap();
        assert_eq!(table.game().moves().len(), 2);
        assert_eq!(decode(&encode(&table).unwrap()), Some(table));
    }

    #[test]
    fn damaged_and_future_records_do_not() {
        for text in [&GAME[..60], &GAME.replace("i9", "h8"), &GAME.replace(":1,", ":2,")] {
            assert_eq!(decode::<Table>(text), None);
        }
    }
}
