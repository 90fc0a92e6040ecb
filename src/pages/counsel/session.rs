//! Connects the counsellor to a model and the store.

use leptos::{prelude::*, task::spawn_local};
use madang_rooms::{
    Id, Ticket,
    counsel::{Counsel, NextReply, Note, SayError, Settings},
};

use crate::{
    connection::{Connections, Model, Readiness},
    i18n,
    pages::asking::Asker,
    platform::{
        clock,
        store::{Record, Store},
    },
};

/// The name under which the counsellor's model is chosen, and its traces are filed.
pub const NAME: &str = "counsel";

pub struct Session {
    pub counsel: RwSignal<Counsel>,
    pub settings: RwSignal<Settings>,
    today: RwSignal<String>,
    pub draft: RwSignal<String>,
    pub asker: Asker,
    pub connections: &'static Connections,
    pub store: &'static Store,
}

impl Session {
    pub fn new(store: &'static Store, connections: &'static Connections) -> &'static Self {
        let (counsel, settings, today, draft, asker) = Default::default();
        let session: &'static Self = Box::leak(Box::new(Self {
            counsel,
            settings,
            today,
            draft,
            asker,
            connections,
            store,
        }));
        Effect::watch(move || session.readiness(), move |_, _, _| session.advance(), false);
        store.on_news(move |places| {
            if places.iter().any(|&(shelf, _)| shelf == Note::SHELF) {
                spawn_local(session.load_today());
            }
            if places.iter().any(|&(shelf, _)| shelf == Settings::SHELF) {
                spawn_local(session.load());
            }
        });
        session
    }

    pub async fn load(&'static self) {
        self.settings.set(self.store.get("").await.unwrap_or_default());
        self.turn_the_page();
        self.load_today().await;
    }

    async fn load_today(&self) {
        let notes = self.notes_of(&self.today.get_untracked()).await;
        self.counsel.write().merge(notes);
    }

    pub async fn notes_of(&self, day: &str) -> Vec<Note> {
        self.store.last(&format!("{day}/"), None, usize::MAX).await.0
    }

    /// The days before today that have a log, the latest first.
    pub async fn earlier_days(&self) -> Vec<String> {
        let places = self.store.archive(&[Note::SHELF], "").await.unwrap_or_default().0.into_keys();
        let mut days: Vec<String> =
            places.rev().filter_map(|(_, key)| Some(key.split_once('/')?.0.into())).collect();
        days.dedup();
        days.retain(|day| *day != self.today.get_untracked());
        days
    }

    /// Starts a new log after midnight, once no reply is on its way.
    pub fn turn_the_page(&self) {
        let today = clock::date(clock::fresh_id());
        if today != self.today.get_untracked() && !self.counsel.read_untracked().is_busy() {
            self.today.set(today);
            self.counsel.set(Counsel::default());
        }
    }

    pub fn readiness(&self) -> Readiness {
        self.connections.readiness(NAME)
    }

    /// The settings, within the cap of the site's owner.
    pub fn terms(&self) -> Settings {
        let (mut settings, cap) =
            (self.settings.get(), self.connections.room_terms(NAME).and_then(|terms| terms.turns));
        settings.daily_turns = settings.daily_turns.min(cap.unwrap_or(usize::MAX));
        settings
    }

    pub fn trace_key(id: Id) -> String {
        format!("{NAME}/{id}")
    }

    pub fn save_settings(&self, settings: Settings) {
        self.store.put(clock::fresh_id().to_string(), &settings);
        self.store.commit();
        self.settings.set(settings);
    }

    pub fn send(&'static self) -> Result<(), SayError> {
        self.turn_the_page();
        let note = self.counsel.write().say(
            &self.draft.read_untracked(),
            &untrack(|| self.terms()),
            clock::fresh_id(),
        )?;
        self.keep(&note);
        self.draft.set(String::new());
        self.advance();
        Ok(())
    }

    pub fn retry(&'static self) {
        self.counsel.write().want_reply(true);
        self.advance();
    }

    pub fn stop(&self) {
        self.counsel.write().want_reply(false);
        self.asker.cancel();
    }

    fn keep(&self, note: &Note) {
        self.store.put(format!("{}/{}", self.today.get_untracked(), note.id), note);
        self.store.commit();
    }

    fn advance(&'static self) {
        let Some(model) = self.connections.model(NAME) else { return };
        let next =
            self.counsel.write().next_reply(&self.settings.read_untracked(), i18n::language());
        if let Some((ticket, question)) = next {
            spawn_local(self.converse(model, ticket, question));
        }
    }

    /// Words are not shown as they stream, because they may yet be sent back for their tone.
    async fn converse(&'static self, model: Model, ticket: Ticket, mut question: NextReply) {
        let outcome = self.asker.ask(model, &mut question, |_, _| {}).await;
        let settled = self.counsel.write().settle(ticket, question, &outcome, clock::fresh_id());
        if let Ok(Some(note)) = settled {
            self.store.put(Self::trace_key(note.id), &outcome.trace);
            self.keep(&note);
        }
        self.advance();
    }
}
