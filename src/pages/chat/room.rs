//! The open room.

use leptos::{prelude::*, task::spawn_local};
use madang_rooms::chat::{Bot, Chat, Room};

use super::{Lobby, Session, entry::EntryView, floor::Floor, header::Header, list::Trash, words};
use crate::{
    connection::{Offer, Readiness},
    pages::asking::{Awaiting, Unanswered},
    ui::{Button, Composer, Icon, Note, Scroll, Speaker, Transcript, distinct},
};

#[component]
pub fn RoomView(
    lobby: &'static Lobby,
    session: &'static Session,
    on_back: Callback<()>,
) -> impl IntoView {
    let scroll = Scroll::new();
    let room = distinct(move || session.chat.read().room().clone());
    let ids = Memo::new(move |_| {
        session.chat.read().entries().iter().map(|entry| entry.id).collect::<Vec<_>>()
    });
    let is_offline = Memo::new(move |_| session.readiness() == Readiness::NoModel);
    let busy = Memo::new(move |_| {
        session
            .chat
            .with(|chat| chat.streaming().is_some() || chat.wants_reply() && !is_offline.get())
    });
    let is_unanswered = move || {
        let has_last_word =
            session.chat.read().entries().last().is_some_and(|entry| entry.user_text().is_some());
        has_last_word && !busy.get() && !is_offline.get()
    };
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
            <Header lobby session room on_back />
            <Trash lobby />
            <Transcript scroll busy>
                <Show when=move || session.has_older.get()>
                    <Button label=words::earlier() class="quiet earlier" on_press=load_older />
                </Show>
                <Show when=move || ids.read().is_empty()>
                    <Welcome room />
                </Show>
                <For each=move || ids.get() key=|&id| id let:id>
                    <EntryView session room id />
                </For>
                <Show when=move || busy.get()>
                    <Awaiting
                        asker=session.asker
                        connections=session.connections
                        on_cancel=move || session.stop()
                    />
                </Show>
                <Show when=is_unanswered>
                    <Unanswered on_retry=move || session.change(Chat::ask_for_reply) />
                </Show>
                <Show when=move || is_offline.get()>
                    <Offer connections=session.connections />
                </Show>
            </Transcript>
            <Show when=move || session.chat.read().can_undelete()>
                <Note>
                    <p>{words::message_deleted()}</p>
                    <Button
                        label=words::undo()
                        icon=Icon::UNDO
                        on_press=move || session.undelete()
                    />
                </Note>
            </Show>
            <Floor session room />
            <Composer
                draft=session.draft
                placeholder=words::placeholder()
                busy
                on_send=send
                on_stop=move || session.stop()
            />
        </div>
    }
}

#[component]
fn Welcome(room: ReadSignal<Room>) -> impl IntoView {
    let card = |bot: &Bot| {
        view! {
            <li>
                {Speaker::of(bot).face()}<b>{bot.name.clone()}</b>
                <small>{bot.personality.clone()}</small>
            </li>
        }
    };
    view! {
        <div class="welcome">
            <p>{move || room.read().scene.clone()}</p>
            <ul>{move || room.read().bots.iter().map(card).collect_view()}</ul>
            <p class="muted">{words::say_hello()}</p>
        </div>
    }
}
