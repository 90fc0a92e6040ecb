//! `#/omok`.

mod challenge;
mod company;
mod dialogs;
mod entrance;
mod ladder;
pub(super) mod link;
mod new_game;
pub(super) mod notices;
mod panel;
pub(super) mod picture;
mod saved;
mod session;
pub(super) mod share;
mod size_choice;
mod status;
mod tabs;
mod talk;
pub(super) mod tournament;
pub(super) mod words;

use leptos::prelude::*;

use challenge::Challenge;
use dialogs::{Dialogs, Sheet};
pub use entrance::{ENTRANCE, omok_games};
use panel::{Alerts, Moves, Players, Tools};
pub use session::Session;
pub use size_choice::SizeChoice;
use status::Status;
pub use tabs::Tabs;
use talk::TableTalk;

use crate::{
    pages::library,
    platform::{sound, worker},
    route::Route,
    ui::{Button, Icon, board::Board},
};

#[component]
fn OmokPage(session: &'static Session) -> impl IntoView {
    worker::warm_up(worker::ENGINE);
    let setup = Memo::new(move |_| session.table.read().setup());
    let size = Memo::new(move |_| setup.get().size);
    let picture = Memo::new(move |_| {
        picture::of(&session.table.read(), session.cues.get(), session.shows_numbers.get())
    });
    let on_pick = Callback::new(move |pick| session.pick(pick));
    let stones =
        Memo::new(move |_| session.table.with(|table| (table.id(), table.game().moves().len())));
    sound::follow_stones(stones, session.is_muted);
    let terms = move || words::terms(session.table.read().game());
    let has_talk = Memo::new(move |_| session.readiness().is_some());
    let open = RwSignal::new(None);
    view! {
        <div class="table omok" class:talking=has_talk>
            <div class="stage">{move || view! { <Board size=size.get() picture on_pick /> }}</div>
            <div class="panel">
                <Tabs current=Route::OMOK />
                <header>
                    <p title=move || words::rule_meaning(setup.get().rule)>{terms}</p>
                    <Button
                        label=words::company()
                        icon=Icon::PEOPLE
                        class="quiet captioned"
                        on_press=move || open.set(Some(Sheet::Company))
                    />
                    <Button
                        label=words::new_game()
                        on_press=move || open.set(Some(Sheet::NewGame))
                    />
                    <Button
                        label=library::saved_games()
                        icon=Icon::HISTORY
                        class="quiet captioned"
                        on_press=move || open.set(Some(Sheet::SavedGames))
                    />
                </header>
                <Players session />
                <div class="front">
                    <Status session open />
                    <Show when=move || session.table.read().negotiation().is_some()>
                        <tournament::Negotiation session />
                    </Show>
                    <Alerts session />
                    <Show when=move || has_talk.get()>
                        <TableTalk session />
                    </Show>
                </div>
                <Tools session />
                {session.live.notice()}
                <Show when=move || !has_talk.get()>
                    <Moves session />
                </Show>
            </div>
        </div>
        <Challenge session />
        <Dialogs session open />
    }
}
