//! The open room.

use leptos::{prelude::*, task::spawn_local};
use madang_rooms::{
    chat::{Bot, Chat, Chatter, Room},
    item::Item,
};

use super::{Session, entry::EntryView, header::Header, speakers::Speakers, words};
use crate::{
    connection::{Offer, Readiness},
    pages::asking::{Awaiting, Elsewhere, Unanswered},
    ui::{Button, Composer, Scroll, Speaker, Transcript, distinct},
};

#[component]
pub fn RoomView(session: Session, item: Item, on_back: Callback<()>) -> impl IntoView {
    let scroll = Scroll::new();
    let room = distinct(move || session.read().chat.room().clone());
    let ids = Memo::new(move |_| {
        session.read().chat.entries().iter().map(|entry| entry.id).collect::<Vec<_>>()
    });
    let has_older = session.part(|state| state.older().is_some());
    let is_offline = Memo::new(move |_| {
        session.shell.connections.readiness(&item.to_string()) == Readiness::NoModel
    });
    let is_busy_elsewhere = session.is_busy_elsewhere();
    let busy = Memo::new(move |_| {
        let chat = &session.read().chat;
        chat.streaming().is_some() || chat.wants_reply() && !is_offline.get()
    });
    let is_unanswered = move || {
        let has_last_word =
            session.read().chat.entries().last().is_some_and(|entry| entry.user_text().is_some());
        has_last_word && !busy.get() && !is_offline.get() && !is_busy_elsewhere.get()
    };
    let load_older = move || {
        scroll.keep_place();
        let older = session.driver().room().older();
        spawn_local(session.driver().load(older.into_iter().collect()));
    };
    let draft = session.draft(item, "message", String::new()).value;
    // The bots stop talking among themselves as soon as the user has something to say.
    let hush = move |text: &String, _: Option<&String>, _| {
        let chatter = session.driver().room().chat.chatter();
        if !text.is_empty() && chatter != Chatter::Off {
            session.act(Chat::hush);
        }
    };
    Effect::watch(move || draft.get(), hush, false);
    let send = Callback::new(move |()| {
        scroll.follow();
        session.driver().change_and_yield(|state, context| {
            state.chat.say(&draft.read_untracked(), context.fresh_id())
        })?;
        draft.set(String::new());
        Ok(())
    });
    view! {
        <div class="chat">
            <Header session item room on_back />
            <Transcript scroll busy>
                <Show when=move || has_older.get()>
                    <Button label=words::earlier() class="quiet earlier" on_press=load_older />
                </Show>
                <Show when=move || ids.read().is_empty()>
                    <Welcome room />
                </Show>
                <For each=move || ids.get() key=|&id| id let:id>
                    <EntryView session item room id />
                </For>
                <Show when=move || busy.get()>
                    <Awaiting
                        waiting_until=session.waiting_until()
                        connections=session.shell.connections
                        on_cancel=move || session.stop()
                    />
                </Show>
                <Show when=move || is_busy_elsewhere.get() && !busy.get()>
                    <Elsewhere />
                </Show>
                <Show when=is_unanswered>
                    <Unanswered on_retry=move || session.act(Chat::ask_for_reply) />
                </Show>
                <Show when=move || is_offline.get()>
                    <Offer connections=session.shell.connections />
                </Show>
            </Transcript>
            <Speakers session room />
            <Composer
                draft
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
