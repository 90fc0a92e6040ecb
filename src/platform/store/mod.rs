//! Keeps games and chats. What it cannot read or write, it holds on to and reports.

mod archive;
mod database;
mod record;
mod tabs;

use std::{collections::BTreeMap, rc::Rc};

use leptos::{prelude::*, task::spawn_local};

pub use archive::{Archive, ArchiveError, MAX_BYTES as MAX_ARCHIVE_BYTES};
use database::{Database, Writes};
pub use record::{Place, Record};
use tabs::Tabs;

use super::task;

/// Sorts after every character of a key.
const END_OF_KEYS: char = '~';

type Listener = Rc<dyn Fn(Vec<Place>)>;

pub struct Store {
    database: StoredValue<Option<Rc<Database>>, LocalStorage>,
    /// Writes not yet known to have landed. They go again with the next one.
    unsaved: StoredValue<Writes>,
    /// Every record has a key of its own, so nothing is ever written over these.
    unreadable: RwSignal<Writes>,
    is_failing: RwSignal<bool>,
    tabs: StoredValue<Option<Tabs>, LocalStorage>,
    listeners: StoredValue<Vec<Listener>, LocalStorage>,
    /// Notified whenever a write has landed, here or in another tab.
    landed: Trigger,
}

impl Store {
    pub fn new() -> Self {
        let (tabs, landed) = (Tabs::join(), Trigger::new());
        if let Some(tabs) = &tabs {
            tabs.listen(move |_| landed.notify());
        }
        Self {
            tabs: StoredValue::new_local(tabs),
            listeners: StoredValue::new_local(Vec::new()),
            landed,
            database: StoredValue::new_local(None),
            unsaved: StoredValue::default(),
            unreadable: RwSignal::default(),
            is_failing: RwSignal::new(false),
        }
    }

    pub async fn open(&self) {
        let database = Database::open().await.ok();
        self.is_failing.set(database.is_none());
        self.database.set_value(database.map(Rc::new));
    }

    /// The last `limit` records whose keys start with `prefix`, in order, and whether there may
    /// be more. With `before`, only keys that sort before it count.
    pub async fn last<R: Record>(
        &self,
        prefix: &str,
        before: Option<&str>,
        limit: usize,
    ) -> (Vec<R>, bool) {
        let until = before.map_or_else(|| format!("{prefix}{END_OF_KEYS}"), Into::into);
        let is_wanted = |((shelf, key), _): &(Place, _)| {
            *shelf == R::SHELF && key.starts_with(prefix) && *key < until
        };
        let unsaved: Writes = self.unsaved.get_value().into_iter().filter(is_wanted).collect();
        let mut found = BTreeMap::new();
        if let Some(database) = self.database.get_value() {
            let (from, limit) = (prefix.to_owned(), limit.saturating_add(unsaved.len()));
            let reading = async move { database.last(R::SHELF, &from, &until, limit).await };
            let stored = self.read(reading).await.unwrap_or_default();
            found.extend(stored.into_iter().map(|(key, text)| (key, Some(text))));
        }
        found.extend(unsaved.into_iter().map(|((_, key), text)| (key, text)));
        let found = found.into_iter().rev().filter_map(|(key, text)| Some((key, text?)));
        let found: Vec<_> = found.take(limit).collect();
        let has_more = found.len() == limit;
        let records = found.into_iter().rev().filter_map(|(key, text)| {
            let record = record::decode(&text);
            if record.is_none() {
                self.unreadable.write().insert((R::SHELF, key), Some(text));
            }
            record
        });
        (records.collect(), has_more)
    }

