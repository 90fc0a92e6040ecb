//! `#/master`.

mod aim;
mod board;
mod entrance;
mod game_picker;
mod games;
mod intro;
mod log;
mod module;
mod panel;
mod request;
mod saved;
mod session;
mod verdicts;
mod words;

use leptos::prelude::*;

pub use entrance::{ENTRANCE, board_games, rulebooks};
use session::Session;

#[component]
fn MasterPage(session: &'static Session) -> impl IntoView {
    let open = session.live.item();
    move || match open.get() {
        None => view! { <game_picker::GamePicker session /> }.into_any(),
        Some(_) => view! {
            <div class="table master">
                <div class="stage">
                    <board::Board session />
                </div>
                <panel::Panel session />
            </div>
        }
        .into_any(),
    }
}
