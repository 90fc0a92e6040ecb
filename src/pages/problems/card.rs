//! What is asked, how the last move went, and what can be done next.

use leptos::prelude::*;
use madang_omok::Record;
use madang_rooms::omok::{
    Refusal,
    problems::{Phase, Sitting, Source, State},
};

use super::{Session, session, words};
use crate::{
    pages::omok::{
        self, link,
        notices::{EngineFailure, PlaceButton},
        share::Share,
    },
    ui::{Button, Icon, Typing, alert, board::Pick},
};

#[component]
pub fn Card(session: &'static Session) -> impl IntoView {
    let has_problem = Memo::new(move |_| session.sitting.read().is_some());
    let has_failed = session.live.part(State::has_engine_failed);
    view! {
        {move || session.is_link_damaged.get().then(|| alert(words::damaged_link()))}
        <EngineFailure has_failed on_retry=move || session.live.change(|state, _| state.retry()) />
        <Show when=move || has_problem.get() fallback=move || view! { <Empty session /> }>
            <Task session />
            <Actions session />
        </Show>
    }
}

/// A copy of part of the sitting.
fn part<T: Default + PartialEq + Send + Sync + 'static>(
    session: &'static Session,
    pick: fn(&Sitting) -> T,
) -> Memo<T> {
    Memo::new(move |_| session.sitting.read().as_ref().map(pick).unwrap_or_default())
}

#[component]
fn Task(session: &'static Session) -> impl IntoView {
    let pebble = part(session, |it| format!("pebble {}", it.problem().game.turn()));
    let task = part(session, |it| words::task(it.problem()));
    let terms = part(session, |it| omok::words::rule(it.game().rule()));
    let feedback = part(session, words::feedback);
    let mood = part(session, |it| match it.phase() {
        Phase::Solved => "task solved",
        Phase::Refuted(..) => "task refuted",
        _ => "task",
    });
    let refusal = part(session, Sitting::refusal);
    view! {
        <div class=mood>
            <h2>
                <i class=pebble></i>
                <span>{task}</span>
                <span class="tag">{terms}</span>
            </h2>
            <Show
                when=move || refusal.get().is_none()
                fallback=move || {
                    refusal.get().map(|it| alert(omok::words::refusal(Refusal::Illegal(it))))
                }
            >
                <p role="status">{feedback}</p>
            </Show>
        </div>
    }
}

#[component]
fn Actions(session: &'static Session) -> impl IntoView {
    let is_over = part(session, Sitting::is_over);
    let is_refuted = part(session, |it| matches!(it.phase(), Phase::Refuted(..)));
    let aimed = part(session, Sitting::aimed);
    let next = move || {
        let source = session.source.get();
        session.next(if source == Source::Daily { Source::Training } else { source });
    };
    let on_pick = move |pick: Pick| session.act(|it| it.pick(pick.point, pick.by_touch));
    // The button that a second tap would land on stays harmless: Next is at the other end.
    let solving = move || {
        view! {
            <PlaceButton aimed on_pick />
            <Show when=move || is_refuted.get()>
                <Button
                    label=words::try_again()
                    icon=Icon::UNDO
                    class="primary"
                    on_press=move || session.act(Sitting::try_again)
                />
            </Show>
            <Show when=move || aimed.get().is_none() && !is_refuted.get()>
                <Button
                    label=omok::words::hint()
                    icon=Icon::HINT
                    enabled=part(session, Sitting::can_hint)
                    on_press=move || session.act(Sitting::give_hint)
                />
            </Show>
            <Button label=words::solution() on_press=move || session.act(Sitting::reveal) />
        }
    };
    let analysis = part(session, |it| {
        let shown = it.game().with(&it.sequel()).unwrap_or_else(|_| it.game().clone());
        link::to(&Record::from(&shown))
    });
    let is_sharing = RwSignal::new(false);
    let share = move || {
        let problem = session.sitting.get_untracked()?.problem().clone();
        // With its numbers the picture would look like a game, and not a problem.
        let game = problem.game.passed().passed();
        Some(view! {
            <Share
                hash=session::link(&problem)
                game
                caption=words::task(&problem)
                on_close=move || is_sharing.set(false)
            />
        })
    };
    view! {
        <div class="actions spread">
            <Show when=move || is_over.get() fallback=solving>
                <a class="button" href=analysis>
                    {words::analyse()}
                </a>
                <Button
                    label=words::again()
                    icon=Icon::RETRY
                    class="captioned"
                    on_press=move || session.act(Sitting::try_again)
                />
            </Show>
            <Button
                label=omok::words::share()
                icon=Icon::SHARE
                class="captioned"
                on_press=move || is_sharing.set(true)
            />
            <button class="button" class:primary=is_over on:click=move |_| next()>
                {move || if is_over.get() { words::next() } else { words::skip() }}
            </button>
        </div>
        <Show when=move || is_sharing.get()>{share}</Show>
    }
}

/// Why there is no problem on the board.
#[component]
fn Empty(session: &'static Session) -> impl IntoView {
    let is_looking = session.live.part(State::is_looking);
    let reason = session.live.part(|state| match state.days_until_due() {
        _ if state.is_link_unsound() => words::unsound_link().into(),
        _ if state.is_looking() => words::looking().into(),
        Some(days) => words::none_due(days.max(1)),
        None => words::no_mistakes().into(),
    });
    view! {
        <div class="task">
            <p role="status">{reason}</p>
            <Show when=move || is_looking.get()>
                <Typing />
            </Show>
        </div>
        <div class="actions spread">
            <Button label=words::train() on_press=move || session.next(Source::Training) />
        </div>
    }
}
