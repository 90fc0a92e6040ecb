//! The form in which records are stored, and the keys that they are stored under.
//! `docs/storage.md` describes both.

use std::{collections::BTreeMap, fmt, marker::PhantomData};

use madang_catalog::Shelf;
use madang_llm::{Trace, Usage};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::Id;

/// Raise it with any change that an older page would misread, and migrate in [`decode`].
const FORMAT: u32 = 1;

/// Sorts after every character of a key.
const END_OF_KEYS: char = '~';

/// A value that has a shelf of its own.
pub trait Record: Serialize + DeserializeOwned + 'static {
    /// Where it is kept.
    const SHELF: Shelf;

    /// Whether a record that comes from a file may be stored under this path.
    fn fits(&self, _path: &str) -> bool {
        true
    }
}

impl Record for Trace {
    const SHELF: Shelf = Shelf::Traces;
}

impl Record for Usage {
    const SHELF: Shelf = Shelf::Meters;
}

/// Where a record of any type is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Address(pub Shelf, pub String);

impl Address {
    /// The part of the path that names the item.
    pub fn owner(&self) -> &str {
        self.1.split_once('/').map_or(&self.1, |(owner, _)| owner)
    }

    /// The id that the path ends with.
    pub fn id(&self) -> Option<Id> {
        self.1.rsplit('/').next()?.parse().ok()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.0.name(), self.1)
    }
}

/// Where a record of the type `R` is. No other type can be written or read through it.
pub struct Key<R> {
    path: String,
    record: PhantomData<fn() -> R>,
}

impl<R: Record> Key<R> {
    /// The key of a record that stands alone.
    pub fn of(id: Id) -> Self {
        Self { path: id.to_string(), record: PhantomData }
    }

    /// The key of a record that is filed under an item.
    pub fn under(owner: impl fmt::Display, id: Id) -> Self {
        Self { path: format!("{owner}/{id}"), record: PhantomData }
    }

    /// The same place, without the type.
    pub fn address(self) -> Address {
        Address(R::SHELF, self.path)
    }
}

/// Neighbouring keys of one shelf.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Range {
    /// The shelf.
    pub shelf: Shelf,
    /// The first path that counts.
    pub from: String,
    /// The first path that does not.
    pub until: String,
    /// If set, only this many at the end count.
    pub last: Option<usize>,
}

impl Range {
    /// One record.
    pub fn at(Address(shelf, path): &Address) -> Self {
        Self { shelf: *shelf, from: path.clone(), until: format!("{path} "), last: None }
    }

    /// The records whose paths start like this.
    pub fn starting(shelf: Shelf, prefix: impl fmt::Display) -> Self {
        let until = format!("{prefix}{END_OF_KEYS}");
        Self { shelf, from: prefix.to_string(), until, last: None }
    }

    /// A whole shelf.
    pub fn all(shelf: Shelf) -> Self {
        Self::starting(shelf, "")
    }

    /// Only this many records at its end.
    #[must_use]
    pub fn last(self, count: usize) -> Self {
        Self { last: Some(count), ..self }
    }

    /// Whether an address lies between its ends.
    pub fn contains(&self, Address(shelf, path): &Address) -> bool {
        *shelf == self.shelf && self.from <= *path && *path < self.until
    }
}

/// Why a stored text is no record.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    /// It is not what its shelf holds.
    #[error("the record is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
    /// Another release wrote it, in this format.
    #[error("the record has format {0}")]
    Format(u32),
    /// It does not belong under its key.
    #[error("the record does not match its key")]
    Misfiled,
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    format: u32,
    value: T,
}

/// Such a field is not stored, so a record that uses nothing new stays as it always was.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The text that a record is stored as.
pub fn encode(record: &impl Record) -> String {
    // This fails only for a map whose keys are not strings, and no record has one.
    serde_json::to_string(&Envelope { format: FORMAT, value: record }).unwrap_or_default()
}

