//! A model for tests: it replays a queue, and remembers what it was asked.

use std::{
    cell::RefCell,
    collections::VecDeque,
    future::{pending, ready},
    pin::pin,
    task::{Context, Poll, Waker},
    time::Duration,
};

use serde_json::Value;

use crate::{CallPart, Cause, Chunk, Failure, Model, Outcome, Question, Request, ToolCall, ask};

/// One scripted reply.
#[derive(Clone, Debug, Default)]
pub struct Line {
    chunks: Vec<Chunk>,
    failure: Option<Failure>,
}

impl Line {
    /// A reply that calls a tool.
    pub fn call(name: &str, arguments: &Value) -> Self {
        Self::default().and_call(name, arguments)
    }

    /// The same reply, with one more call.
    #[must_use]
    pub fn and_call(self, name: &str, arguments: &Value) -> Self {
        let call =
            ToolCall { name: name.into(), arguments: arguments.to_string(), ..Default::default() };
        let index = Some(self.chunks.len());
        self.and(Chunk::Call(CallPart { index, call }))
    }

    /// The same reply, with one more chunk.
    #[must_use]
    pub fn and(mut self, chunk: Chunk) -> Self {
        self.chunks.push(chunk);
        self
    }

    /// The same reply, ending in a failure.
    #[must_use]
    pub fn then_fail(self, cause: Cause) -> Self {
        Self { failure: Some(cause.into()), ..self }
    }
}

impl From<&str> for Line {
    /// A reply in words, which arrives a character at a time.
    fn from(text: &str) -> Self {
        Self { chunks: text.chars().map(|c| Chunk::Text(c.into())).collect(), failure: None }
    }
}

/// A model that says its lines in order, and then repeats the last one.
#[derive(Debug)]
pub struct Scripted {
    lines: RefCell<VecDeque<Line>>,
    requests: RefCell<Vec<Request>>,
    prefers_fields: bool,
}

impl Scripted {
    /// A model with these lines.
    pub fn new(lines: impl IntoIterator<Item = impl Into<Line>>) -> Self {
        let lines = RefCell::new(lines.into_iter().map(Into::into).collect());
        Self { lines, requests: RefCell::default(), prefers_fields: false }
    }

    /// The same model, which is asked as a small one is.
    #[must_use]
    pub fn preferring_fields(self) -> Self {
        Self { prefers_fields: true, ..self }
    }

    /// Every request so far.
    pub fn requests(&self) -> Vec<Request> {
        self.requests.borrow().clone()
    }

    /// Runs the whole loop. It needs no executor, because a script never waits.
    pub fn answer<Q: Question>(&self, question: &mut Q) -> Outcome<Q::Answer, Q::Fault> {
        let mut asking = pin!(ask(self, question, pending(), |_| {}));
        loop {
            let mut context = Context::from_waker(Waker::noop());
            if let Poll::Ready(outcome) = asking.as_mut().poll(&mut context) {
                return outcome;
            }
        }
    }

    fn say_next(&self, request: &Request, sink: &mut dyn FnMut(Chunk)) -> Result<(), Failure> {
        self.requests.borrow_mut().push(request.clone());
        let mut lines = self.lines.borrow_mut();
        let next = if lines.len() > 1 { lines.pop_front() } else { lines.front().cloned() };
        let Line { chunks, failure } = next.unwrap_or_default();
        chunks.into_iter().for_each(sink);
        failure.map_or(Ok(()), Err)
    }
}

impl Model for Scripted {
    async fn reply(&self, request: &Request, sink: &mut dyn FnMut(Chunk)) -> Result<(), Failure> {
        ready(self.say_next(request, sink)).await
    }

    fn prefers_fields(&self) -> bool {
        self.prefers_fields
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }
}
