//! The engine's Web Worker.

use std::{cell::Cell, pin::pin, time::Duration};

use futures::{
    StreamExt,
    channel::mpsc::{self, UnboundedReceiver},
    future::{Either, select},
};
use madang_engine::Job;
use madang_omok::Point;
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, Worker};

use super::{clock, files::asset};

/// A worker whose code fails to download raises no event, so silence has to end the wait.
const SILENCE_LIMIT: Duration = Duration::from_secs(30);

thread_local! {
    static IDLE: Cell<Option<Thread>> = Cell::default();
}

/// The worker could not be loaded, or crashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorkerFailed;

/// Starts a worker ahead of its first job.
pub fn warm_up() {
    IDLE.set(IDLE.take().or_else(Thread::spawn));
}

/// Dropping the future terminates the worker, which is the only way to stop a busy one.
pub async fn run(job: &Job) -> Result<Vec<Point>, WorkerFailed> {
    let mut thread = IDLE.take().or_else(Thread::spawn).ok_or(WorkerFailed)?;
    let answer = thread.run(job).await.ok_or(WorkerFailed)?;
    IDLE.set(Some(thread));
    Ok(answer)
}

struct Thread {
    worker: Worker,
    /// Each message's data, or nothing for an error.
    inbox: UnboundedReceiver<Option<JsValue>>,
    is_listening: bool,
    _listener: Closure<dyn Fn(Event)>,
}

impl Thread {
    fn spawn() -> Option<Self> {
        let worker = Worker::new(&asset("madang-worker")?).ok()?;
        let (outbox, inbox) = mpsc::unbounded();
        let listener = Closure::<dyn Fn(_)>::new(move |event: Event| {
            _ = outbox.unbounded_send(event.dyn_ref().map(MessageEvent::data));
        });
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        Some(Self { worker, inbox, is_listening: false, _listener: listener })
    }

    async fn run(&mut self, job: &Job) -> Option<Vec<Point>> {
        if !self.is_listening {
            self.receive().await?;
            self.is_listening = true;
        }
        self.worker.post_message(&serde_json::to_string(job).ok()?.into()).ok()?;
        serde_json::from_str(&self.receive().await?.as_string()?).ok()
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
