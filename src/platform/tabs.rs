//! A channel to this site's other tabs.

use wasm_bindgen::prelude::*;
use web_sys::{BroadcastChannel, MessageEvent};

pub struct Channel(BroadcastChannel);

impl Channel {
    pub fn join() -> Option<Self> {
        BroadcastChannel::new("madang").ok().map(Self)
    }

    pub fn send(&self, message: &str) {
        _ = self.0.post_message(&message.into());
    }

    /// Listens for as long as the page lives.
    pub fn listen(&self, hear: impl Fn(&str) + 'static) {
        let listener = Closure::<dyn Fn(_)>::new(move |event: MessageEvent| {
            hear(&event.data().as_string().unwrap_or_default());
        });
        self.0.set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    }
}
