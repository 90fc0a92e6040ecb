//! `#/play`: omok against a friend elsewhere, through a server or by links.

mod by_links;
mod connection;
mod desk;
mod fresh;
mod kept;
mod lobby;
mod online;
mod words;

use leptos::prelude::*;
use madang_play::{GameId, Letter};
use wasm_split_helpers::wasm_split;

use kept::{Engagement, Kept};

use super::omok;
use crate::{
    i18n::pick,
    pages::screen::{Screen, Shell, Starting, start},
    platform::local::remembered,
    route::{self, Route},
    ui::Icon,
};

pub const SCREEN: Screen = Screen {
    title: || pick("친구와 두기", "Play a friend", "友だちと対局"),
    icon: Icon::PEOPLE,
    open: |shell| Box::pin(open(shell)),
};

/// What lasts from one game to the next.
#[derive(Clone, Copy)]
struct Session {
    shell: Shell,
    name: RwSignal<String>,
    form: RwSignal<lobby::Form>,
    is_muted: RwSignal<bool>,
}

#[wasm_split(learning, fallible)]
fn open(shell: Shell) -> Starting {
    let name = remembered("player-name");
    let form = remembered("friend-form");
    let session = async move {
        Session { shell, name, form, is_muted: omok::Session::shared(shell).await.is_muted }
    };
    start(session, |session| view! { <PlayPage session /> })
}

fn address(game: GameId) -> String {
    format!("{}?game={game}", Route::Play.href())
}

fn visit(game: GameId) {
    _ = location().set_hash(&address(game));
}

#[component]
fn PlayPage(session: Session) -> impl IntoView {
    move || {
        session.shell.hash.track();
        let hash = location().hash().unwrap_or_default();
        (Route::of_hash(&hash) == Route::Play).then(|| untrack(|| draw(session, &hash)))
    }
}

fn draw(session: Session, hash: &str) -> AnyView {
    let lobby = |complaint: Option<String>| view! { <lobby::Lobby session complaint /> }.into_any();
    // A sentence's own punctuation often sticks to a link.
    let named =
        route::parameter(hash.trim_end_matches(|c: char| !c.is_ascii_alphanumeric()), "game");
    match (Letter::read(route::query(hash)), named.map(|id| id.parse())) {
        (Some(Ok(letter)), _) => by_links::open_letter(session, letter),
        (Some(Err(damage)), _) => lobby(Some(words::damage(damage))),
        (None, Some(Ok(game))) => match Kept::load(game).map(|kept| kept.engagement) {
            Some(Engagement::ByLinks(known)) => by_links::draw(session, *known, None),
            Some(Engagement::Online(client)) => online::draw(session, game, Some(*client)),
            None => online::draw(session, game, None),
        },
        (None, Some(Err(_))) => lobby(Some(words::cut_off().into())),
        (None, None) => lobby(None),
    }
}
