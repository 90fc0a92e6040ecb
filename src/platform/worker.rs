//! The Web Workers. Each answers a job in JSON with a result in JSON.

use std::{cell::RefCell, pin::pin, time::Duration};

use futures::{
    StreamExt,
    channel::mpsc::{self, UnboundedReceiver},
    future::{Either, select},
};
use leptos::prelude::{set_timeout, window};
use madang_games::{Fault, Inquiry, Response};
use madang_rooms::protocol::WorkerError;
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, Event, MessageEvent, Worker};

use super::{clock, describe, files::asset, pool::Pool, release};

/// A worker whose code fails to download raises no event, so silence has to end the wait.
const SILENCE_LIMIT: Duration = Duration::from_secs(30);
/// How long a second idle worker of one name is kept, in case more jobs come at once.
const SPARE_LIFE: Duration = Duration::from_secs(3);

pub const ENGINE: &str = "madang-worker";
pub const TUTOR: &str = "madang-tutor";
const REFEREE: &str = "madang-referee";

thread_local! {
    static IDLE: RefCell<Pool<Thread>> = const { RefCell::new(Pool::new()) };
}

/// How many cores the browser reports.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "a small count")]
pub fn cores() -> usize {
    window().navigator().hardware_concurrency() as usize
}

/// Starts a worker ahead of its first job. Should that fail, the job will say why.
pub fn warm_up(name: &'static str) {
    if let Ok(thread) = Thread::take(name) {
        thread.rest(name);
    }
}

/// Dropping the future terminates the worker, which is the only way to stop a busy one.
pub async fn run<T: DeserializeOwned>(
    name: &'static str,
    job: &impl Serialize,
) -> Result<T, WorkerError> {
    let garbled = |error: serde_json::Error| WorkerError::Garbled(error.to_string());
    let running = async {
        let mut thread = Thread::take(name)?;
        let answer = thread.run(serde_json::to_string(job).map_err(garbled)?).await?;
        thread.rest(name);
        serde_json::from_str(&answer).map_err(garbled)
    };
    running.await.inspect_err(|error| release::check(error))
}

/// Puts an inquiry to the board games' rules.
pub async fn referee(inquiry: Inquiry) -> Result<Response, Fault> {
    run(REFEREE, &inquiry).await.unwrap_or(Err(Fault::Crashed))
}

struct Thread {
    worker: Worker,
    inbox: UnboundedReceiver<Result<JsValue, WorkerError>>,
    is_listening: bool,
    _listener: Closure<dyn Fn(Event)>,
}

impl Thread {
    fn take(name: &str) -> Result<Self, WorkerError> {
        IDLE.with_borrow_mut(|idle| idle.take(name)).map_or_else(|| Self::spawn(name), Ok)
    }

    fn rest(self, name: &'static str) {
        IDLE.with_borrow_mut(|idle| idle.put(name, self));
        if IDLE.with_borrow(|idle| idle.has_spare(name)) {
            set_timeout(move || IDLE.with_borrow_mut(|idle| idle.drop_spare(name)), SPARE_LIFE);
        }
    }

    fn spawn(name: &str) -> Result<Self, WorkerError> {
        let address =
            asset(name).ok_or_else(|| WorkerError::Start(format!("the page has no {name}")))?;
        let worker = Worker::new(&address).map_err(|error| WorkerError::Start(describe(&error)))?;
        let (outbox, inbox) = mpsc::unbounded();
        let listener = Closure::<dyn Fn(_)>::new(move |event: Event| {
            event.prevent_default();
            _ = outbox.unbounded_send(
                match (event.dyn_ref::<MessageEvent>(), event.dyn_ref::<ErrorEvent>()) {
                    (Some(message), _) => Ok(message.data()),
                    (_, Some(error)) => Err(WorkerError::Crashed(error.message())),
                    _ => Err(WorkerError::Start(format!("{address} could not be loaded"))),
                },
            );
        });
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        Ok(Self { worker, inbox, is_listening: false, _listener: listener })
    }

    async fn run(&mut self, job: String) -> Result<String, WorkerError> {
        if !self.is_listening {
            self.receive().await?;
            self.is_listening = true;
        }
        self.worker
            .post_message(&job.into())
            .map_err(|error| WorkerError::Crashed(describe(&error)))?;
        let answer = self.receive().await?;
        // A worker that could not fetch its weights answers with the error.
        answer.as_string().ok_or_else(|| WorkerError::Start(describe(&answer)))
    }

    async fn receive(&mut self) -> Result<JsValue, WorkerError> {
        match select(self.inbox.next(), pin!(clock::sleep(SILENCE_LIMIT))).await {
            Either::Left((Some(message), _)) => message,
            _ => Err(WorkerError::Silent),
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
