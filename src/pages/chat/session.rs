//! What the chat page's views read, and the events that they send.

use leptos::{ev, prelude::*, task::spawn_local};
use madang_driver::DraftKey;
use madang_rooms::{
    chat::{Chat, MessageRef, Room, State},
    item::Item,
    protocol::RoomState,
};
use serde::{Serialize, de::DeserializeOwned};

use super::words;
use crate::pages::{Shell, draft::Draft, live::Live};

pub type Session = Live<State>;

impl Session {
    pub async fn start_chat(shell: Shell) -> Self {
        let session = Self::start(shell).await;
        window_event_listener(ev::visibilitychange, move |_| {
            if document().hidden() {
                session.driver().change_all(|state| state.chat.hush());
            }
        });
        session
    }

    pub fn act<T>(self, act: impl FnOnce(&mut Chat) -> T) -> T {
        self.change(|state, _| act(&mut state.chat))
    }

    /// A copy of the open room's head.
    pub fn room(self) -> Room {
        self.driver().room().chat.room().clone()
    }

    /// For a change that leaves the cast's names alone, and so cannot be refused.
    pub fn adjust_room(self, adjust: impl FnOnce(&mut Room)) {
        let mut room = self.room();
        adjust(&mut room);
        _ = self.act(|chat| chat.edit_room(room));
    }

    pub fn create(self, mut chat: Chat) {
        chat.keep();
        self.driver().show(chat.into());
    }

    pub fn delete(self, message: MessageRef) {
        let text = self.driver().room().text(message).unwrap_or_default().to_owned();
        let name = if text.is_empty() { words::failed_reply().into() } else { text.clone() };
        spawn_local(self.driver().delete_part(name, move |state| state.delete(message, &text)));
    }

    /// The open room. It is stored from now on, even a starter that nobody has used.
    pub fn kept_item(self) -> Option<Item> {
        self.act(Chat::keep);
        self.driver().room().item()
    }

    /// A starter room gets a new id on each visit, so it has to be stored once it has a draft.
    pub fn draft<T>(self, item: Item, field: &str, original: T) -> Draft<T>
    where
        T: PartialEq + Serialize + DeserializeOwned + Clone + Send + Sync + 'static,
    {
        let draft = Draft::new(self.shell, DraftKey::of(item, field), original);
        Effect::watch(move || draft.value.track(), move |(), _, _| self.act(Chat::keep), false);
        draft
    }
}
