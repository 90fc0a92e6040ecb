//! Stored records as one JSON file, and back. `docs/storage.md` describes the format.

use std::collections::BTreeMap;

use madang_rooms::{Id, chat::Room, master::Match, omok::Table, score::Card};
use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};

use super::record::{self, Place, Record, SHELVES};

const APP: &str = "madang";
const FORMAT: u32 = 1;
pub const MAX_BYTES: usize = 250_000_000;

/// Records as they are stored, so that copying them loses nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Archive(pub BTreeMap<Place, String>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ArchiveError {
    CutOff,
    NotAnExport,
    LaterRelease,
    /// The record under this key cannot be read.
    Damaged(String),
}

#[derive(Deserialize)]
struct Header {
    app: String,
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct File<'a> {
    app: &'a str,
    format: u32,
    #[serde(borrow)]
    records: BTreeMap<String, BTreeMap<String, &'a RawValue>>,
    /// Kept for the user's sake, and not imported.
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    unreadable: Vec<(&'a Place, &'a String)>,
}

impl Archive {
    pub fn to_json(&self) -> String {
        let mut file =
            File { app: APP, format: FORMAT, records: BTreeMap::new(), unreadable: Vec::new() };
        for (place, text) in &self.0 {
            match serde_json::from_str(text).ok().filter(|_| record::is_sound(place, text)) {
                Some(json) => {
                    file.records.entry(place.0.into()).or_default().insert(place.1.clone(), json);
                }
                None => file.unreadable.push((place, text)),
            }
        }
        serde_json::to_string(&file).unwrap_or_default()
    }

    /// All of a file, or none of it.
    pub fn read(file: &[u8]) -> Result<Self, ArchiveError> {
        let text = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
        let unread = |error: serde_json::Error| {
            if error.is_eof() { ArchiveError::CutOff } else { ArchiveError::NotAnExport }
        };
        match serde_json::from_slice(text).map_err(unread)? {
            Header { app, .. } if app != APP => return Err(ArchiveError::NotAnExport),
            Header { format, .. } if format > FORMAT => return Err(ArchiveError::LaterRelease),
            Header { .. } => {}
        }
        let mut archive = Self::default();
        for (name, records) in serde_json::from_slice::<File>(text).map_err(unread)?.records {
            let shelf = SHELVES
                .into_iter()
                .find(|&shelf| shelf == name)
                .ok_or(ArchiveError::LaterRelease)?;
            for (key, json) in records {
                let place = (shelf, key);
                if !record::is_sound(&place, json.get()) {
                    return Err(ArchiveError::Damaged(format!("{shelf}/{}", place.1)));
                }
                archive.0.insert(place, json.get().into());
            }
        }
        Ok(archive)
    }

    pub fn all<R: Record>(&self) -> Vec<R> {
        self.0
            .iter()
            .filter(|((shelf, _), _)| *shelf == R::SHELF)
            .filter_map(|(_, text)| record::decode(text))
            .collect()
    }

    /// An import never overwrites. A room that is here already comes in as a copy, unless it is
    /// one of a whole backup and has not changed. So does a game that has changed.
    pub fn without_clashes(mut self, mut stored: Self, fresh_id: impl Fn() -> Id) -> Self {
        let rooms = self.all::<Room>();
        let parts: Vec<_> = rooms.iter().map(|room| (room, self.split_off(room.id()))).collect();
        let is_backup = rooms.len() > 1 || !self.0.is_empty();
        for (id, copy) in self.games_that_differ(&stored) {
            let (records, id, copy) = (self.split_off(id).0, id.to_string(), copy.to_string());
            self.0.extend(records.into_iter().map(|((shelf, key), text)| {
                ((shelf, key.replace(&id, &copy)), text.replace(&id, &copy))
            }));
        }
        self.0.retain(|place, _| !stored.0.contains_key(place));
        for (room, records) in parts {
            match stored.split_off(room.id()) {
                here if here.0.is_empty() => self.0.extend(records.0),
                here if is_backup && here == records => {}
                _ => self.0.extend(records.refiled(&room.copy_as(fresh_id())).0),
            }
        }
        self
    }

    /// Each with the id for its copy. That is just older than the one here, which stays the open
    /// game, and depends on the content alone, so that a second import adds nothing.
    fn games_that_differ(&self, stored: &Self) -> Vec<(Id, Id)> {
        let differing = self.0.iter().filter(|&(place, text)| {
            [Table::SHELF, Match::SHELF, Card::SHELF].contains(&place.0)
                && stored.0.get(place).is_some_and(|here| !is_same_json(here, text))
        });
        let with_copy = |((_, key), text): (&Place, &String)| {
            let id: Id = key.parse().ok()?;
            let salt =
                text.bytes().fold(0, |sum: u32, it| sum.rotate_left(5).wrapping_add(it.into()));
            Some((id, Id::new(id.millis().saturating_sub(1), salt)))
        };
        differing.filter_map(with_copy).collect()
    }

