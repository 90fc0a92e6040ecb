//! `#/chat`.

mod actions;
mod aloud;
mod bot_fields;
mod characters;
mod editor;
mod entrance;
mod entry;
mod facts;
mod header;
mod importing;
mod list;
mod lore;
mod message;
mod new_room;
mod next_request;
mod page;
mod room;
mod session;
mod speakers;
mod summary;
mod transfer;
mod words;

use leptos::prelude::*;
use madang_catalog::{ItemKind, RoomKind};
use madang_rooms::{
    chat::{Chat, Room},
    item::Item,
};

pub use entrance::{ENTRANCE, characters, chat_rooms};
use list::RoomList;
use page::{Page, Sheet};
use room::RoomView;
use session::Session;

use super::library::Deletions;

#[component]
fn ChatPage(session: Session) -> impl IntoView {
    // A starter room that nobody has used follows the page's language.
    session.change(|state, context| {
        if !state.chat.is_used() {
            *state = Chat::new(Room::starter(state.chat.room().id(), context.language())).into();
        }
    });
    let page = Page::new(session);
    let open = session.item();
    let reopen = move |item: Item| {
        if item.kind() == ItemKind::ChatRoom {
            session.open(item);
        }
    };
    let dialog = move || {
        Some(match page.sheet.get()? {
            Sheet::NewRoom => view! { <new_room::NewRoom page /> }.into_any(),
            Sheet::Characters => view! { <characters::Characters page /> }.into_any(),
            Sheet::Character(item) => {
                view! { <characters::CharacterEditor page item /> }.into_any()
            }
            Sheet::Naming(arrival) => view! { <importing::Naming page arrival /> }.into_any(),
            _ => return None,
        })
    };
    view! {
        <div class="lobby" class:listing=move || page.shows_list()>
            <div class="news">
                {session.notice()}
                <Deletions shell=session.shell room=RoomKind::Chat on_restore=reopen />
                <Show when=move || page.sheet.read().is_none()>
                    <importing::ImportNews page />
                </Show>
            </div>
            <RoomList page />
            <For each=move || open.get() key=|&item| item let:item>
                <RoomView page item />
            </For>
        </div>
        {dialog}
    }
}
