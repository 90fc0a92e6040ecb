//! What a screen gives to the app, and what it gets from it.

use std::rc::Rc;

use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use madang_driver::Library;
use send_wrapper::SendWrapper;
use wasm_split_helpers::SplitLoaderError;

use super::settings::Preferences;
use crate::{connection::Connections, ui::Icon};

/// What lasts for the whole visit.
#[derive(Clone, Copy)]
pub struct Shell {
    pub hash: RwSignal<String>,
    pub preferences: Preferences,
    pub connections: &'static Connections,
    pub library: &'static SendWrapper<Rc<Library>>,
    pub library_changed: Trigger,
}

impl Shell {
    /// The library, for an effect that has to run again when anything in it changes.
    pub fn watched_library(self) -> &'static Library {
        self.library_changed.track();
        self.library
    }
}

/// Draws a screen. It holds the screen's session, which lasts for the visit.
pub type Draw = Rc<dyn Fn() -> AnyView>;

/// A screen whose code has come, and which is reading its records.
pub type Starting = Result<LocalBoxFuture<'static, Draw>, SplitLoaderError>;

#[derive(Clone, Copy)]
pub struct Screen {
    pub title: fn() -> &'static str,
    pub icon: Icon,
    /// Fetches its code, if that does not come with the page.
    pub open: fn(Shell) -> LocalBoxFuture<'static, Starting>,
}

/// A room's screen, and its card on the home page.
#[derive(Clone, Copy)]
pub struct Entrance {
    pub screen: Screen,
    pub summary: fn() -> &'static str,
    pub art: fn() -> AnyView,
}

/// Draws a screen once its session has started.
#[expect(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure to load")]
pub fn start<S: Copy + 'static, V: IntoView + 'static>(
    session: impl Future<Output = S> + 'static,
    draw: fn(S) -> V,
) -> Starting {
    Ok(Box::pin(async move {
        let session = session.await;
        Rc::new(move || draw(session).into_any()) as Draw
    }))
}
