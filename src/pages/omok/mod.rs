//! `#/omok`.

mod company;
mod consult;
pub(super) mod link;
mod new_game;
mod panel;
pub(super) mod picture;
mod session;
mod talk;
pub(super) mod words;

use leptos::prelude::*;

use company::Invitation;
use new_game::NewGame;
use panel::{Moves, Players, Problems, Status, Tools};
pub use session::Session;
use talk::TableTalk;

use crate::{
    pages::words::title,
    platform::{clock, worker},
    route::{self, Route},
    ui::{Button, Icon, board::Board},
};

#[component]
pub fn OmokPage(session: &'static Session, hash: RwSignal<String>) -> impl IntoView {
    worker::warm_up(worker::ENGINE);
    session.advance();
    let follow_link = move |hash: &str| {
        if let Some(opponent) = link::opponent(hash) {
            session.change(|table| table.face(opponent, clock::fresh_id()));
        }
    };
    follow_link(&location().hash().unwrap_or_default());
    Effect::watch(move || hash.get(), move |hash, _, _| follow_link(hash), false);
    let setup = Memo::new(move |_| session.table.read().setup());
    Effect::watch(move || setup.get(), |&setup, _, _| route::describe(&link::of(setup)), false);
    let size = Memo::new(move |_| setup.get().size);
    let picture = Memo::new(move |_| {
        picture::of(&session.table.read(), session.cues.get(), session.shows_numbers.get())
    });
    let on_pick = Callback::new(move |pick| session.pick(pick));
    let (is_choosing, is_inviting) = (RwSignal::new(false), RwSignal::new(false));
    view! {
        <div class="table">
            <div class="stage">{move || view! { <Board size=size.get() picture on_pick /> }}</div>
            <div class="panel">
                <header>
                    <p title=move || words::rule_meaning(
                        setup.get().rule,
                    )>{move || setup.with(|it| words::game(it.rule, it.size))}</p>
                    <a class="button quiet" href=Route::Study.href()>
                        {title(Route::Study)}
                    </a>
                    <Button
                        label=words::company()
                        icon=Icon::PEOPLE
                        class="quiet round"
                        on_press=move || is_inviting.set(true)
                    />
                    <Button label=words::new_game() on_press=move || is_choosing.set(true) />
                </header>
                <Players session />
                <Status session />
                <Tools session />
                <Problems session />
                <Show
                    when=move || session.readiness().is_some()
                    fallback=move || view! { <Moves session /> }
                >
                    <TableTalk session />
                </Show>
            </div>
        </div>
        <Show when=move || is_inviting.get()>
            <Invitation session on_close=move || is_inviting.set(false) />
        </Show>
        <Show when=move || is_choosing.get()>
            <NewGame session on_close=move || is_choosing.set(false) />
        </Show>
    }
}
