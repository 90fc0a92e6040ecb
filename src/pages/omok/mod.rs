//! `#/omok`.

mod new_game;
mod panel;
mod picture;
mod session;
mod words;

use leptos::prelude::*;

use new_game::NewGame;
use panel::{Moves, Players, Problems, Status, Tools};
pub use session::Session;

use crate::{
    platform::worker,
    ui::{Button, Icon, board::Board},
};

#[component]
pub fn OmokPage(session: &'static Session) -> impl IntoView {
    worker::warm_up();
    session.think();
    let setup = Memo::new(move |_| session.table.read().setup());
    let size = Memo::new(move |_| setup.get().size);
    let picture = Memo::new(move |_| {
        picture::of(&session.table.read(), session.cues.get(), session.shows_numbers.get())
    });
    let on_pick = Callback::new(move |pick| session.pick(pick));
    let is_choosing = RwSignal::new(false);
    let rule = move || format!("{} · {1}×{1}", words::rule(setup.get().rule), size.get().lines());
    view! {
        <div class="table">
            <div class="stage">{move || view! { <Board size=size.get() picture on_pick /> }}</div>
            <div class="panel">
                <header>
                    <p title=move || words::rule_meaning(setup.get().rule)>{rule}</p>
                    <Button label=words::new_game() icon=Icon::PLUS on_press=move || is_choosing.set(true) />
                </header>
                <Players session />
                <Status session />
                <Tools session />
                <Problems session />
                <Moves session />
            </div>
        </div>
        <Show when=move || is_choosing.get()>
            <NewGame session on_close=move || is_choosing.set(false) />
        </Show>
    }
}
