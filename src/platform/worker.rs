//! The Web Workers. Each answers a job in JSON with a result in JSON.

use std::{cell::RefCell, collections::HashMap, pin::pin, time::Duration};

use futures::{
    StreamExt,
    channel::mpsc::{self, UnboundedReceiver},
    future::{Either, select},
};
use madang_games::{Fault, Job, Report};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, Worker};

use super::{clock, files::asset};

/// A worker whose code fails to download raises no event, so silence has to end the wait.
const SILENCE_LIMIT: Duration = Duration::from_secs(30);

pub const ENGINE: &str = "madang-worker";
const REFEREE: &str = "madang-referee";

thread_local! {
    static IDLE: RefCell<HashMap<&'static str, Thread>> = RefCell::default();
}

/// The worker could not be loaded, or crashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorkerFailed;

/// Starts a worker ahead of its first job.
pub fn warm_up(name: &'static str) {
    let thread = Thread::take(name);
    IDLE.with_borrow_mut(|idle| idle.extend(thread.map(|thread| (name, thread))));
}

/// Dropping the future terminates the worker, which is the only way to stop a busy one.
pub async fn run<T: DeserializeOwned>(
    name: &'static str,
    job: &impl Serialize,
) -> Result<T, WorkerFailed> {
    let mut thread = Thread::take(name).ok_or(WorkerFailed)?;
    let answer = thread
        .run(serde_json::to_string(job).map_err(|_| WorkerFailed)?)
        .await
        .ok_or(WorkerFailed)?;
    IDLE.with_borrow_mut(|idle| idle.insert(name, thread));
    serde_json::from_str(&answer).map_err(|_| WorkerFailed)
}

/// Runs a job of the board games' rules.
pub async fn referee(job: Job) -> Result<Report, Fault> {
    run(REFEREE, &job).await.unwrap_or(Err(Fault::Crashed))
}

struct Thread {
    worker: Worker,
    /// Each message's data, or nothing for an error.
    inbox: UnboundedReceiver<Option<JsValue>>,
    is_listening: bool,
    _listener: Closure<dyn Fn(Event)>,
}

impl Thread {
    fn take(name: &str) -> Option<Self> {
        IDLE.with_borrow_mut(|idle| idle.remove(name)).or_else(|| Self::spawn(name))
    }

    fn spawn(name: &str) -> Option<Self> {
        let worker = Worker::new(&asset(name)?).ok()?;
        let (outbox, inbox) = mpsc::unbounded();
        let listener = Closure::<dyn Fn(_)>::new(move |event: Event| {
            event.prevent_default();
            _ = outbox.unbounded_send(event.dyn_ref().map(MessageEvent::data));
        });
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        Some(Self { worker, inbox, is_listening: false, _listener: listener })
    }

    async fn run(&mut self, job: String) -> Option<String> {
        if !self.is_listening {
            self.receive().await?;
            self.is_listening = true;
        }
        self.worker.post_message(&job.into()).ok()?;
        self.receive().await?.as_string()
    }

    async fn receive(&mut self) -> Option<JsValue> {
        match select(self.inbox.next(), pin!(clock::sleep(SILENCE_LIMIT))).await {
            Either::Left((message, _)) => message?,
            Either::Right(_) => None,
        }
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}
