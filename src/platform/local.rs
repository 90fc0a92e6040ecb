//! Small texts, in `localStorage` and `sessionStorage`. Where those are barred they last for the visit.

use leptos::prelude::*;
use madang_driver::ports::Memory;
use serde::{Serialize, de::DeserializeOwned};
use web_sys::Storage;

const PREFIX: &str = "madang.";

/// Madang's own names in one of the browser's storages.
pub struct WebStorage(Option<Storage>);

impl WebStorage {
    pub fn shared() -> Self {
        Self(storage())
    }

    pub fn of_tab() -> Self {
        Self(window().session_storage().ok().flatten())
    }
}

impl Memory for WebStorage {
    fn get(&self, name: &str) -> Option<String> {
        self.0.as_ref()?.get_item(&format!("{PREFIX}{name}")).ok()?
    }

    fn set(&self, name: &str, text: Option<&str>) {
        let Some(storage) = &self.0 else { return };
        let key = format!("{PREFIX}{name}");
        let written = match text {
            Some(text) => storage.set_item(&key, text),
            None => storage.remove_item(&key),
        };
        if let Err(error) = written {
            leptos::logging::error!("{key} was not stored: {}", super::describe(&error));
        }
    }

    fn names(&self) -> Vec<String> {
        let Some(storage) = &self.0 else { return Vec::new() };
        let keys = (0..storage.length().unwrap_or(0)).filter_map(|at| storage.key(at).ok()?);
        keys.filter_map(|key| key.strip_prefix(PREFIX).map(Into::into)).collect()
    }
}

/// A signal that starts as it was last left, and follows other tabs.
pub fn remembered<T>(name: &str) -> RwSignal<T>
where
    T: Default + Serialize + DeserializeOwned + Send + Sync + 'static,
{
    let key = format!("{PREFIX}{name}");
    let read = |key: &str| serde_json::from_str(&storage()?.get_item(key).ok()??).ok();
    let signal = RwSignal::new(read(&key).unwrap_or_default());
    let own_key = key.clone();
    window_event_listener(leptos::ev::storage, move |event| {
        if event.key().is_none_or(|changed| changed == own_key) {
            signal.set(read(&own_key).unwrap_or_default());
        }
    });
    Effect::watch(
        move || signal.with(serde_json::to_string).ok(),
        move |json, _, _| {
            if let (Some(storage), Some(json)) = (storage(), json) {
                _ = storage.set_item(&key, json);
            }
        },
        false,
    );
    signal
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}
