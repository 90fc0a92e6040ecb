//! The page. Components draw the rooms' state and send events; the rooms decide.

#[macro_use]
mod i18n;

mod app;
mod connection;
mod pages;
mod platform;
mod route;
mod ui;

/// Opens the store and mounts the app.
pub fn start() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(app::App);
}
