//! IndexedDB, as shelves of texts under sorted keys.

use std::collections::BTreeMap;

use futures::{StreamExt, channel::mpsc};
use idb::{
    CursorDirection, DatabaseEvent, Error, Factory, KeyRange, ObjectStoreParams, TransactionMode,
};
use js_sys::JSON;
use wasm_bindgen::JsValue;

use super::record::{Place, SCHEMA, SHELVES};

/// A place with no text is to be emptied.
pub type Writes = BTreeMap<Place, Option<String>>;

pub struct Database(idb::Database);

impl Database {
    pub async fn open() -> Result<Self, Error> {
        let mut request = Factory::new()?.open("madang", Some(SCHEMA))?;
        request.on_upgrade_needed(|event| {
            let Ok(database) = event.database() else { return };
            let present = database.store_names();
            for shelf in
                SHELVES.into_iter().filter(|&shelf| present.iter().all(|name| name != shelf))
            {
                _ = database.create_object_store(shelf, ObjectStoreParams::new());
            }
        });
        let mut database = request.await?;
        // An open connection would block a later release's upgrade in another tab.
        database.on_version_change(|event| _ = event.database().map(|database| database.close()));
        Ok(Self(database))
    }

    /// Up to `limit` keys and texts from `from` to just before `until`, the last first.
    pub async fn last(
        &self,
        shelf: &str,
        from: &str,
        until: &str,
        limit: usize,
    ) -> Result<Vec<(String, String)>, Error> {
        let range = KeyRange::bound(&from.into(), &until.into(), Some(false), Some(true))?;
        let shelf = self.0.transaction(&[shelf], TransactionMode::ReadOnly)?.object_store(shelf)?;
        let cursor = shelf.open_cursor(Some(range.into()), Some(CursorDirection::Prev))?.await?;
        let (mut cursor, mut found) = (cursor.map(idb::Cursor::into_managed), Vec::new());
        while let Some(cursor) = &mut cursor
            && let (Some(key), Some(value)) = (cursor.key()?, cursor.value()?)
        {
            found.push((text(&key), text(&value)));
            if found.len() >= limit {
                break;
            }
            cursor.next(None).await?;
        }
        Ok(found)
    }

    /// All keys and texts from `from` to just before `until`, in two requests.
    pub async fn all(
        &self,
        shelf: &str,
        from: &str,
        until: &str,
    ) -> Result<Vec<(String, String)>, Error> {
        let range = || KeyRange::bound(&from.into(), &until.into(), Some(false), Some(true));
        let shelf = self.0.transaction(&[shelf], TransactionMode::ReadOnly)?.object_store(shelf)?;
        let keys = shelf.get_all_keys(Some(range()?.into()), None)?.await?;
        let values = shelf.get_all(Some(range()?.into()), None)?.await?;
        Ok(keys.iter().map(text).zip(values.iter().map(text)).collect())
    }

    /// Begins at once, so that writes land in the order they were made. It is all or nothing.
    pub fn write(&self, writes: &Writes) -> impl Future<Output = bool> + use<> {
        let begin = || -> Result<_, Error> {
            let mut transaction = self.0.transaction(&SHELVES, TransactionMode::ReadWrite)?;
            for ((shelf, key), text) in writes {
                let (shelf, key) = (transaction.object_store(shelf)?, JsValue::from(key));
                match text {
                    Some(text) => drop(shelf.put(&text.into(), Some(&key))?),
                    None => drop(shelf.delete(key)?),
                }
            }
            // The crate's own future stops listening at the first error, before the abort comes.
            let (completed, mut ending) = mpsc::unbounded();
            let aborted = completed.clone();
            transaction.on_complete(move |_| _ = completed.unbounded_send(true));
            transaction.on_abort(move |_| _ = aborted.unbounded_send(false));
            Ok(async move {
                let _listening = transaction;
                ending.next().await == Some(true)
            })
        };
        let ending = begin();
        async { if let Ok(ending) = ending { ending.await } else { false } }
    }
}

/// Whatever is found is made a text, so that it can be handed to the user.
fn text(value: &JsValue) -> String {
    value.as_string().or_else(|| JSON::stringify(value).ok()?.as_string()).unwrap_or_default()
}
