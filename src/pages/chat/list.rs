//! The list of rooms.

use std::time::Duration;

use leptos::{prelude::*, task::spawn_local};
use madang_rooms::chat::{Chat, Room};

use super::{Lobby, lobby::Listing, transfer, words};
use crate::{
    i18n,
    platform::{
        clock,
        task::{Task, throttled},
    },
    ui::{self, Button, Dialog, FileButton, Icon, Speaker, alert},
};

const REFRESH_PERIOD: Duration = Duration::from_millis(250);

/// `on_enter` tells a narrow screen to show the room instead.
#[component]
pub fn RoomList(lobby: &'static Lobby, on_enter: Callback<()>) -> impl IntoView {
    let (query, listings, task) =
        (RwSignal::new(String::new()), RwSignal::new(None), StoredValue::new(None));
    let refresh = move |query: String| {
        task.try_set_value(Some(Task::spawn(async move {
            listings.set(Some(lobby.list(&query).await));
        })));
    };
    let refresh = throttled(REFRESH_PERIOD, refresh);
    Effect::new(move || {
        lobby.open.track();
        // A search reads every message, so it is not repeated for each word of a reply.
        if query.read().is_empty() {
            lobby.store.track();
        }
        refresh(query.get());
    });
    let (is_creating, error) = (RwSignal::new(false), RwSignal::new(None));
    let import = Callback::new(move |file| {
        spawn_local(async move {
            let result = transfer::import(lobby, file).await;
            if result.is_ok() {
                on_enter.try_run(());
            }
            error.try_set(result.err());
        });
    });
    let is_empty = move || listings.read().as_ref().is_some_and(Vec::is_empty);
    view! {
        <nav class="rooms" aria-label=words::rooms()>
            <header>
                <input
                    type="search"
                    aria-label=words::search()
                    placeholder=words::search()
                    bind:value=query
                />
                <Button
                    label=words::new_room()
                    icon=Icon::PLUS
                    class="primary round"
                    on_press=move || is_creating.set(true)
                />
            </header>
            <ul>
                <For
                    each=move || listings.get().unwrap_or_default()
                    key=|listing| (
                        listing.room.id(),
                        listing.dated,
                        listing.text.clone(),
                        listing.room.title.clone(),
                    )
                    children=move |listing| row(lobby, listing, on_enter)
                />
                <Show when=is_empty>
                    <li class="aside">{words::nothing_found()}</li>
                </Show>
            </ul>
            {move || error.get().map(|error| alert(words::import_error(&error)))}
            <footer>
                <FileButton label=words::import() accept=".json,.png" on_pick=import />
                <Button
                    label=words::export_everything()
                    on_press=move || spawn_local(transfer::export_everything(lobby))
                />
            </footer>
        </nav>
        <Show when=move || is_creating.get()>
            <NewRoom lobby on_enter on_close=move || is_creating.set(false) />
        </Show>
    }
}

fn row(
    lobby: &'static Lobby,
    Listing { room, dated, text }: Listing,
    on_enter: Callback<()>,
) -> impl IntoView {
    let (id, title, face) =
        (room.id(), room.title.clone(), room.bots.first().map(|bot| Speaker::of(bot).face()));
    let enter = move |_| {
        let room = room.clone();
        spawn_local(async move {
            lobby.enter(room).await;
            on_enter.try_run(());
        });
    };
    view! {
        <li>
            <button
                aria-current=move || lobby.open.get().filter(|open| open.id == id).map(|_| "true")
                on:click=enter
            >
                {face}
                <b>{title}</b>
                <time>{clock::stamp(dated)}</time>
                <small>{text}</small>
            </button>
        </li>
    }
}

#[component]
fn NewRoom(
    lobby: &'static Lobby,
    on_enter: Callback<()>,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    let option = move |room: Room| {
        let faces = room.bots.iter().map(|bot| Speaker::of(bot).face()).collect_view();
        let (title, names) = (room.title.clone(), words::names(&room));
        let create = move |_| {
            lobby.create(Chat::new(room.clone()));
            on_enter.run(());
            on_close.run(());
        };
        view! {
            <button class="button cast" on:click=create>
                <span class="faces">{faces}</span>
                <b>{title}</b>
                <small>{names}</small>
            </button>
        }
    };
    view! {
        <Dialog title=words::new_room() on_close>
            <div class="stack">
                {Room::starters(clock::fresh_id(), i18n::language()).map(option)}
            </div>
            <p class="muted explanation">{words::starters_meaning()}</p>
        </Dialog>
    }
}

#[component]
pub fn Trash(lobby: &'static Lobby) -> impl IntoView {
    let undo = move || {
        let archive = lobby.trash.write().take();
        spawn_local(lobby.restore(archive.unwrap_or_default()));
    };
    view! {
        <Show when=move || lobby.trash.read().is_some()>
            <ui::Note>
                <p>{words::room_deleted()}</p>
                <Button label=words::undo() icon=Icon::UNDO on_press=undo />
                <Button
                    label=ui::words::close()
                    icon=Icon::CLOSE
                    class="quiet round"
                    on_press=move || lobby.trash.set(None)
                />
            </ui::Note>
        </Show>
    }
}
