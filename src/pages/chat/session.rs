//! Connects one chat room to a model and the store.

use std::{fmt::Display, time::Duration};

use leptos::{prelude::*, task::spawn_local};
use madang_llm::Trace;
use madang_rooms::{
    Id, Ticket,
    chat::{self, BotId, Change, Chat, Chatter, Entry, MessageError, NextRound, Room, Summary},
};

use crate::{
    connection::{Connections, Model, Readiness},
    pages::{asking::Asker, meter::Meter},
    platform::{
        clock,
        store::{Archive, Place, Record, Store},
        task::throttled,
    },
};

/// How many entries are loaded at a time.
const PAGE: usize = 40;
/// How often streaming words are drawn and stored.
const STREAM_PERIOD: Duration = Duration::from_millis(60);

pub struct Session {
    pub id: Id,
    pub chat: RwSignal<Chat>,
    pub draft: RwSignal<String>,
    pub has_older: RwSignal<bool>,
    pub asker: Asker,
    pub meter: Meter,
    pub connections: &'static Connections,
    pub store: &'static Store,
    /// The traces that went with the last deleted message.
    erased: StoredValue<Archive>,
    /// A deleted room must not be written again by a reply that was still on its way.
    is_closed: StoredValue<bool>,
}

impl Session {
    pub fn new(
        chat: Chat,
        store: &'static Store,
        connections: &'static Connections,
    ) -> &'static Self {
        let session: &'static Self = Box::leak(Box::new(Self {
            id: chat.room().id(),
            chat: RwSignal::new(chat),
            draft: RwSignal::default(),
            has_older: RwSignal::default(),
            asker: Asker::default(),
            meter: Meter::new(store),
            connections,
            store,
            erased: StoredValue::default(),
            is_closed: StoredValue::new(false),
        }));
        // A message that was sent before a model was there goes as soon as one is.
        Effect::watch(move || session.readiness(), move |_, _, _| session.advance(), false);
        let is_typing = Memo::new(move |_| !session.draft.read().is_empty());
        Effect::watch(
            move || session.draft.track(),
            move |(), _, _| is_typing.get_untracked().then(|| session.hush()),
            false,
        );
        session
    }

    /// Loads the latest entries, however many the room has.
    pub async fn load(&'static self) {
        let prefix = self.key("");
        let summary = self.store.get(&prefix);
        let (summary, (), ()) =
            futures::future::join3(summary, self.meter.open(self.id), self.load_older()).await;
        self.chat.write().absorb(Change::Summary(summary.unwrap_or_default()));
    }

    pub async fn load_older(&'static self) {
        let first = self.chat.read_untracked().entries().first().map(|entry| self.key(entry.id));
        let (entries, has_older) = self.store.last(&self.key(""), first.as_deref(), PAGE).await;
        self.chat
            .update(|chat| entries.into_iter().for_each(|entry| chat.absorb(Change::Entry(entry))));
        self.has_older.set(has_older);
    }

    /// Takes in a record of this room that another tab has written.
    pub async fn absorb(&'static self, (shelf, key): Place) {
        let change = match (shelf, key.split_once('/').and_then(|(_, id)| id.parse().ok())) {
            (Room::SHELF, _) => self.store.get(&key).await.map(Change::Room),
            (Summary::SHELF, _) => self.store.get(&key).await.map(Change::Summary),
            (Entry::SHELF, Some(id)) if self.is_in_view(id) => {
                Some(self.store.get(&key).await.map_or(Change::Removed(id), Change::Entry))
            }
            _ => None,
        };
        if let Some(change) = change {
            self.chat.write().absorb(change);
        }
    }

    fn is_in_view(&self, entry: Id) -> bool {
        !self.has_older.get_untracked()
            || self.chat.read_untracked().entries().first().is_none_or(|first| first.id <= entry)
    }

    pub fn key(&self, id: impl Display) -> String {
        format!("{}/{id}", self.id)
    }

    /// The name under which the room's model is chosen, or one bot's.
    pub fn model_user(&self, bot: Option<BotId>) -> String {
        bot.map_or_else(|| self.id.to_string(), |bot| self.key(bot.0))
    }

    pub fn readiness(&self) -> Readiness {
        self.connections.readiness(&self.model_user(None))
    }

    pub fn send(&'static self) -> Result<(), MessageError> {
        self.chat.write().say(&self.draft.read_untracked(), clock::fresh_id())?;
        self.draft.set(String::new());
        // Drawing the message and asking for a reply would together make a long task.
        set_timeout(move || self.advance(), Duration::ZERO);
        Ok(())
    }

    /// The traces that quote a message go with it, or an export would still hold its words.
    pub async fn delete(&'static self, place: chat::Place) {
        let words = self.chat.with_untracked(|chat| {
            let entry = chat.entry(place.entry)?;
            let words = entry.user_text().or_else(|| Some(&entry.lines().get(place.line)?.text))?;
            serde_json::to_string(words).ok().filter(|_| chat.streaming() != Some(entry.id))
        });
        let Some(words) = words else { return };
        self.change(|chat| chat.delete(place));
        let mut traces =
            self.store.archive(&[Trace::SHELF], &self.key("")).await.unwrap_or_default();
        let (first, quoted) = (self.key(place.entry), &words[1..words.len() - 1]);
        traces.0.retain(|(_, key), text| *key >= first && text.contains(quoted));
        if self.chat.read_untracked().can_undelete() {
            self.store.remove(traces.0.keys().cloned());
            self.store.commit();
            self.erased.set_value(traces);
        }
    }

    pub fn undelete(&'static self) {
        self.store.put_all(std::mem::take(&mut *self.erased.write_value()));
        self.change(Chat::undelete);
    }

    pub fn hush(&'static self) {
        if self.chat.read_untracked().chatter() != Chatter::Off {
            self.change(Chat::hush);
        }
    }

    pub fn stop(&'static self) {
        self.change(Chat::stop);
        self.asker.cancel();
    }

    pub fn close(&'static self) {
        self.is_closed.set_value(true);
        self.stop();
    }

    /// A change is stored, and sends whatever request it calls for.
    pub fn change<T>(&'static self, change: impl FnOnce(&mut Chat) -> T) -> T {
        let result = change(&mut self.chat.write());
        self.advance();
        result
    }

    fn advance(&'static self) {
        if untrack(|| self.readiness()) == Readiness::Ready {
            let next = self.chat.write().next_round(clock::fresh_id());
            if let Some((ticket, question)) = next
                && let Some(model) = self.connections.model(&self.model_user(question.soloist()))
            {
                spawn_local(self.converse(model, ticket, question));
            }
        }
        let changes = self.chat.write_untracked().take_changes();
        if !self.is_closed.get_value() {
            for change in changes {
                self.keep(change);
            }
            self.store.commit();
        }
    }

    fn keep(&self, change: Change) {
        match change {
            Change::Room(room) => self.store.put(self.id.to_string(), &room),
            Change::Entry(entry) => self.store.put(self.key(entry.id), &entry),
            Change::Removed(id) => self.store.remove([(Entry::SHELF, self.key(id))]),
            Change::Summary(summary) => self.store.put(self.key(clock::fresh_id()), &summary),
            Change::Trace(id, trace) => {
                self.meter.add(self.id, trace.usage());
                self.store.put(self.key(id), &trace);
            }
        }
    }

    async fn converse(&'static self, model: Model, ticket: Ticket, mut question: NextRound) {
        let show = throttled(STREAM_PERIOD, move |(text, origin): (String, _)| {
            _ = self.change(|chat| chat.stream(ticket, &text, origin));
        });
        let outcome =
            self.asker.ask(model, &mut question, |text, origin| show((text.into(), origin))).await;
        _ = self.change(|chat| chat.settle(ticket, outcome));
    }
}
