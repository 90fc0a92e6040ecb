//! What stands beside the board.

use leptos::prelude::*;
use madang_games::Position;
use madang_rooms::{
    chat::Trouble,
    master::{Hold, Referee, Unheard},
};

use super::{
    Session, games, intro::Intro, log::Log, module::ModuleButton, session::NAME, verdicts, words,
};
use crate::{
    connection::{ModelButton, Offer},
    pages::asking::{Awaiting, TroubleNotice},
    platform::clock,
    ui::{self, Alert, Button, Composer, Icon, Note},
};

#[component]
pub fn Panel(session: &'static Session) -> impl IntoView {
    let game = session.game;
    let is_started = Memo::new(move |_| game.read().is_started());
    view! {
        <div class="panel">
            <div class="masthead">
                <Button
                    label=words::all_games()
                    icon=Icon::LEFT
                    class="quiet round"
                    on_press=move || session.leave()
                />
                <div>
                    <h2>{move || games::about(&game.read()).name}</h2>
                    <small data-referee="">
                        {move || words::refereed_by(
                            games::referee(&game.read(), game.read().referee()),
                        )}
                    </small>
                </div>
                <ModelButton connections=session.connections user=NAME.to_owned() />
                <ModuleButton session />
            </div>
            <Show when=move || is_started.get() fallback=move || view! { <Intro session /> }>
                <Play session />
            </Show>
        </div>
    }
}

#[component]
fn Play(session: &'static Session) -> impl IntoView {
    let game = session.game;
    let scene = Memo::new(move |_| game.read().scene().unwrap_or_default());
    let status = move || {
        let (scene, sides) = (scene.read(), games::about(&game.read()).sides);
        scene.outcome.as_ref().map_or_else(
            || words::to_move(&sides[scene.turn as usize]),
            |outcome| verdicts::outcome(outcome, &sides),
        )
    };
    let extras = move || {
        let scene = scene.read();
        let spotless = scene.moves.iter().filter(|it| it.to.is_none());
        let named = spotless.map(|it| {
            (
                if it.name == "pass" { words::pass().into() } else { it.name.clone() },
                it.name.clone(),
            )
        });
        let claim =
            scene.can_claim_draw.then(|| (words::claim().to_owned(), Position::CLAIM.to_owned()));
        let button = |(label, name): (String, String)| {
            view! { <Button label class="primary" on_press=move || _ = session.say(&name) /> }
        };
        named.chain(claim).map(button).collect_view()
    };
    let send = Callback::new(move |()| match session.say(&session.draft.get_untracked()) {
        Err(Unheard::Message(error)) => Err(error),
        heard => Ok(_ = heard.map(|()| session.draft.set(String::new()))),
    });
    let is_reading = RwSignal::new(false);
    view! {
        <div class="status" class:over=move || scene.read().outcome.is_some()>
            <span role="status">{status}</span>
            {extras}
        </div>
        <div class="tools">
            <Button
                label=words::undo()
                icon=Icon::UNDO
                class="tool"
                enabled=Signal::derive(move || game.read().can_undo())
                on_press=move || session.change(madang_rooms::master::Match::undo)
            />
            <Button
                label=words::rules()
                icon=Icon::INFO
                class="tool"
                on_press=move || is_reading.set(true)
            />
            <Button
                label=words::new_game()
                icon=Icon::PLUS
                class="tool"
                on_press=move || session.open(game.get_untracked().rematch(clock::fresh_id()))
            />
        </div>
        <div class="talk">
            <Log session />
            <Composer
                draft=session.draft
                placeholder=words::a_move()
                busy=Signal::derive(move || session.is_asking())
                on_send=send
                on_stop=move || session.asker.cancel()
            />
        </div>
        <Show when=move || is_reading.get()>
            <ui::Dialog title=words::rules() on_close=move || is_reading.set(false)>
                <p>{games::about(&game.read_untracked()).rules}</p>
            </ui::Dialog>
        </Show>
    }
}

/// What the match is waiting for, and what to do about it.
#[component]
pub fn Waiting(session: &'static Session) -> impl IntoView {
    let hold = Memo::new(move |_| session.game.read().hold());
    let on_retry = move || session.change(madang_rooms::master::Match::go_on);
    let retry =
        move || view! { <Button label=ui::words::retry() icon=Icon::RETRY on_press=on_retry /> };
    let notice = move || {
        Some(match hold.get()? {
            Hold::Unasked => {
                let game = session.game.read();
                let label = match game.referee() {
                    _ if game.is_started() => words::go_on(),
                    Referee::Model => words::set_up(),
                    _ => words::write(),
                };
                view! { <Button label class="primary" on_press=on_retry /> }.into_any()
            }
            Hold::Failed(failure) => {
                view! { <TroubleNotice trouble=Trouble::Failed(failure) is_pressing=true on_retry /> }.into_any()
            },
            Hold::GaveUp => {
                view! { <TroubleNotice trouble=Trouble::GaveUp is_pressing=true on_retry /> }.into_any()
            },
            Hold::Stuck => view! {
                <Note>
                    <p>{words::stuck()}</p>
                    {retry()}
                </Note>
            }.into_any(),
            Hold::Broken(fault) => {
                let (text, detail) = verdicts::fault(fault);
                view! {
                    <Alert>
                        <p>{text}<small>{detail}</small></p>
                        {retry()}
                    </Alert>
                }.into_any()
            }
        })
    };
    view! {
        {notice}
        <Show when=move || session.is_asking()>
            <Awaiting
                asker=session.asker
                connections=session.connections
                on_cancel=move || session.asker.cancel()
            />
        </Show>
        <Show when=move || session.lacks_model()>
            <Offer connections=session.connections />
        </Show>
    }
}
