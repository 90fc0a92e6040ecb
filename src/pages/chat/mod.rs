//! `#/chat`.

mod cast;
mod entry;
mod session;
mod words;

use leptos::{prelude::*, task::spawn_local};
use madang_rooms::{
    Id,
    chat::{Bot, Content, MAX_MESSAGE_CHARS},
};

use cast::CastEditor;
use entry::{EntryView, speaker};
pub use session::Session;

use crate::{
    connection::{Loading, ModelButton, Offer, Readiness},
    ui::{
        self, Alert, Button, Composer, Countdown, Dialog, Icon, Note, Scroll, TraceView,
        Transcript, Typing,
    },
};

#[component]
pub fn ChatPage(session: &'static Session) -> impl IntoView {
    session.follow_language();
    let scroll = Scroll::new();
    let inspected = RwSignal::new(None);
    let on_details = Callback::new(move |id| inspected.set(Some(id)));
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
    let send = move || {
        session.send();
        scroll.follow();
    };
    view! {
        <div class="chat">
            <Header session />
            <Transcript scroll busy>
                <Show when=move || session.has_older.get()>
                    <Button label=words::earlier() class="quiet earlier" on_press=load_older />
                </Show>
                <Show when=move || ids.read().is_empty()><Welcome session /></Show>
                <For each=move || ids.get() key=|&id| id let:id><EntryView session id on_details /></For>
                <Show when=move || is_offline.get() fallback=move || view! { <Pending session busy /> }><Offer connections=session.connections /></Show>
            </Transcript>
            <Show when=move || session.is_too_long.get()>
                <Alert><p>{words::too_long(MAX_MESSAGE_CHARS)}</p></Alert>
            </Show>
            <Composer draft=session.draft placeholder=words::placeholder() busy on_send=send on_stop=move || session.stop() />
        </div>
        {move || inspected.get().map(|id| view! { <Details session id on_close=move || inspected.set(None) /> })}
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
            <div class="faces">{move || room.read().bots().iter().take(3).map(|bot| speaker(bot).face()).collect_view()}</div>
            <div class="heading"><h2>{move || room.read().title().to_owned()}</h2><small>{spent}{names}</small></div>
            <ModelButton connections=session.connections user=Signal::derive(move || room.read().id().to_string()) />
            <Button label=words::edit_bots() icon=Icon::PEOPLE class="quiet round" on_press=move || is_editing.set(true) />
        </header>
        <Show when=move || is_editing.get()><CastEditor session on_close=move || is_editing.set(false) /></Show>
    }
}

#[component]
fn Welcome(session: &'static Session) -> impl IntoView {
    let card = |bot: &Bot| view! { <li>{speaker(bot).face()}<b>{bot.name.clone()}</b><small>{bot.personality.clone()}</small></li> };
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
    let waiting_until = Memo::new(move |_| session.waiting_until.get());
    move || {
        match waiting_until.get() {
        Some(until) => view! {
            <Note><Countdown until /><Button label=ui::words::cancel() on_press=move || session.stop() /></Note>
        }
        .into_any(),
        None if busy.get() => view! { <Loading connections=session.connections /><Typing /> }.into_any(),
        None if is_unanswered.get() => view! {
            <Note>
                <p>{words::unanswered()}</p>
                <Button label=ui::words::retry() icon=Icon::RETRY on_press=move || session.retry() />
            </Note>
        }
        .into_any(),
        None => ().into_any(),
    }
    }
}

#[component]
fn Details(
    session: &'static Session,
    id: Id,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    let trace = LocalResource::new(move || session.trace(id));
    let content = move || {
        Some(match trace.get()? {
            Some(trace) => view! { <TraceView trace /> }.into_any(),
            None => view! { <p class="muted">{words::no_trace()}</p> }.into_any(),
        })
    };
    view! { <Dialog title=ui::words::details() on_close>{content}</Dialog> }
}
