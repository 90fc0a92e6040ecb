//! SQLite, on a thread of its own. Batches run in the order that they were sent.

use std::{fs, path::Path, sync::mpsc, thread};

use madang_gate::{Row, Statement, StoreError};
use rusqlite::{
    Connection, TransactionBehavior, params_from_iter,
    types::{Value as Cell, ValueRef},
};
use serde_json::Value;
use tokio::sync::oneshot;

const FILE: &str = "madang.sqlite";

/// A commit then outlives a killed process without waiting for the disk, and deleted words are
/// overwritten.
const PRAGMAS: &str =
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = FAST";

type Results = Result<Vec<Vec<Row>>, StoreError>;

#[derive(Clone)]
pub struct Database(mpsc::Sender<(Vec<Statement>, oneshot::Sender<Results>)>);

fn failed(error: impl std::error::Error) -> StoreError {
    StoreError(error.to_string())
}

impl Database {
    pub fn open(folder: Option<&Path>) -> Result<Self, StoreError> {
        folder.map(fs::create_dir_all).transpose().map_err(failed)?;
        let connection = folder
            .map_or_else(Connection::open_in_memory, |folder| Connection::open(folder.join(FILE)));
        let mut connection = connection.map_err(failed)?;
        connection.execute_batch(PRAGMAS).map_err(failed)?;
        let (queue, batches) = mpsc::channel::<(_, oneshot::Sender<_>)>();
        thread::spawn(move || {
            for (statements, reply) in batches {
                _ = reply.send(run(&mut connection, statements).map_err(failed));
            }
        });
        Ok(Self(queue))
    }

    /// It is queued at once, and runs whether or not the future is awaited.
    pub fn batch(&self, statements: Vec<Statement>) -> impl Future<Output = Results> + use<> {
        let (reply, results) = oneshot::channel();
        _ = self.0.send((statements, reply));
        async { results.await.map_err(failed)? }
    }
}

fn run(connection: &mut Connection, statements: Vec<Statement>) -> rusqlite::Result<Vec<Vec<Row>>> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let query = |Statement(sql, values)| {
        let mut statement = transaction.prepare_cached(sql)?;
        let names: Vec<String> = statement.column_names().map(Into::into).collect();
        let read = |row: &rusqlite::Row| {
            names
                .iter()
                .enumerate()
                .map(|(at, name)| Ok((name.clone(), json(row.get_ref(at)?))))
                .collect()
        };
        statement.query_map(params_from_iter(values.into_iter().map(cell)), read)?.collect()
    };
    let results = statements.into_iter().map(query).collect::<rusqlite::Result<_>>()?;
    transaction.commit().map(|()| results)
}

fn cell(value: Value) -> Cell {
    match value {
        Value::String(text) => Cell::Text(text),
        other => other.as_i64().into(),
    }
}

fn json(cell: ValueRef) -> Value {
    cell.as_i64().map_or_else(|_| cell.as_str().ok().into(), Into::into)
}
