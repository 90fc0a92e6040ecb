//! How much the browser stores for this site, and whether it promises to keep that.

use js_sys::Promise;
use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{StorageEstimate, StorageManager};

/// In bytes. It counts the page's own files and any models too.
pub async fn space_used() -> Option<f64> {
    ask(StorageManager::estimate).await?.unchecked_into::<StorageEstimate>().get_usage()
}

pub async fn is_persistent() -> bool {
    ask(StorageManager::persisted).await.is_some_and(|answer| answer.is_truthy())
}

/// Returns whether the browser has agreed.
pub async fn request_persistence() -> bool {
    ask(StorageManager::persist).await.is_some_and(|answer| answer.is_truthy())
}

/// Safari, and every browser on an iPhone, erases a site that has not been used for seven days.
pub fn evicts_after_a_week() -> bool {
    let vendor = js_sys::Reflect::get(&window().navigator(), &"vendor".into()).ok();
    vendor.and_then(|vendor| vendor.as_string()).is_some_and(|vendor| vendor.starts_with("Apple"))
}

/// Only secure pages have a storage manager.
async fn ask(question: fn(&StorageManager) -> Result<Promise, JsValue>) -> Option<JsValue> {
    JsFuture::from(question(&window().navigator().storage()).ok()?).await.ok()
}
