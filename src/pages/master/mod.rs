//! `#/master`.

mod aim;
mod board;
mod games;
mod hall;
mod intro;
mod log;
mod module;
mod panel;
mod request;
mod session;
mod shelves;
mod verdicts;
mod words;

use leptos::prelude::*;

pub use session::Session;

#[component]
pub fn MasterPage(session: &'static Session) -> impl IntoView {
    let open = Memo::new(move |_| session.is_open.get().then(|| session.game.read().id()));
    move || match open.get() {
        None => view! { <hall::Hall session /> }.into_any(),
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
