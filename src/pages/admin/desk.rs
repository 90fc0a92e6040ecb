//! What the parts of the admin page share. It shows only what the proxy has answered.

use gloo_net::http::Method;
use leptos::{prelude::*, task::spawn_local};
use serde_json::Value;

use super::api::{self, Overview, Problem};

#[derive(Clone, Copy, Default)]
pub struct Desk {
    pub secret: RwSignal<String>,
    pub overview: RwSignal<Option<Overview>>,
    pub problem: RwSignal<Option<Problem>>,
    /// While a request is under way no other is sent, so answers cannot cross.
    pub is_busy: RwSignal<bool>,
}

impl Desk {
    pub fn send(self, method: Method, path: &str, body: Option<Value>) {
        self.send_then(method, path, body, || {});
    }

    pub fn send_then(
        self,
        method: Method,
        path: &str,
        body: Option<Value>,
        on_saved: impl FnOnce() + 'static,
    ) {
        if self.is_busy.get_untracked() {
            return;
        }
        self.is_busy.set(true);
        let secret = self.secret.get_untracked();
        // The log is fetched page by page, and need not come along.
        let path = format!("{path}?limit=0");
        spawn_local(async move {
            let result = api::call(&secret, method, &path, body).await;
            self.is_busy.try_set(false);
            self.problem.try_set(result.as_ref().err().copied());
            if let Ok(overview) = result {
                self.overview.try_set(Some(overview));
                on_saved();
            }
        });
    }

    pub fn part<T: PartialEq + Send + Sync + 'static>(self, pick: fn(Overview) -> T) -> Memo<T> {
        Memo::new(move |_| pick(self.overview.get().unwrap_or_default()))
    }
}
