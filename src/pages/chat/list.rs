//! The list of rooms.

use leptos::{prelude::*, task::spawn_local};
use madang_rooms::{
    chat::{Chat, Listing, Room, State},
    protocol::RoomState,
};

use super::{Session, transfer, words};
use crate::{
    i18n,
    pages::{
        library::{ItemList, Label, Labelled, Line, Source},
        settings::backup,
    },
    platform::clock,
    ui::{Button, Dialog, FileButton, Icon, Speaker, alert},
};

impl Labelled for Listing {
    fn label(&self) -> Label {
        let room = &self.room;
        Label {
            title: room.title.clone(),
            detail: words::names(room),
            face: room.bots.first().map(Speaker::of),
        }
    }
}

fn unused_starter(state: &State) -> Option<Line> {
    if state.chat.is_used() {
        return None;
    }
    let room = state.chat.room();
    Some(Line {
        item: state.item()?,
        label: Listing::from(room.clone()).label(),
        when: room.id(),
        excerpt: String::new(),
    })
}

/// `on_enter` tells a narrow screen to show the room instead.
#[component]
pub fn RoomList(session: Session, on_enter: Callback<()>) -> impl IntoView {
    let is_creating = RwSignal::new(false);
    let error = RwSignal::new(None);
    let import = Callback::new(move |file| {
        spawn_local(async move {
            let result = transfer::import(session, file).await;
            if result.is_ok() {
                on_enter.try_run(());
            }
            error.try_set(result.err());
        });
    });
    let enter = move |item| {
        spawn_local(async move {
            session.driver().open(item).await;
            on_enter.try_run(());
        });
    };
    view! {
        <nav class="rooms" aria-label=words::rooms()>
            <ItemList
                shell=session.shell
                sources=vec![Source::of::<Listing>()]
                empty=words::no_rooms()
                search_label=words::search()
                current=session.item()
                unstored=session.part(unused_starter)
                on_open=enter
            >
                <Button
                    label=words::new_room()
                    icon=Icon::PLUS
                    class="primary round"
                    on_press=move || is_creating.set(true)
                />
            </ItemList>
            {move || error.get().map(|error| alert(words::import_error(&error)))}
            <footer>
                <FileButton label=words::import() accept=".json,.png" on_pick=import />
                <Button
                    label=words::export_everything()
                    on_press=move || spawn_local(backup::download(session.shell, None))
                />
            </footer>
        </nav>
        <Show when=move || is_creating.get()>
            <NewRoom session on_enter on_close=move || is_creating.set(false) />
        </Show>
    }
}

#[component]
fn NewRoom(
    session: Session,
    on_enter: Callback<()>,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    let option = move |room: Room| {
        let faces = room.bots.iter().map(|bot| Speaker::of(bot).face()).collect_view();
        let title = room.title.clone();
        let names = words::names(&room);
        let create = move |_| {
            session.create(Chat::new(room.clone()));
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
