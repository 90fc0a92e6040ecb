//! `#/chat`.

mod cast;
mod entry;
mod session;
mod words;

use leptos::{prelude::*, task::spawn_local};
use madang_rooms::chat::{Bot, Content};

use cast::CastEditor;
use entry::EntryView;
pub use session::Session;

use crate::{
    connection::{ModelButton, Offer, Readiness},
    pages::asking::Awaiting,
    ui::{self, Button, Composer, Icon, Note, Scroll, Speaker, Transcript},
};

#[component]
pub fn ChatPage(session: &'static Session) -> impl IntoView {
    session.follow_language();
    let scroll = Scroll::new();
    let ids = Memo::new(move |_| {
        session.chat.read().entries().iter().map(|entry| entry.id).collect::<Vec<_>>()
    });
    let is_offline = Memo::new(move |_| session.readiness() == Readiness::NoModel);
    let busy = Memo::new(move |_| {
        let chat = session.chat.read();
        chat.streaming().is_some() || chat.wants_reply() && !is_offline.get()
    });
    let load_older = move || {
        scroll.keep_place();
        spawn_local(session.load_older());
    };
    let send = Callback::new(move |()| {
        scroll.follow();
        session.send()
    });
    view! {
        <div class="chat">
            <Header session />
            <Transcript scroll busy>
                <Show when=move || session.has_older.get()>
                    <Button label=words::earlier() class="quiet earlier" on_press=load_older />
                </Show>
                <Show when=move || ids.read().is_empty()><Welcome session /></Show>
                <For each=move || ids.get() key=|&id| id let:id><EntryView session id /></For>
                <Show when=move || is_offline.get() fallback=move || view! { <Pending session busy /> }><Offer connections=session.connections /></Show>
            </Transcript>
            <Composer draft=session.draft placeholder=words::placeholder() busy on_send=send on_stop=move || session.stop() />
        </div>
    }
}

#[component]
fn Header(session: &'static Session) -> impl IntoView {
    let room = Memo::new(move |_| session.chat.read().room().clone());
    let names = move || {
        room.read().bots().iter().map(|bot| bot.name.as_str()).collect::<Vec<_>>().join(", ")
    };
    let spent = move || session.meter.total().map(|total| ui::words::tokens(total) + " · ");
    let is_editing = RwSignal::new(false);
    view! {
        <header>
            <div class="faces">{move || room.read().bots().iter().take(3).map(|bot| Speaker::of(bot).face()).collect_view()}</div>
            <div class="heading"><h2>{move || room.read().title().to_owned()}</h2><small>{spent}{names}</small></div>
            <ModelButton connections=session.connections user=Signal::derive(move || room.read().id().to_string()) />
            <Button label=words::edit_bots() icon=Icon::PEOPLE class="quiet round" on_press=move || is_editing.set(true) />
        </header>
        <Show when=move || is_editing.get()><CastEditor session on_close=move || is_editing.set(false) /></Show>
    }
}

#[component]
fn Welcome(session: &'static Session) -> impl IntoView {
    let card = |bot: &Bot| view! { <li>{Speaker::of(bot).face()}<b>{bot.name.clone()}</b><small>{bot.personality.clone()}</small></li> };
    view! {
        <div class="welcome">
            <ul>{move || session.chat.read().room().bots().iter().map(card).collect_view()}</ul>
            <p class="muted">{words::say_hello()}</p>
        </div>
    }
}

/// What stands where the next reply will.
#[component]
fn Pending(session: &'static Session, busy: Memo<bool>) -> impl IntoView {
    let is_unanswered = Memo::new(move |_| {
        session
            .chat
            .read()
            .entries()
            .last()
            .is_some_and(|entry| matches!(entry.content, Content::User(_)))
    });
    view! {
        <Show when=move || busy.get()>
            <Awaiting asker=session.asker connections=session.connections on_cancel=move || session.stop() />
        </Show>
        <Show when=move || is_unanswered.get() && !busy.get()>
            <Note>
                <p>{words::unanswered()}</p>
                <Button label=ui::words::retry() icon=Icon::RETRY on_press=move || session.retry() />
            </Note>
        </Show>
    }
}
