//! The form in which records are stored. `docs/storage.md` describes it.

use madang_llm::{Trace, Usage};
use madang_rooms::{
    Id,
    chat::{Entry, Room, Summary},
    counsel::{Note, Settings},
    master::{Match, Rulebook},
    omok::Table,
    score::Card,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// Raise it with any change that an older page would misread, and migrate in [`decode`].
const FORMAT: u32 = 1;

/// The database's version. It rises with each new shelf.
pub const SCHEMA: u32 = 3;

/// A shelf and a key.
pub type Place = (&'static str, String);

pub trait Record: Serialize + DeserializeOwned + 'static {
    /// The object store that holds it.
    const SHELF: &'static str;
}

macro_rules! shelves {
    ($($record:ty => $shelf:literal,)*) => {
        pub const SHELVES: [&str; [$($shelf),*].len()] = [$($shelf),*];

        $(impl Record for $record {
            const SHELF: &'static str = $shelf;
        })*

        fn is_readable(shelf: &str, text: &str) -> bool {
            match shelf {
                $($shelf => decode::<$record>(text).is_some(),)*
                _ => false,
            }
        }
    };
}

shelves! {
    Table => "games",
    Room => "rooms",
    Entry => "entries",
    Summary => "summaries",
    Note => "counsel",
    Settings => "counsellors",
    Match => "matches",
    Rulebook => "rulebooks",
    Card => "scorecards",
    Trace => "traces",
    Usage => "meters",
}

/// Whether a record from outside can be read, and is filed under its own id.
pub fn is_sound((shelf, key): &Place, text: &str) -> bool {
    let is_own_key = |id: Id| key.rsplit('/').next() == Some(&id.to_string());
    match *shelf {
        Room::SHELF => decode(text).is_some_and(|room: Room| {
            *key == room.id().to_string() && room.clone().checked(&room).is_ok()
        }),
        Table::SHELF => decode(text).is_some_and(|table: Table| *key == table.id().to_string()),
        Match::SHELF => decode(text).is_some_and(|game: Match| *key == game.id().to_string()),
        Card::SHELF => decode(text).is_some_and(|card: Card| *key == card.id.to_string()),
        Entry::SHELF => decode(text).is_some_and(|entry: Entry| is_own_key(entry.id)),
        _ => is_readable(shelf, text),
    }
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
        "seats":["person",{"engine":"hard"}],"undone":["a1"],"resigned":null,"version":3,
        "talk":{"remarks":[],"unanswered":[]},"notes":[],"pause":null,"budget":null,
        "effort":{"shortlist":[],"was_warned":false,"requests":0,"illegal_tries":0,"was_corrected":false}}}"#;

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
