//! Small preferences, in `localStorage`. Where that is barred they last for the visit.

use leptos::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use web_sys::Storage;

/// A signal that starts as it was last left, and follows other tabs.
pub fn remembered<T>(name: &str) -> RwSignal<T>
where
    T: Default + Serialize + DeserializeOwned + Send + Sync + 'static,
{
    let key = format!("madang.{name}");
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
