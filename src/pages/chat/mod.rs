//! `#/chat`.

mod editor;
mod entry;
mod floor;
mod header;
mod list;
mod lobby;
mod message;
mod room;
mod session;
mod transfer;
mod words;

use leptos::prelude::*;

use list::RoomList;
pub use lobby::Lobby;
use room::RoomView;
use session::Session;

#[component]
pub fn ChatPage(lobby: &'static Lobby) -> impl IntoView {
    lobby.follow_language();
    // A narrow screen shows either the list or the room.
    let shows_list = RwSignal::new(false);
    let [on_enter, on_back] =
        [false, true].map(|shows| Callback::new(move |()| shows_list.set(shows)));
    view! {
        <div class="lobby" class:listing=shows_list>
            <RoomList lobby on_enter />
            <For
                each=move || lobby.open.get()
                key=|session| std::ptr::from_ref(*session).addr()
                let:session
            >
                <RoomView lobby session on_back />
            </For>
        </div>
    }
}