    /// Takes out a room or a game, with everything that is filed under it.
    fn split_off(&mut self, room: Id) -> Self {
        let prefix = room.to_string();
        Self(self.0.extract_if(.., |(_, key), _| key.starts_with(&prefix)).collect())
    }

    /// The records of one room, filed under another.
    pub fn refiled(self, room: &Room) -> Self {
        let id = room.id().to_string();
        let records =
            self.0.into_iter().filter_map(|((shelf, key), text)| match key.split_once('/') {
                Some((_, rest)) => Some(((shelf, format!("{id}/{rest}")), text)),
                None => Some(((shelf, id.clone()), record::encode(room)?)),
            });
        Self(records.collect())
    }
}

/// An editor may have laid a file out anew.
fn is_same_json(a: &str, b: &str) -> bool {
    a == b || serde_json::from_str::<Value>(a).ok() == serde_json::from_str(b).ok()
}

#[cfg(test)]
mod tests {
    use madang_rooms::{
        Language,
        chat::{Content, Entry},
        omok::Setup,
    };
    use proptest::prelude::*;

    use super::*;

    fn archive(said: &str) -> Archive {
        let (room, id) = (Room::starter(Id::new(1, 1), Language::Korean), Id::new(2, 2));
        let entry = Entry { id, content: Content::User(said.into()) };
        Archive(BTreeMap::from([
            ((Room::SHELF, room.id().to_string()), record::encode(&room).unwrap()),
            ((Entry::SHELF, format!("{}/{id}", room.id())), record::encode(&entry).unwrap()),
        ]))
    }

    #[test]
    fn a_bad_file_is_named_for_what_it_is() {
        let good = archive("hi").to_json();
        let damaged = |key: &str| ArchiveError::Damaged(key.into());
        for (file, error) in [
            ("<html>".into(), ArchiveError::NotAnExport),
            (good.replace("madang", "other"), ArchiveError::NotAnExport),
            (good.replacen(":1,", ":2,", 1), ArchiveError::LaterRelease),
            (good.replace("준호", "민아"), damaged("rooms/000000000001-00000001")),
            (
                good.replace("/000000000002", "/000000000003"),
                damaged("entries/000000000001-00000001/000000000003-00000002"),
            ),
        ] {
            assert_eq!(Archive::read(file.as_bytes()), Err(error));
        }
    }

    #[test]
    fn a_copy_shares_no_key_with_its_original() {
        let mut both = archive("hi");
        let copy = both.all::<Room>()[0].copy_as(Id::new(3, 3));
        both.0.extend(archive("hi").refiled(&copy).0);
        let copied = both.split_off(copy.id());
        assert_eq!((copied.all::<Room>(), copied.all::<Entry>()), (vec![copy], both.all()));
        assert_eq!(both, archive("hi"));
    }

    #[test]
    fn an_import_overwrites_nothing() {
        let backup = |said| {
            let mut archive = archive(said);
            archive.0.insert(("games", "a game".into()), said.into());
            archive
        };
        let taken = |file: Archive, stored| file.without_clashes(stored, || Id::new(3, 3));
        assert_eq!(taken(backup("hi"), Archive::default()), backup("hi"));
        assert_eq!(taken(backup("hi"), backup("hi")), Archive::default());
        let copy = archive("hi").all::<Room>()[0].copy_as(Id::new(3, 3));
        assert_eq!(taken(backup("hi"), backup("changed")), archive("hi").refiled(&copy));
        assert_eq!(taken(archive("hi"), archive("hi")), archive("hi").refiled(&copy));
    }

    #[test]
    fn a_game_that_went_on_elsewhere_comes_in_once_as_a_copy() {
        let after = |point: &str| {
            let mut table = Table::new(Id::new(5, 5), Setup::default());
            table.play(point.parse().unwrap()).unwrap();
            let place = (Table::SHELF, table.id().to_string());
            Archive(BTreeMap::from([(place, record::encode(&table).unwrap())]))
        };
        let taken = |stored| after("a1").without_clashes(stored, || Id::new(9, 9));
        let mut here = after("h8");
        here.0.extend(taken(after("h8")).0);
        let games = here.all::<Table>();
        let firsts: Vec<_> = games.iter().map(|it| it.game().moves()[0].to_string()).collect();
        assert_eq!(firsts, ["a1", "h8"]);
        assert!(here.0.iter().all(|(place, text)| record::is_sound(place, text)));
        assert_eq!(taken(here), Archive::default());
    }

    proptest! {
        #[test]
        fn a_file_reads_back_equal_unless_it_is_cut(said: String, at: prop::sample::Index) {
            let file = archive(&said).to_json();
            prop_assert_eq!(Archive::read(format!("\u{feff}{file}\r\n").as_bytes()), Ok(archive(&said)));
            prop_assert_eq!(Archive::read(&file.as_bytes()[..at.index(file.len())]), Err(ArchiveError::CutOff));
        }
    }
}
