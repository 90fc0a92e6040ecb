//! IndexedDB, as shelves of texts under sorted keys.

use std::rc::Rc;

use futures::{StreamExt, channel::mpsc};
use idb::{
    CursorDirection, DatabaseEvent, Error, Factory, KeyRange, ObjectStoreParams, Transaction,
    TransactionMode,
};
use js_sys::JSON;
use madang_catalog::{SCHEMA, Shelf};
use madang_driver::ports::{Database, Pending, StoreError, Writes};
use madang_rooms::record::{Address, Range, Records};
use wasm_bindgen::JsValue;

use super::task;

struct IndexedDb(Rc<idb::Database>);

pub async fn open() -> Result<Rc<dyn Database>, StoreError> {
    match connect().await {
        Ok(database) => Ok(Rc::new(IndexedDb(Rc::new(database)))),
        Err(error) => Err(StoreError::Open(format!("{error:?}"))),
    }
}

async fn connect() -> Result<idb::Database, Error> {
    let mut request = Factory::new()?.open("madang", Some(SCHEMA))?;
    request.on_upgrade_needed(|event| {
        let Ok(database) = event.database() else { return };
        let present = database.store_names();
        for name in shelf_names().into_iter().filter(|&name| present.iter().all(|it| it != name)) {
            if let Err(error) = database.create_object_store(name, ObjectStoreParams::new()) {
                super::report(&error);
            }
        }
    });
    let mut database = request.await?;
    // An open connection would block a later release's upgrade in another tab.
    database.on_version_change(|event| _ = event.database().map(|database| database.close()));
    Ok(database)
}

impl IndexedDb {
    /// Begins at once, so that requests are served in the order that they were made. It runs to
    /// its end, because a request that is dropped would still call its handlers.
    fn transact<T: 'static>(
        &self,
        mode: TransactionMode,
        work: impl AsyncFnOnce(Transaction) -> Result<T, String> + 'static,
    ) -> Pending<Result<T, StoreError>> {
        let database = Rc::clone(&self.0);
        let result = task::to_its_end(async move {
            work(database.transaction(&shelf_names(), mode).map_err(cause)?).await
        });
        let failure =
            if mode == TransactionMode::ReadOnly { StoreError::Read } else { StoreError::Write };
        Box::pin(async move { result.await.map_err(cause).flatten().map_err(failure) })
    }
}

impl Database for IndexedDb {
    fn read(&self, ranges: Vec<Range>) -> Pending<Result<Records, StoreError>> {
        self.transact(TransactionMode::ReadOnly, async move |transaction| {
            read(&transaction, &ranges).await
        })
    }

    fn keys(&self, shelf: Shelf) -> Pending<Result<Vec<Address>, StoreError>> {
        self.transact(TransactionMode::ReadOnly, async move |transaction| {
            let request =
                transaction.object_store(shelf.name()).and_then(|it| it.get_all_keys(None, None));
            let keys = request.map_err(cause)?.await.map_err(cause)?;
            Ok(keys.iter().map(|key| Address(shelf, text(key))).collect())
        })
    }

    fn update(
        &self,
        ranges: Vec<Range>,
        decide: Box<dyn FnOnce(Records) -> Writes>,
    ) -> Pending<Result<(), StoreError>> {
        self.transact(TransactionMode::ReadWrite, async move |mut transaction| {
            // The crate's own future stops listening at the first error, before the abort comes.
            let (completed, mut ending) = mpsc::unbounded();
            let aborted = completed.clone();
            transaction.on_complete(move |_| _ = completed.unbounded_send(true));
            transaction.on_abort(move |_| _ = aborted.unbounded_send(false));
            let stored = read(&transaction, &ranges).await;
            let queued =
                stored.and_then(|stored| write(&transaction, decide(stored)).map_err(cause));
            if ending.next().await == Some(true) {
                queued
            } else {
                queued.and(Err(cause(transaction.error())))
            }
        })
    }
}

fn write(transaction: &Transaction, writes: Writes) -> Result<(), Error> {
    for (Address(shelf, path), text) in writes {
        let shelf = transaction.object_store(shelf.name())?;
        let key = JsValue::from(path);
        match text {
            Some(text) => drop(shelf.put(&text.into(), Some(&key))?),
            None => drop(shelf.delete(key)?),
        }
    }
    Ok(())
}

/// Every request is made before the first answer is awaited, and every answer is awaited.
async fn read(transaction: &Transaction, ranges: &[Range]) -> Result<Records, String> {
    let mut records = Records::default();
    for found in
        futures::future::join_all(ranges.iter().map(|range| read_range(transaction, range))).await
    {
        records.0.extend(found.map_err(cause)?);
    }
    Ok(records)
}

async fn read_range(
    transaction: &Transaction,
    range: &Range,
) -> Result<Vec<(Address, String)>, Error> {
    let shelf = transaction.object_store(range.shelf.name())?;
    let (from, until) = (JsValue::from(&range.from), JsValue::from(&range.until));
    let bounds =
        || KeyRange::bound(&from, &until, Some(false), Some(true)).map(|it| Some(it.into()));
    let record = |key: &JsValue, value: &JsValue| (Address(range.shelf, text(key)), text(value));
    let Some(count) = range.last else {
        let keys = shelf.get_all_keys(bounds()?, None)?.into_future();
        let values = shelf.get_all(bounds()?, None)?.into_future();
        let (keys, values) = futures::future::join(keys, values).await;
        return Ok(keys?.iter().zip(&values?).map(|(key, value)| record(key, value)).collect());
    };
    let cursor = shelf.open_cursor(bounds()?, Some(CursorDirection::Prev))?.await?;
    let Some(mut cursor) = cursor.map(idb::Cursor::into_managed) else { return Ok(Vec::new()) };
    let mut found = Vec::new();
    while let (Some(key), Some(value)) = (cursor.key()?, cursor.value()?) {
        found.push(record(&key, &value));
        if found.len() >= count {
            break;
        }
        cursor.next(None).await?;
    }
    Ok(found)
}

fn shelf_names() -> Vec<&'static str> {
    Shelf::ALL.iter().map(|shelf| shelf.name()).collect()
}

fn cause(error: impl std::fmt::Debug) -> String {
    format!("{error:?}")
}

/// Whatever is found is made a text, so that it can be handed to the user.
fn text(value: &JsValue) -> String {
    value.as_string().or_else(|| JSON::stringify(value).ok()?.as_string()).unwrap_or_default()
}
