//! What the views of the chat page share, and that is stored nowhere.

use std::sync::Arc;

use leptos::prelude::*;
use madang_catalog::RoomKind;
use madang_rooms::{
    Id,
    chat::{BotId, Chat},
    item::Item,
};

use super::{
    Session,
    importing::{Arrival, News},
};
use crate::route::{self, Route};

const ROUTE: Route = Route::Room(RoomKind::Chat);

/// The dialogs. One is open at a time.
#[derive(Clone)]
pub enum Sheet {
    NewRoom,
    Characters,
    Character(Item),
    /// A card needs another name.
    Naming(Arc<Arrival>),
    Menu,
    Editor,
    Summary,
    Facts,
    /// The lorebook of a bot, or else of the room.
    Lore(Option<BotId>),
    NextRequest,
}

#[derive(Clone, Copy)]
pub struct Page {
    pub session: Session,
    pub sheet: RwSignal<Option<Sheet>>,
    /// What came of the latest import.
    pub news: RwSignal<Option<News>>,
    /// The entry that a search has led to, and the words in lower case.
    pub found: RwSignal<Option<(Id, String)>>,
    pub reads_aloud: RwSignal<bool>,
}

impl Page {
    pub fn new(session: Session) -> Self {
        Self {
            session,
            sheet: RwSignal::new(None),
            news: RwSignal::new(None),
            found: RwSignal::new(None),
            reads_aloud: RwSignal::new(false),
        }
    }

    /// The page may have been left by now.
    pub fn show(self, sheet: Sheet) {
        self.sheet.try_set(Some(sheet));
    }

    pub fn close(self) {
        self.sheet.try_set(None);
    }

    /// A dialog about one room must not go on about the next.
    pub fn close_room_sheet(self) {
        use Sheet::{Editor, Facts, Lore, Menu, NextRequest, Summary};
        if let Some(Some(Menu | Editor | Summary | Facts | Lore(_) | NextRequest)) =
            self.sheet.try_get_untracked()
        {
            self.close();
        }
    }

    pub fn on_close(self) -> Callback<()> {
        Callback::new(move |()| self.close())
    }

    /// A narrow screen shows either the list or the room. The address says which, so Back works.
    pub fn shows_list(self) -> bool {
        route::parameter(&self.session.shell.hash.read(), "view")
            .is_some_and(|view| view == "rooms")
    }

    pub fn show_list() {
        _ = location().set_hash(&format!("{}?view=rooms", ROUTE.href()));
    }

    /// Shows the open room, in place of any dialog or list.
    pub fn enter(self) {
        self.close();
        if untrack(|| self.shows_list()) {
            ROUTE.visit();
        }
    }

    pub fn create(self, chat: Chat) {
        self.session.create(chat);
        self.enter();
    }
}
