//! Connects a chat to a model and the store.

use std::time::Duration;

use leptos::{prelude::*, task::spawn_local};
use madang_rooms::{
    Id, Ticket,
    chat::{Change, Chat, MessageError, NextRound, Room},
};

use crate::{
    connection::{Connections, Model, Readiness},
    i18n,
    pages::{asking::Asker, meter::Meter},
    platform::{clock, store::Store, task::throttled},
};

/// How many entries are loaded at a time.
const PAGE: usize = 40;
/// How often streaming words are drawn and stored.
const STREAM_PERIOD: Duration = Duration::from_millis(60);

pub struct Session {
    pub chat: RwSignal<Chat>,
    pub draft: RwSignal<String>,
    pub asker: Asker,
    pub has_older: RwSignal<bool>,
    pub connections: &'static Connections,
    pub meter: Meter,
    pub store: &'static Store,
}

impl Session {
    pub fn new(store: &'static Store, connections: &'static Connections) -> &'static Self {
        let session: &'static Self = Box::leak(Box::new(Self {
            chat: RwSignal::new(Chat::new(Room::starter(clock::fresh_id(), i18n::language()))),
            draft: RwSignal::default(),
            asker: Asker::default(),
            has_older: RwSignal::default(),

            connections,
            meter: Meter::new(store),
            store,
        }));
        // A message that was sent before a model was there goes as soon as one is.
        Effect::watch(move || session.readiness(), move |_, _, _| session.advance(), false);
        session
    }

    /// Takes up the latest room.
    pub async fn load(&'static self) {
        if let Some(room) = self.store.get::<Room>("").await {
            let (entries, has_older) =
                self.store.last(&format!("{}/", room.id()), None, PAGE).await;
            self.meter.open(room.id()).await;
            self.chat.set(Chat::resume(room, entries));
            self.has_older.set(has_older);
        }
    }

    pub async fn load_older(&'static self) {
        let first = self.chat.read_untracked().entries().first().map(|entry| self.key(entry.id));
        let (entries, has_older) = self.store.last(&self.key(""), first.as_deref(), PAGE).await;
        self.chat.write().prepend(entries);
        self.has_older.set(has_older);
    }

    /// A starter room that nobody has used follows the page's language.
    pub fn follow_language(&'static self) {
        if !self.chat.read_untracked().is_used() {
            self.chat.set(Chat::new(Room::starter(self.room_id(), i18n::language())));
        }
    }

    pub fn room_id(&'static self) -> Id {
        self.chat.read_untracked().room().id()
    }

    pub fn readiness(&'static self) -> Readiness {
        self.connections.readiness(&self.room_id().to_string())
    }

    pub fn send(&'static self) -> Result<(), MessageError> {
        self.change(|chat| chat.say(&self.draft.read_untracked(), clock::fresh_id()))?;
        self.draft.set(String::new());
        self.advance();
        Ok(())
    }

    pub fn retry(&'static self) {
        self.change(Chat::retry);
        self.advance();
    }

    pub fn stop(&'static self) {
        self.change(Chat::stop);
        self.asker.cancel();
    }

    /// Every change comes through here, and is stored.
    pub fn change<T>(&'static self, change: impl FnOnce(&mut Chat) -> T) -> T {
        let (result, changes) = {
            let mut chat = self.chat.write();
            (change(&mut chat), chat.take_changes())
        };
        for change in changes {
            match change {
                Change::Room(room) => self.store.put(room.id().to_string(), &room),
                Change::Entry(entry) => self.store.put(self.key(entry.id), &entry),
                Change::Trace(id, trace) => {
                    self.meter.add(self.room_id(), trace.usage());
                    self.store.put(self.key(id), &trace);
                }
            }
        }
        self.store.commit();
        result
    }

    pub fn key(&'static self, id: impl std::fmt::Display) -> String {
        format!("{}/{id}", self.room_id())
    }

    /// Sends the next request, if one is wanted and there is a model to take it.
    fn advance(&'static self) {
        if let Some(model) = self.connections.model(&self.room_id().to_string())
            && let Some((ticket, question)) = self.change(|chat| chat.next_round(clock::fresh_id()))
        {
            spawn_local(self.converse(model, ticket, question));
        }
    }

    async fn converse(&'static self, model: Model, ticket: Ticket, mut question: NextRound) {
        let show = throttled(STREAM_PERIOD, move |(text, origin): (String, _)| {
            _ = self.change(|chat| chat.stream(ticket, &text, origin));
        });
        let outcome =
            self.asker.ask(model, &mut question, |text, origin| show((text.into(), origin))).await;
        _ = self.change(|chat| chat.settle(ticket, outcome));
        self.advance();
    }
}
