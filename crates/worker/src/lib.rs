//! What the engine's two workers share. Each answers a message in JSON with a result in JSON.
//!
//! A worker's first message, which is no string, says that it is listening. A busy worker cannot
//! hear a request to stop, so the page cancels a job by terminating it.

mod weights;

use std::{cell::RefCell, rc::Rc, time::Duration};

use js_sys::Date;
use madang_engine::Engine;
use madang_omok::Game;
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

const TABLE_BYTES: usize = 16 << 20;

/// Answers each question, with one engine for them all. `game` says which position it is about.
///
/// A question that cannot be answered gets a JavaScript `Error` in return.
pub fn serve<Q: DeserializeOwned + 'static, A: Serialize + 'static>(
    game: fn(&Q) -> &Game,
    answer: fn(&mut Engine, &Q) -> A,
) -> Result<(), JsValue> {
    let engine = Rc::new(RefCell::new(Engine::new(TABLE_BYTES)));
    let on_message = Closure::<dyn FnMut(_)>::new(move |event: MessageEvent| {
        let engine = Rc::clone(&engine);
        let answering = async move {
            let message = event.data().as_string().unwrap_or_default();
            let question: Q = serde_json::from_str(&message).map_err(JsError::from)?;
            weights::fetch_once(game(&question).rule()).await?;
            let answer = answer(&mut engine.borrow_mut(), &question);
            Ok(serde_json::to_string(&answer).map_err(JsError::from)?.into())
        };
        wasm_bindgen_futures::spawn_local(async move {
            let (Ok(reply) | Err(reply)): Result<JsValue, JsValue> = answering.await;
            scope().post_message(&reply).ok();
        });
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    scope().post_message(&JsValue::NULL)
}

/// Says whether this much time has passed.
pub fn timer(time: Duration) -> impl FnMut() -> bool {
    let deadline = Date::now() + time.as_secs_f64() * 1000.0;
    move || Date::now() >= deadline
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