    /// A request that is dropped unanswered would still call its handlers, which are gone by then.
    async fn read<T: 'static>(
        &self,
        reading: impl Future<Output = Result<T, idb::Error>> + 'static,
    ) -> Option<T> {
        task::to_its_end(reading).await?.inspect_err(|_| self.is_failing.set(true)).ok()
    }

    /// The last record whose key starts with `prefix`.
    pub async fn get<R: Record>(&self, prefix: &str) -> Option<R> {
        self.last(prefix, None, 1).await.0.pop()
    }

    /// Notes a record for the next [`Self::commit`].
    pub fn put<R: Record>(&self, key: String, record: &R) {
        self.unsaved
            .write_value()
            .extend(record::encode(record).map(|text| ((R::SHELF, key), Some(text))));
    }

    pub fn put_all(&self, archive: Archive) {
        self.unsaved
            .write_value()
            .extend(archive.0.into_iter().map(|(place, text)| (place, Some(text))));
    }

    /// Stores all of an archive or none. One that does not fit is not kept to hold up other writes.
    pub async fn import(&self, archive: Archive) -> Option<()> {
        let writes: Writes =
            archive.0.into_iter().map(|(place, text)| (place, Some(text))).collect();
        self.database.get_value()?.write(&writes).await.then_some(())?;
        self.announce(&writes);
        for listener in self.listeners.get_value() {
            listener(writes.keys().cloned().collect());
        }
        Some(())
    }

    fn announce(&self, writes: &Writes) {
        self.tabs.read_value().iter().for_each(|tabs| tabs.tell(writes.keys()));
        self.landed.notify();
    }

    pub fn remove(&self, places: impl IntoIterator<Item = Place>) {
        self.unsaved.write_value().extend(places.into_iter().map(|place| (place, None)));
    }

    /// The records of these shelves whose keys start with `prefix`, those not yet saved included.
    pub async fn archive(&self, shelves: &[&'static str], prefix: &str) -> Option<Archive> {
        let (mut records, until) = (Writes::new(), format!("{prefix}{END_OF_KEYS}"));
        if let Some(database) = self.database.get_value() {
            for &shelf in shelves {
                let (database, from, until) = (database.clone(), prefix.to_owned(), until.clone());
                let found =
                    self.read(async move { database.all(shelf, &from, &until).await }).await?;
                records.extend(found.into_iter().map(|(key, text)| ((shelf, key), Some(text))));
            }
        }
        let is_wanted =
            |((shelf, key), _): &(Place, _)| shelves.contains(shelf) && key.starts_with(prefix);
        records.extend(self.unsaved.get_value().into_iter().filter(is_wanted));
        Some(Archive(
            records.into_iter().filter_map(|(place, text)| Some((place, text?))).collect(),
        ))
    }

    pub async fn everything(&self, prefix: &str) -> Option<Archive> {
        self.archive(&record::SHELVES, prefix).await
    }

    /// Calls back with the places that another tab, or an import, has written.
    pub fn on_news(&self, listener: impl Fn(Vec<Place>) + 'static) {
        let listener: Listener = Rc::new(listener);
        self.listeners.write_value().push(Rc::clone(&listener));
        if let Some(tabs) = &*self.tabs.read_value() {
            tabs.listen(move |places| listener(places));
        }
    }

    /// Makes the running effect follow every write.
    pub fn track(&self) {
        self.landed.track();
    }

    pub fn commit(&'static self) {
        let mut writes = self.unsaved.get_value();
        // In a full store, what does not fit would hold up the very removals that make room.
        let makes_room = self.is_failing.get_untracked() && writes.values().any(Option::is_none);
        writes.retain(|_, text| !makes_room || text.is_none());
        let Some(database) = self.database.get_value().filter(|_| !writes.is_empty()) else {
            return;
        };
        let writing = database.write(&writes);
        spawn_local(async move {
            let has_landed = writing.await;
            if has_landed {
                self.announce(&writes);
                self.unsaved.write_value().retain(|place, text| writes.get(place) != Some(text));
            }
            if self.is_failing.get_untracked() == has_landed {
                self.is_failing.set(!has_landed);
            }
            if has_landed && makes_room {
                self.commit();
            }
        });
    }

    pub fn is_failing(&self) -> bool {
        self.is_failing.get()
    }

    pub fn unreadable_count(&self) -> usize {
        self.unreadable.with(BTreeMap::len)
    }

    /// An export of everything, with what could not be read or written.
    pub async fn rescue(&self) -> String {
        let mut archive = self.everything("").await.unwrap_or_default();
        let held = self.unreadable.get_untracked().into_iter().chain(self.unsaved.get_value());
        archive.0.extend(held.filter_map(|(place, text)| Some((place, text?))));
        archive.to_json()
    }
}
