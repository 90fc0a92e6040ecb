//! Runs a model in this browser. To the client it looks like any other service.

mod download;
pub mod library;
mod wllama;

use std::{cell::RefCell, rc::Rc, time::Duration};

use futures::{StreamExt, channel::mpsc, lock::Mutex, stream};
use leptos::{prelude::*, task::spawn_local};
use madang_llm::{Broken, HttpRequest, HttpResponse};
use serde_json::json;
use wasm_bindgen::prelude::*;

pub use download::{DownloadError, download};
use wllama::Wllama;

use super::{clock, http::Connection};

/// The context length that every model is loaded with.
pub const CONTEXT_TOKENS: u32 = 4096;

/// Loading a model and reading a prompt can take minutes, which must not look like a stall.
const PING_PERIOD: Duration = Duration::from_secs(10);

/// The model in memory, and its name. The lock also makes requests take turns.
type Loaded = Mutex<Option<(String, Wllama)>>;

thread_local! {
    static LOADED: RefCell<Rc<Loaded>> = RefCell::default();
}

/// Answers a chat completion with the named model from the [`library`].
pub fn send(
    name: &str,
    request: HttpRequest,
    is_loading: RwSignal<bool>,
) -> Result<HttpResponse, Broken> {
    let connection = Connection::new()?;
    let body = request.body.ok_or(Broken)?;
    let (name, signal, (events, received)) =
        (name.to_owned(), connection.signal(), mpsc::unbounded());
    spawn_local(async move {
        let last = events.clone();
        let emit = move |json: &str| _ = events.unbounded_send(Some(format!("data: {json}\n\n")));
        let loaded = LOADED.with_borrow(Rc::clone);
        let mut loaded = loaded.lock().await;
        let completion = async {
            let model = load(&mut loaded, name, is_loading).await?;
            model.complete(&body, &signal, emit.clone()).await
        };
        match completion.await {
            Ok(()) => emit("[DONE]"),
            Err(error) => emit(&json!({ "error": { "message": message(&error) } }).to_string()),
        }
        _ = last.unbounded_send(None);
    });
    let pings =
        stream::repeat(()).then(|()| clock::sleep(PING_PERIOD)).map(|()| Some(":\n\n".to_owned()));
    let body = stream::select(received, pings)
        .scan(connection, |_, event| std::future::ready(event.map(|text| Ok(text.into()))));
    Ok(HttpResponse { status: 200, headers: Vec::new(), body: body.boxed_local() })
}

/// Frees the memory of the model that was last used.
pub async fn unload() {
    let loaded = LOADED.take();
    if let Some((_, model)) = loaded.lock().await.take() {
        model.exit();
    }
}

async fn load(
    loaded: &mut Option<(String, Wllama)>,
    name: String,
    is_loading: RwSignal<bool>,
) -> Result<&Wllama, JsValue> {
    let model = match loaded.take() {
        Some((known, model)) if known == name => model,
        other => {
            other.inspect(|(_, model)| model.exit());
            let file =
                library::file(&name).await.ok_or("This browser no longer has the model's file.")?;
            is_loading.set(true);
            let model = Wllama::load(&file).await;
            is_loading.set(false);
            model?
        }
    };
    Ok(&loaded.insert((name, model)).1)
}

fn message(error: &JsValue) -> String {
    let of_error = || Some(error.dyn_ref::<js_sys::Error>()?.message().into());
    error.as_string().or_else(of_error).unwrap_or_default()
}