/// The record in a stored text.
pub fn decode<R: Record>(text: &str) -> Result<R, Unreadable> {
    match serde_json::from_str(text)? {
        Envelope { format: FORMAT, value } => Ok(value),
        Envelope { format, .. } => Err(Unreadable::Format(format)),
    }
}

pub(crate) fn check<R: Record>(path: &str, text: &str) -> Result<(), Unreadable> {
    if decode::<R>(text)?.fits(path) { Ok(()) } else { Err(Unreadable::Misfiled) }
}

/// Records as they are stored, so that copying them loses nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Records(pub BTreeMap<Address, String>);

impl Records {
    /// The texts on one shelf, in the order of their keys.
    pub fn on(&self, shelf: Shelf) -> impl DoubleEndedIterator<Item = (&Address, &String)> {
        self.0.iter().filter(move |(address, _)| address.0 == shelf)
    }

    /// The texts between a range's ends, in the order of their keys.
    pub fn within<'a>(
        &'a self,
        range: &Range,
    ) -> impl DoubleEndedIterator<Item = (&'a Address, &'a String)> + use<'a> {
        let from = Address(range.shelf, range.from.clone());
        // A map panics at a range that runs backwards.
        let until = Address(range.shelf, range.until.clone()).max(from.clone());
        self.0.range(from..until)
    }

    /// Adds a record or replaces it, or with no text removes it.
    pub fn set(&mut self, address: Address, text: Option<String>) {
        match text {
            Some(text) => self.0.insert(address, text),
            None => self.0.remove(&address),
        };
    }

    /// Those of this type that can be read, in the order of their keys.
    pub fn all<R: Record>(&self) -> Vec<R> {
        self.on(R::SHELF).filter_map(|(_, text)| decode(text).ok()).collect()
    }

    /// The last one of this type.
    pub fn latest<R: Record>(&self) -> Result<R, Unreadable> {
        decode(self.on(R::SHELF).next_back().ok_or(Unreadable::Misfiled)?.1)
    }

    /// Edits the records of this type, and removes those for which `edit` returns false.
    pub(crate) fn revise<R: Record + Clone + PartialEq>(
        &mut self,
        mut edit: impl FnMut(&Address, &mut R) -> bool,
    ) {
        self.0.retain(|address, text| {
            if address.0 != R::SHELF {
                return true;
            }
            let Ok(before) = decode::<R>(text) else { return true };
            let mut after = before.clone();
            let is_kept = edit(address, &mut after);
            if after != before {
                *text = encode(&after);
            }
            is_kept
        });
    }

    /// Removes all but the last record of a shelf, where only the last one holds.
    pub(crate) fn keep_latest(&mut self, shelf: Shelf) {
        let latest = self.on(shelf).next_back().map(|(address, _)| address.clone());
        self.0.retain(|address, _| address.0 != shelf || Some(address) == latest.as_ref());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::omok::Table;

    const GAME: &str = r#"{"format":1,"value":{"id":"000000000001-00000002",
        "game":{"rule":"renju","size":15,"moves":["h8","i9"]},
        "seats":["person",{"engine":"hard"}],"undone":["a1"],"resigned":null,"version":3,
        "talk":{"remarks":[],"unanswered":[]},"notes":[],"pause":null,"budget":null,
        "effort":{"shortlist":[],"was_warned":false,"requests":0,"illegal_tries":0,"was_corrected":false}}}"#;

    #[test]
    fn a_stored_game_opens() {
        let table: Table = decode(GAME).unwrap();
        assert_eq!(table.game().moves().len(), 2);
        assert_eq!(decode::<Table>(&encode(&table)).unwrap(), table);
    }

    #[test]
    fn damaged_and_future_records_do_not() {
        for text in [&GAME[..60], &GAME.replace("i9", "h8")] {
            assert!(matches!(decode::<Table>(text), Err(Unreadable::Damaged(_))));
        }
        assert!(matches!(decode::<Table>(&GAME.replace(":1,", ":2,")), Err(Unreadable::Format(2))));
    }
}
