//! What every room offers to the driver: what it needs next, what it accepts, and what changed.

use std::time::Duration;

use futures::future::LocalBoxFuture;
use madang_games::{Fault, Inquiry, Report, Response};
use madang_llm::{Chunk, Failure, Model, Origin, Outcome, Question, Request, Usage};
use madang_omok::Point;
use madang_tutor::{Finding, Query};

use crate::{
    Id, Language,
    item::{Day, Item, Listed},
    omok::{Cue, Spoken},
    record::{Address, Key, Range, Record, Unreadable, encode},
};

/// Something for the driver to store.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// A record is new, or has this text now.
    Put(Address, String),
    /// A record is gone.
    Remove(Address),
    /// Words are gone that other records may quote, so [`Listed::sweep`] is due.
    Sweep,
}

impl Change {
    pub(crate) fn put<R: Record>(key: Key<R>, record: &R) -> Self {
        Self::Put(key.address(), encode(record))
    }

    pub(crate) fn remove<R: Record>(key: Key<R>) -> Self {
        Self::Remove(key.address())
    }
}

/// A model that the user has chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelChoice {
    /// What its service calls it.
    pub name: String,
    /// Tells one service from another.
    pub source: String,
    /// Whether one request has to wait for another.
    pub is_serial: bool,
}

/// What a room may ask about the world. `user` is the name under which a model is chosen.
pub trait Context {
    /// The time, and a random number.
    fn fresh_id(&self) -> Id;
    /// The date.
    fn today(&self) -> Day;
    /// The page's language.
    fn language(&self) -> Language;
    /// The model for this user, if there is one.
    fn model_choice(&self, user: &str) -> Option<ModelChoice>;
    /// Whether another tab is working on this item, so that this one has to wait.
    fn is_busy_elsewhere(&self) -> bool;

    /// The most that this user's model reads, in estimated tokens, beside a reply of this many.
    fn prompt_budget(&self, _user: &str, _reply_tokens: u32) -> Option<usize> {
        None
    }

    /// How many cores the device has.
    fn cores(&self) -> usize {
        1
    }

    /// Whether a request may be sent now.
    fn may_ask(&self, user: &str) -> bool {
        !self.is_busy_elsewhere() && self.model_choice(user).is_some()
    }
}

/// Why a Web Worker gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WorkerError {
    /// The browser would not start it, for this reason.
    #[error("the worker could not start: {0}")]
    Start(String),
    /// It raised this error.
    #[error("the worker failed: {0}")]
    Crashed(String),
    /// It said nothing for too long.
    #[error("the worker did not answer")]
    Silent,
    /// A job or a result was not what the other side expects.
    #[error("a worker's message cannot be read: {0}")]
    Garbled(String),
}

/// A user's model behind a pointer, for code that is fetched apart from its caller.
pub trait Line {
    /// As [`Model::reply`].
    fn send<'a>(
        &'a self,
        request: &'a Request,
        sink: &'a mut dyn FnMut(Chunk),
    ) -> LocalBoxFuture<'a, Result<(), Failure>>;

    /// As [`Model::prefers_fields`].
    fn takes_fields(&self) -> bool;

    /// As [`Model::now`].
    fn time(&self) -> Duration;

    /// Ends when the person stops the work.
    fn stopped(&self) -> LocalBoxFuture<'static, ()>;

    /// Adds to what the item has cost.
    fn count(&self, usage: Usage);
}

impl Model for &dyn Line {
    async fn reply(&self, request: &Request, sink: &mut dyn FnMut(Chunk)) -> Result<(), Failure> {
        self.send(request, sink).await
    }

    fn prefers_fields(&self) -> bool {
        self.takes_fields()
    }

    fn now(&self) -> Duration {
        self.time()
    }
}

impl dyn Line + '_ {
    /// As [`Services::ask`].
    pub(crate) async fn ask<Q: Question>(&self, question: &mut Q) -> Outcome<Q::Answer, Q::Fault> {
        let outcome = madang_llm::ask(&self, question, self.stopped(), |_| {}).await;
        outcome.trace.usage().into_iter().for_each(|usage| self.count(usage));
        outcome
    }
}

/// The slow things that a room can have done.
pub trait Services {
    /// Puts a question to a user's model. Its cost is counted, and the person can stop it.
    fn ask<Q: Question>(
        &self,
        user: &str,
        question: &mut Q,
    ) -> impl Future<Output = Outcome<Q::Answer, Q::Fault>>;

    /// A user's model, for a caller that runs the loop itself.
    fn model(&self, user: &str) -> impl Model;

