//! `#/chat`.

mod editor;
mod entrance;
mod entry;
mod header;
mod list;
mod message;
mod room;
mod session;
mod speakers;
mod transfer;
mod words;

use leptos::prelude::*;
use madang_catalog::RoomKind;
use madang_rooms::chat::{Chat, Room};

pub use entrance::{ENTRANCE, chat_rooms};
use list::RoomList;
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
    // A narrow screen shows either the list or the room.
    let shows_list = RwSignal::new(false);
    let on_enter = Callback::new(move |()| shows_list.set(false));
    let on_back = Callback::new(move |()| shows_list.set(true));
    let open = session.item();
    view! {
        <div class="lobby" class:listing=shows_list>
            <div class="news">
                {session.notice()}
                <Deletions
                    shell=session.shell
                    room=RoomKind::Chat
                    on_restore=move |item| session.open(item)
                />
            </div>
            <RoomList session on_enter />
            <For each=move || open.get() key=|&item| item let:item>
                <RoomView session item on_back />
            </For>
        </div>
    }
}
