//! What stands beside the board.

use leptos::prelude::*;
use madang_catalog::RoomKind;
use madang_games::Position;
use madang_rooms::{
    self as rooms,
    master::{Match, Pause, Referee, Unheard},
};

use super::{Session, games, intro::Intro, log::Log, module::ModuleButton, verdicts, words};
use crate::{
    connection::{ModelButton, Offer},
    pages::asking::{Awaiting, Elsewhere, PauseNotice},
    platform::clock,
    ui::{self, Alert, Button, Composer, Confirm, Icon, Note},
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
                    on_press=move || session.show(None)
                />
                <div>
                    <h2>{move || games::about(&game.read()).name}</h2>
                    <small data-referee="">
                        {move || words::refereed_by(
                            games::referee(&game.read(), game.read().referee()),
                        )}
                    </small>
                </div>
                <ModelButton
                    connections=session.connections
                    user=RoomKind::Master.name().to_owned()
                />
                <ModuleButton session />
            </div>
            {session.live.notice()}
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
        let scene = scene.read();
        let sides = games::about(&game.read()).sides;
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
    let is_leaving = RwSignal::new(false);
    let rematch = move || session.show(Some(game.get_untracked().rematch(clock::fresh_id())));
    let new_game = move || {
        let is_under_way = game.with_untracked(|game| game.plies() > 0 && game.outcome().is_none());
        if is_under_way { is_leaving.set(true) } else { rematch() }
    };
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
                on_press=move || session.change(Match::undo)
            />
            <Button
                label=words::rules()
                icon=Icon::INFO
                class="tool"
                on_press=move || is_reading.set(true)
            />
            <Button label=words::new_game() icon=Icon::PLUS class="tool" on_press=new_game />
        </div>
        <div class="talk">
            <Log session />
            <Composer
                draft=session.draft
                placeholder=words::a_move()
                busy=session.is_asking
                on_send=send
                on_stop=move || session.live.stop()
            />
        </div>
        <Show when=move || is_leaving.get()>
            <Confirm
                title=ui::words::under_way()
                consequence=ui::words::stays_saved()
                on_cancel=move || is_leaving.set(false)
            >
                <Button label=ui::words::leave_it() class="primary" on_press=rematch />
            </Confirm>
        </Show>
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
    let is_busy_elsewhere = session.live.is_busy_elsewhere();
    let pause = Memo::new(move |_| session.game.read().pause());
    let on_retry = move || session.change(Match::go_on);
    let retry =
        move || view! { <Button label=ui::words::retry() icon=Icon::RETRY on_press=on_retry /> };
    let notice = move || {
        Some(match pause.get()? {
            _ if is_busy_elsewhere.get() => view! { <Elsewhere /> }.into_any(),
            Pause::Unasked => {
                let game = session.game.read();
                let label = match game.referee() {
                    _ if game.is_started() => words::go_on(),
                    Referee::Model => words::set_up(),
                    _ => words::write(),
                };
                view! { <Button label class="primary" on_press=on_retry /> }.into_any()
            }
            Pause::Failed(failure) => {
                view! { <PauseNotice pause=rooms::Pause::Failed(failure) is_pressing=true on_retry /> }.into_any()
            },
            Pause::GaveUp => {
                view! { <PauseNotice pause=rooms::Pause::GaveUp is_pressing=true on_retry /> }.into_any()
            },
            Pause::Stuck => view! {
                <Note>
                    <p>{words::stuck()}</p>
                    {retry()}
                </Note>
            }.into_any(),
            Pause::Broken(fault) => {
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
        <Show when=move || session.is_asking.get()>
            <Awaiting
                waiting_until=session.live.waiting_until()
                connections=session.connections
                on_cancel=move || session.live.stop()
            />
        </Show>
        <Show when=move || session.lacks_model()>
            <Offer connections=session.connections />
        </Show>
    }
}
