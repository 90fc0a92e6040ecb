//! All the chat rooms: which one is open, and making, finding and deleting them.

use std::collections::HashMap;

use leptos::{ev, prelude::*, task::spawn_local};
use madang_rooms::{
    Id,
    chat::{Chat, Entry, Room, Summary},
};

use super::Session;
use crate::{
    connection::Connections,
    i18n,
    platform::{
        clock, local,
        store::{Archive, Place, Record, Store},
    },
};

/// A round that failed shows no message, so the one before it is looked at too.
const ENTRIES_PREVIEWED: usize = 2;

/// A room in the list, with its last message or the one that a search found.
#[derive(Clone, PartialEq, Eq)]
pub struct Listing {
    pub room: Room,
    pub dated: Id,
    pub text: String,
}

pub struct Lobby {
    pub open: RwSignal<Option<&'static Session>>,
    /// The room that was just deleted.
    pub trash: RwSignal<Option<Archive>>,
    pub store: &'static Store,
    connections: &'static Connections,
    /// A reply goes on, and a draft waits, while another room is open.
    sessions: StoredValue<HashMap<Id, &'static Session>>,
    last_opened: RwSignal<Option<Id>>,
    owner: Owner,
}

impl Lobby {
    pub fn new(store: &'static Store, connections: &'static Connections) -> &'static Self {
        let (open, trash, sessions) = Default::default();
        let (last_opened, owner) = (local::remembered("room"), Owner::new());
        let lobby: &'static Self = Box::leak(Box::new(Self {
            open,
            trash,
            store,
            connections,
            sessions,
            last_opened,
            owner,
        }));
        store.on_news(move |places| spawn_local(lobby.absorb(places)));
        window_event_listener(ev::visibilitychange, move |_| {
            if document().hidden() {
                lobby.sessions.get_value().into_values().for_each(Session::hush);
            }
        });
        lobby
    }

    /// Opens the room that was open last, or else the newest, or else a starter.
    pub async fn load(&'static self) {
        let wanted = self.last_opened.get_untracked().map(|id| id.to_string()).unwrap_or_default();
        let room = match self.store.get(&wanted).await {
            Some(room) => Some(room),
            None => self.store.get("").await,
        };
        match room {
            Some(room) => self.enter(room).await,
            None => self
                .show(self.session(Chat::new(Room::starter(clock::fresh_id(), i18n::language())))),
        }
    }

    pub async fn enter(&'static self, room: Room) {
        let known = self.sessions.read_value().get(&room.id()).copied();
        if let Some(session) = known {
            return self.show(session);
        }
        // Another tab may have changed it since it was listed.
        let room = self.store.get(&room.id().to_string()).await.unwrap_or(room);
        let session = self.session(Chat::resume(room, Summary::default(), Vec::new()));
        session.load().await;
        self.show(session);
    }

    pub fn create(&'static self, chat: Chat) {
        let session = self.session(chat);
        session.change(Chat::keep);
        self.show(session);
    }

    /// A starter room that nobody has used follows the page's language.
    pub fn follow_language(&self) {
        if let Some(session) =
            self.open.get_untracked().filter(|open| !open.chat.read_untracked().is_used())
        {
            session.chat.set(Chat::new(Room::starter(session.id, i18n::language())));
        }
    }

    /// The rooms that hold these words, or all of them, the latest first.
    pub async fn list(&self, query: &str) -> Vec<Listing> {
        let query = query.trim().to_lowercase();
        let holds = |text: &str| text.to_lowercase().contains(&query);
        let (mut rooms, _) = self.store.last::<Room>("", None, usize::MAX).await;
        let open = self.open.get_untracked().map(|open| open.chat.read_untracked().room().clone());
        rooms.extend(open.filter(|open| rooms.iter().all(|room| room.id() != open.id())));
        let mut listings = Vec::new();
        for room in rooms {
            let (prefix, is_named) = (
                format!("{}/", room.id()),
                holds(&room.title) || room.bots.iter().any(|bot| holds(&bot.name)),
            );
            let entries: Vec<Entry> = if is_named {
                self.store.last(&prefix, None, ENTRIES_PREVIEWED).await.0
            } else {
                self.store.archive(&[Entry::SHELF], &prefix).await.unwrap_or_default().all()
            };
            let found = entries.iter().rev().find_map(|entry| {
                Some((entry.id, entry.texts().rfind(|text| is_named || holds(text))?))
            });
            if let Some((dated, text)) = found.or(is_named.then(|| (room.id(), ""))) {
                listings.push(Listing { dated, text: text.chars().take(200).collect(), room });
            }
        }
        listings.sort_by_key(|listing| std::cmp::Reverse(listing.dated));
        listings
    }

    pub async fn duplicate(&'static self, session: &'static Session, title: String) {
        let Some(archive) = self.records_of(session).await else { return };
        let mut copy = session.chat.read_untracked().room().copy_as(clock::fresh_id());
        copy.title = title;
        self.restore(archive.refiled(&copy)).await;
    }

    pub async fn delete(&'static self, session: &'static Session) {
        session.stop();
        let Some(archive) = self.records_of(session).await else { return };
        self.store.remove(archive.0.keys().cloned());
        self.store.commit();
        self.trash.set(Some(archive));
        self.forget(session).await;
    }

    /// Stores the records, and opens the last room among them.
    pub async fn restore(&'static self, archive: Archive) {
        let room = archive.all::<Room>().pop();
        self.store.put_all(archive);
        self.store.commit();
        if let Some(room) = room {
            self.enter(room).await;
        }
    }

    pub async fn records_of(&self, session: &'static Session) -> Option<Archive> {
        session.change(Chat::keep);
        self.store.everything(&session.id.to_string()).await
    }

    async fn forget(&'static self, session: &'static Session) {
        session.close();
        self.sessions.write_value().remove(&session.id);
        if self.open.get_untracked().is_some_and(|open| open.id == session.id) {
            self.load().await;
        }
    }

    async fn absorb(&'static self, places: Vec<Place>) {
        for session in self.sessions.get_value().into_values() {
            let id = session.id.to_string();
            if places.contains(&(Room::SHELF, id.clone()))
                && self.store.get::<Room>(&id).await.is_none()
            {
                self.forget(session).await;
                continue;
            }
            for place in places.iter().filter(|(_, key)| key.starts_with(&id)) {
                session.absorb(place.clone()).await;
            }
        }
    }

    fn session(&self, chat: Chat) -> &'static Session {
        let session = self.owner.with(|| Session::new(chat, self.store, self.connections));
        self.sessions.write_value().insert(session.id, session);
        session
    }

    fn show(&self, session: &'static Session) {
        self.last_opened.set(Some(session.id));
        self.open.set(Some(session));
    }
}