    /// Has a user's model speak at an omok table. Nothing, if the code for that cannot be had.
    fn speak(&self, user: &str, cue: Box<Cue>) -> impl Future<Output = Option<Spoken>>;

    /// Runs a job of the omok engine.
    fn search(
        &self,
        job: madang_engine::Job,
    ) -> impl Future<Output = Result<Vec<Point>, WorkerError>>;

    /// Puts a query to the omok tutor.
    fn consult(&self, _query: Query) -> impl Future<Output = Result<Finding, WorkerError>> {
        async { Err(WorkerError::Silent) }
    }

    /// Puts an inquiry to the board games' rules.
    fn referee(&self, inquiry: Inquiry) -> impl Future<Output = Result<Response, Fault>>;

    /// The same, for a job.
    fn run_job(&self, job: madang_games::Job) -> impl Future<Output = Result<Report, Fault>> {
        async { self.referee(job.into()).await.map(Report::from) }
    }

    /// Gets the JSON at a public address. Nothing if that fails, or the person stops it.
    fn fetch_json(&self, _url: String) -> impl Future<Output = Option<serde_json::Value>> {
        async { None }
    }

    /// Waits.
    fn sleep(&self, time: Duration) -> impl Future<Output = ()>;
}

/// What a room shows when the tab remembers no item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// [`RoomState::blank`].
    Blank,
    /// The latest item on a visit, and a blank one after a deletion.
    Latest,
    /// Always the latest item. Items that the person has left go on working.
    Tabbed,
}

/// A room, as the driver sees it. All but [`Self::perform`] is synchronous.
pub trait RoomState: Sized + 'static {
    /// The items that it opens.
    type Listed: Listed;
    /// Tells one piece of work from another.
    type Ticket: Copy + PartialEq + 'static;
    /// A piece of work.
    type Need: 'static;
    /// What came of it.
    type Answer: 'static;

    /// What it shows when the tab remembers no item.
    const OPENING: Opening;
    /// Whether it wants [`Self::preview`].
    const SHOWS_PARTIAL_REPLIES: bool = false;

    /// The room before anything has happened in it. It stores nothing until something does.
    fn blank(context: &dyn Context) -> Self;

    /// The room with the item that has this head. It sends no request unasked.
    fn resume(head: &str, context: &dyn Context) -> Result<Self, Unreadable>;

    /// The item that is open.
    fn item(&self) -> Option<Item>;

    /// The records to [`Self::absorb`] on opening an item, besides the head.
    fn wanted(_item: Item) -> Vec<Range> {
        Vec::new()
    }

    /// More records that it has come to need. Each range is handed out once, and ends in
    /// [`Self::loaded`] or [`Self::not_loaded`].
    fn take_reads(&mut self) -> Vec<Range> {
        Vec::new()
    }

    /// Says how many records a range turned out to hold.
    fn loaded(&mut self, _range: &Range, _count: usize) {}

    /// Says that a range could not be read. The store has told the person.
    fn not_loaded(&mut self, _range: &Range) {}

    /// Whether it wants to hear of changes to this record, besides the head.
    fn follows(&self, _address: &Address) -> bool {
        false
    }

    /// Whether a trace may hold words of this record that have to go when they are deleted.
    fn quotes(&self, address: &Address) -> bool {
        self.follows(address)
    }

    /// Takes in a record that was loaded, or that someone else has written or removed.
    fn absorb(&mut self, address: &Address, text: Option<&str>) -> Result<(), Unreadable>;

    /// The next piece of work to start. Each is handed out once.
    fn need(&mut self, context: &dyn Context) -> Option<(Self::Ticket, Self::Need)>;

    /// Whether the work is still wanted. The driver cancels any that is not.
    fn awaits(&self, ticket: Self::Ticket) -> bool;

    /// Whether the work changes nothing that is stored, so that other tabs need not wait for it.
    fn is_private(_need: &Self::Need) -> bool {
        false
    }

    /// Does the work.
    fn perform(need: Self::Need, services: &impl Services) -> impl Future<Output = Self::Answer>;

    /// Takes the words of a reply so far.
    fn preview(&mut self, _ticket: Self::Ticket, _text: &str, _origin: Origin) {}

    /// Takes the answer to work that it still awaits.
    fn accept(&mut self, ticket: Self::Ticket, answer: Self::Answer, context: &dyn Context);

    /// The person has pressed Stop. Requests in flight then end as cancelled.
    fn stop(&mut self) {}

    /// What has changed since the last call.
    fn take_changes(&mut self, context: &dyn Context) -> Vec<Change>;
}
