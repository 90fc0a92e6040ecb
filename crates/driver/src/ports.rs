//! All that the driver needs from the world around it.

use std::{error::Error, time::Duration};

use futures::future::LocalBoxFuture;
use madang_catalog::Shelf;
use madang_games::{Fault, Inquiry, Response};
use madang_llm::{Chunk, Failure, Model, Request};
use madang_omok::Point;
use madang_rooms::{
    Id, Language,
    item::Day,
    omok::{SPEECH, Speech},
    protocol::{ModelChoice, WorkerError},
    record::{Address, Range, Records},
};
use madang_tutor::{Finding, Query};

/// Work that is under way.
pub type Pending<T> = LocalBoxFuture<'static, T>;

/// The new text of each record, or nothing for one to remove.
pub type Writes = Vec<(Address, Option<String>)>;

/// Why the database did not do what was asked, in the browser's own words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    /// It is barred, or belongs to a later release.
    #[error("the database cannot be opened: {0}")]
    Open(String),
    /// Nothing was read.
    #[error("the database cannot be read: {0}")]
    Read(String),
    /// Nothing was written.
    #[error("the database cannot be written: {0}")]
    Write(String),
}

/// Shelves of texts under sorted keys. Requests are served in the order that they were made.
pub trait Database {
    /// The records in these ranges, all as they were at one moment.
    fn read(&self, ranges: Vec<Range>) -> Pending<Result<Records, StoreError>>;

    /// Every key of a shelf, in order.
    fn keys(&self, shelf: Shelf) -> Pending<Result<Vec<Address>, StoreError>>;

    /// Reads the ranges and writes what `decide` makes of them, all or nothing. No other tab can
    /// write in between.
    fn update(
        &self,
        ranges: Vec<Range>,
        decide: Box<dyn FnOnce(Records) -> Writes>,
    ) -> Pending<Result<(), StoreError>>;
}

/// Small texts that are read and written at once, even while the page is closing.
pub trait Memory {
    /// The text of this name.
    fn get(&self, name: &str) -> Option<String>;
    /// Keeps a text, or with nothing forgets it.
    fn set(&self, name: &str, text: Option<&str>);
    /// The names of all of them.
    fn names(&self) -> Vec<String>;
}

/// A [`Model`] that can stand behind a pointer.
pub trait AnyModel {
    /// As [`Model::reply`].
    fn boxed_reply<'a>(
        &'a self,
        request: &'a Request,
        sink: &'a mut dyn FnMut(Chunk),
    ) -> LocalBoxFuture<'a, Result<(), Failure>>;

    /// As [`Model::prefers_fields`].
    fn is_better_at_fields(&self) -> bool {
        false
    }
}

impl<M: Model> AnyModel for M {
    fn boxed_reply<'a>(
        &'a self,
        request: &'a Request,
        sink: &'a mut dyn FnMut(Chunk),
    ) -> LocalBoxFuture<'a, Result<(), Failure>> {
        Box::pin(self.reply(request, sink))
    }

    fn is_better_at_fields(&self) -> bool {
        self.prefers_fields()
    }
}

/// One tab.
pub trait Host {
    /// The time, and a random number.
    fn fresh_id(&self) -> Id;
    /// The local date.
    fn today(&self) -> Day;
    /// Waits.
    fn sleep(&self, time: Duration) -> Pending<()>;
    /// Runs work in the background. It starts only after this has returned.
    fn spawn(&self, work: Pending<()>);
    /// The page's language.
    fn language(&self) -> Language;

    /// The model that is chosen under this name.
    fn model_choice(&self, user: &str) -> Option<ModelChoice>;
    /// The most that it reads, in estimated tokens, beside a reply of this many.
    fn prompt_budget(&self, _user: &str, _reply_tokens: u32) -> Option<usize> {
        None
    }
    /// That model, for one answer.
    fn model(&self, user: &str) -> Option<Box<dyn AnyModel>>;
    /// How many cores the device has.
    fn cores(&self) -> usize {
        1
    }
    /// Runs a job of the omok engine. Dropping the work stops it.
    fn search(&self, job: madang_engine::Job) -> Pending<Result<Vec<Point>, WorkerError>>;
    /// Puts a query to the omok tutor. Dropping the work stops it.
    fn consult(&self, _query: Query) -> Pending<Result<Finding, WorkerError>> {
        Box::pin(async { Err(WorkerError::Silent) })
    }
    /// Puts an inquiry to the board games' rules. Dropping the work stops it.
    fn referee(&self, inquiry: Inquiry) -> Pending<Result<Response, Fault>>;
    /// What asks a model at an omok table. Nothing, if its code cannot be had.
    fn speech(&self) -> Pending<Option<Speech>> {
        Box::pin(async { Some(SPEECH) })
    }
    /// Gets the JSON at a public address, with no key and no cookie. Nothing if that fails.
    fn fetch_json(&self, _url: String) -> Pending<Option<serde_json::Value>> {
        Box::pin(async { None })
    }

    /// The memory that all tabs share, and that lasts.
    fn shared_memory(&self) -> &dyn Memory;
    /// This tab's own memory, which survives a reload.
    fn tab_memory(&self) -> &dyn Memory;
    /// Has every other tab's [`crate::Library::hear`] called with this.
    fn broadcast(&self, message: &str);

    /// Asks the browser not to evict the database.
    fn request_persistence(&self);
    /// Something in the library has changed.
    fn library_changed(&self);
    /// Everything has been erased, so the page has to start afresh.
    fn restart(&self);
    /// Tells a developer the cause of a failure.
    fn report(&self, error: &dyn Error);
}
