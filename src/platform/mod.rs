//! The browser's services, each behind a small interface.

pub mod browser;
pub mod clock;
pub mod database;
pub mod files;
pub mod focus;
pub mod http;
pub mod local;
pub mod pictures;
mod pool;
pub mod quota;
pub mod release;
pub mod runtime;
pub mod share;
pub mod socket;
pub mod sound;
pub mod speech;
pub mod tabs;
pub mod task;
pub mod viewport;
pub mod worker;

/// Writes the cause of a failure to the console. The user is told in other words, elsewhere.
pub fn report(error: &dyn std::error::Error) {
    leptos::logging::error!("{error}");
}

/// What the browser says of an error that it has thrown.
fn describe(thrown: &wasm_bindgen::JsValue) -> String {
    format!("{thrown:?}")
}
