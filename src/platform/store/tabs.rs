//! Tells other tabs which records have changed.

use wasm_bindgen::prelude::*;
use web_sys::{BroadcastChannel, MessageEvent};

use super::record::{Place, SHELVES};

pub struct Tabs(BroadcastChannel);

impl Tabs {
    pub fn join() -> Option<Self> {
        BroadcastChannel::new("madang").ok().map(Self)
    }

    pub fn tell<'a>(&self, places: impl Iterator<Item = &'a Place>) {
        if let Ok(json) = serde_json::to_string(&places.collect::<Vec<_>>()) {
            _ = self.0.post_message(&json.into());
        }
    }

    /// Listens for as long as the page lives.
    pub fn listen(&self, on_news: impl Fn(Vec<Place>) + 'static) {
        let listener = Closure::<dyn Fn(_)>::new(move |event: MessageEvent| {
            let json = event.data().as_string().unwrap_or_default();
            let places: Vec<(String, String)> = serde_json::from_str(&json).unwrap_or_default();
            let known = |(name, key): (String, String)| {
                Some((SHELVES.into_iter().find(|&shelf| shelf == name)?, key))
            };
            on_news(places.into_iter().filter_map(known).collect());
        });
        _ = self
            .0
            .add_event_listener_with_callback("message", listener.into_js_value().unchecked_ref());
    }
}
