//! Keeps games and chats. What it cannot read or write, it holds on to and reports.

mod database;
mod record;

use std::{collections::BTreeMap, rc::Rc};

use leptos::{prelude::*, task::spawn_local};
use serde_json::json;

use database::{Database, Writes};
pub use record::Record;

/// Sorts after every character of a key.
const END_OF_KEYS: char = '~';

pub struct Store {
    database: StoredValue<Option<Rc<Database>>, LocalStorage>,
    /// Writes not yet known to have landed. They go again with the next one.
    unsaved: StoredValue<Writes>,
    /// Every record has a key of its own, so nothing is ever written over these.
    unreadable: RwSignal<Writes>,
    is_failing: RwSignal<bool>,
}

impl Store {
    pub fn new() -> Self {
        Self {
            database: StoredValue::new_local(None),
            unsaved: StoredValue::default(),
            unreadable: RwSignal::default(),
            is_failing: RwSignal::new(false),
        }
    }

    pub async fn open(&'static self) {
        let database = Database::open().await.ok();
        self.is_failing.set(database.is_none());
        self.database.set_value(database.map(Rc::new));
    }

    /// The last `limit` records whose keys start with `prefix`, in order, and whether there may
    /// be more. With `before`, only keys that sort before it count.
    pub async fn last<R: Record>(
        &'static self,
        prefix: &str,
        before: Option<&str>,
        limit: usize,
    ) -> (Vec<R>, bool) {
        let Some(database) = self.database.get_value() else { return (Vec::new(), false) };
        let until = before.map_or_else(|| format!("{prefix}{END_OF_KEYS}"), Into::into);
        let found = database.last(R::SHELF, prefix, &until, limit).await;
        let found = found.inspect_err(|_| self.is_failing.set(true)).unwrap_or_default();
        let has_more = found.len() == limit;
        let records = found.into_iter().rev().filter_map(|(key, text)| {
            let record = record::decode(&text);
            if record.is_none() {
                self.unreadable.write().insert((R::SHELF, key), text);
            }
            record
        });
        (records.collect(), has_more)
    }

    /// The last record whose key starts with `prefix`.
    pub async fn get<R: Record>(&'static self, prefix: &str) -> Option<R> {
        self.last(prefix, None, 1).await.0.pop()
    }

    /// Notes a record for the next [`Self::commit`].
    pub fn put<R: Record>(&'static self, key: String, record: &R) {
        self.unsaved
            .write_value()
            .extend(record::encode(record).map(|text| ((R::SHELF, key), text)));
    }

    pub fn commit(&'static self) {
        let writes = self.unsaved.get_value();
        let Some(database) = self.database.get_value().filter(|_| !writes.is_empty()) else {
            return;
        };
        let writing = database.write(&writes);
        spawn_local(async move {
            let has_landed = writing.await;
            if has_landed {
                self.unsaved.write_value().retain(|place, text| writes.get(place) != Some(text));
            }
            if self.is_failing.get_untracked() == has_landed {
                self.is_failing.set(!has_landed);
            }
        });
    }

    pub fn is_failing(&'static self) -> bool {
        self.is_failing.get()
    }

    pub fn unreadable_count(&'static self) -> usize {
        self.unreadable.with(BTreeMap::len)
    }

    /// Everything that could not be read or written, as JSON for the user to keep.
    pub fn rescue(&'static self) -> String {
        let records = self.unreadable.get_untracked().into_iter().chain(self.unsaved.get_value());
        let records =
            records.map(|((shelf, key), text)| json!({ "shelf": shelf, "key": key, "text": text }));
        format!("{:#}", records.collect::<serde_json::Value>())
    }
}
