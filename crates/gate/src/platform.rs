//! What the gate needs from wherever it runs.

use std::time::Duration;

use bytes::Bytes;
use futures::{
    FutureExt,
    future::{self, BoxFuture},
    stream::BoxStream,
};
use http::{Request, Response};
use serde_json::{Map, Value};

/// Bytes as they come. Dropping it closes their connection.
pub type Body = BoxStream<'static, Result<Bytes, Broken>>;

/// A row of a result, by column name.
pub type Row = Map<String, Value>;

/// A connection could not be made, or was lost. The words hold no address and no key.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Broken(pub String);

/// The database failed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the database failed: {0}")]
pub struct StoreError(pub String);

/// SQL, and the values of its `?1`, `?2` and so on: nulls, whole numbers and texts.
#[derive(Clone, Debug)]
pub struct Statement(pub &'static str, pub Vec<Value>);

/// HTTP, SQLite and a clock.
pub trait Platform: Send + Sync + 'static {
    /// Runs the statements as one transaction, and returns the rows of each.
    fn batch(
        &self,
        statements: Vec<Statement>,
    ) -> impl Future<Output = Result<Vec<Vec<Row>>, StoreError>>;

    /// The same, with nobody waiting. It has to land even though the response has ended.
    fn batch_later(&self, statements: Vec<Statement>);

    /// Leaves no trace of deleted rows in the database's files, as far as the platform allows.
    fn erase_deleted(&self) -> impl Future<Output = Result<(), StoreError>> {
        future::ok(())
    }

    /// Sends a request, follows no redirect, and undoes any compression of the reply.
    fn fetch(
        &self,
        request: Request<Bytes>,
    ) -> impl Future<Output = Result<Response<Body>, Broken>>;

    /// Resolves after this long.
    fn sleep(&self, time: Duration) -> impl Future<Output = ()>;

    /// The same, for use inside a [`Body`]. Without it, a silent upstream is waited for without end.
    fn timer(&self, _time: Duration) -> BoxFuture<'static, ()> {
        future::pending().boxed()
    }

    /// The time since the Unix epoch.
    fn now(&self) -> Duration;

    /// Writes one line of the log.
    fn log(&self, entry: &Value);
}
