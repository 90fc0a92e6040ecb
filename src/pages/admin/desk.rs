//! What the parts of the admin page share. It shows only what the proxy has answered.

use std::sync::Arc;

use futures::lock::Mutex;
use gloo_net::http::Method;
use leptos::{prelude::*, task::spawn_local};
use serde_json::Value;

use super::api::{self, Overview, Problem};

#[derive(Clone, Copy, Default)]
pub struct Desk {
    pub secret: RwSignal<String>,
    pub overview: RwSignal<Option<Overview>>,
    pub problem: RwSignal<Option<Problem>>,
    /// Requests take turns, so that their answers cannot cross.
    turn: StoredValue<Arc<Mutex<()>>>,
}

impl Desk {
    pub fn send(self, method: Method, path: &str, body: Option<Value>) {
        self.send_then(method, path, body, |_| {});
    }

    /// `on_end` learns whether the change was saved.
    pub fn send_then(
        self,
        method: Method,
        path: &str,
        body: Option<Value>,
        on_end: impl FnOnce(bool) + 'static,
    ) {
        let turn = self.turn.get_value();
        let secret = self.secret.get_untracked();
        // The log is fetched page by page, and need not come along.
        let path = format!("{path}?limit=0");
        spawn_local(async move {
            let _turn = turn.lock().await;
            let result = api::call(&secret, method, &path, body).await;
            self.problem.try_set(result.as_ref().err().copied());
            on_end(result.is_ok());
            if let Ok(overview) = result {
                self.overview.try_set(Some(overview));
            }
        });
    }

    pub fn part<T: PartialEq + Send + Sync + 'static>(self, pick: fn(Overview) -> T) -> Memo<T> {
        Memo::new(move |_| pick(self.overview.get().unwrap_or_default()))
    }
}
