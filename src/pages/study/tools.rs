//! Stepping through the moves, and all else that can be done to a study.

use std::time::Duration;

use leptos::{ev, prelude::*};
use madang_omok::{Move, NodeId, Record, Symmetry};
use madang_rooms::omok::{Study, study::State};

use super::{Session, openings::Openings, words};
use crate::{
    pages::omok::{
        self, link,
        share::{self, Share},
    },
    route::Route,
    ui::{self, Button, Confirm, Icon},
};

const REPLAY_PERIOD: Duration = Duration::from_millis(700);

fn to_first(study: &mut Study) {
    study.select(NodeId::ROOT);
}

fn to_last(study: &mut Study) {
    study.select(study.tree().end_from(study.node()));
}

fn has_next(study: &Study) -> bool {
    !study.tree().children(study.node()).is_empty()
}

#[component]
pub fn Steps(session: &'static Session) -> impl IntoView {
    let can_go_back = session.part(|study| study.node() != NodeId::ROOT);
    let can_go_on = session.part(has_next);
    let step = move |label: &'static str, icon: Icon, enabled: Memo<bool>, step: fn(&mut Study)| {
        view! { <Button label icon class="tool" enabled on_press=move || session.act(step) /> }
    };
    follow_keys(session);
    let advance = move || {
        if session.is_replaying.get_untracked() {
            session.act(Study::forward);
            session.is_replaying.set(has_next(session.live.driver().room().study()));
        }
    };
    if let Ok(ticker) = set_interval_with_handle(advance, REPLAY_PERIOD) {
        on_cleanup(move || ticker.clear());
    }
    let replay = move || {
        let was_replaying = session.is_replaying.get();
        session.act(|study| {
            if !has_next(study) {
                to_first(study);
            }
        });
        session.is_replaying.set(!was_replaying);
    };
    view! {
        <div class="tools steps">
            {step(words::first(), Icon::FIRST, can_go_back, to_first)}
            {step(words::back(), Icon::LEFT, can_go_back, Study::back)}
            <Button
                label=words::replay()
                icon=Icon::PLAY
                class="tool"
                attr:aria-pressed=move || session.is_replaying.get().to_string()
                enabled=Signal::derive(move || can_go_back.get() || can_go_on.get())
                on_press=replay
            /> {step(words::next(), Icon::RIGHT, can_go_on, Study::forward)}
            {step(words::last(), Icon::LAST, can_go_on, to_last)}
        </div>
    }
}

/// The arrows step through the moves, wherever they have no other use.
fn follow_keys(session: &'static Session) {
    let listener = window_event_listener(ev::keydown, move |event| {
        let step: fn(&mut Study) = match event.key().as_str() {
            "ArrowLeft" => Study::back,
            "ArrowRight" => Study::forward,
            "Home" => to_first,
            "End" => to_last,
            _ => return,
        };
        let target = event_target::<web_sys::Element>(&event);
        let is_taken = matches!(target.closest("input, textarea, select, dialog"), Ok(Some(_)));
        if !is_taken && !event.default_prevented() && !event.alt_key() && !event.meta_key() {
            event.prevent_default();
            session.act(step);
        }
    });
    on_cleanup(move || listener.remove());
}

#[component]
pub fn Tools(session: &'static Session) -> impl IntoView {
    let is_unfolded = RwSignal::new(false);
    let is_sharing = RwSignal::new(false);
    let share = move || {
        let state = session.live.driver().room();
        let record = Record::from(state.study().tree().clone());
        let players = &record.tree().players;
        let caption = if players[0].is_empty() { String::new() } else { share::caption(players) };
        view! {
            <Share
                hash=link::to(&record)
                game=state.study().shown().clone()
                caption
                on_close=move || is_sharing.set(false)
            />
        }
    };
    view! {
        <div class="actions spread">
            <TryFromHere session />
            <Button
                label=omok::words::share()
                icon=Icon::SHARE
                on_press=move || is_sharing.set(true)
            />
            <Button
                label=words::more()
                icon=Icon::MORE
                attr:aria-expanded=move || is_unfolded.get().to_string()
                on_press=move || is_unfolded.update(|it| *it = !*it)
            />
        </div>
        <Show when=move || is_unfolded.get()>
            <More session />
        </Show>
        <Show when=move || is_sharing.get()>{share}</Show>
    }
}

#[component]
fn More(session: &'static Session) -> impl IntoView {
    let numbers = session.omok.shows_numbers;
    let turn = move |how: fn(Symmetry) -> Symmetry| session.symmetry.update(|it| *it = how(*it));
    let is_choosing = RwSignal::new(false);
    view! {
        <div class="tools more">
            <Button
                label=omok::words::numbers()
                icon=Icon::NUMBERS
                class="tool"
                attr:aria-pressed=move || numbers.get().to_string()
                on_press=move || numbers.update(|shows| *shows = !*shows)
            />
            <Button
                label=words::rotate()
                icon=Icon::RETRY
                class="tool"
                on_press=move || turn(Symmetry::rotated)
            />
            <Button
                label=words::flip()
                icon=Icon::FLIP
                class="tool"
                on_press=move || turn(Symmetry::flipped)
            />
            <Button
                label=words::pass()
                icon=Icon::STEP
                class="tool"
                on_press=move || session.try_to(|study| study.play(Move::Pass))
            />
            <Button
                label=words::promote()
                icon=Icon::BRANCH
                class="tool"
                enabled=session.part(Study::can_promote)
                on_press=move || session.act(Study::promote)
            />
            <Button
                label=words::delete()
                icon=Icon::TRASH
                class="tool"
                enabled=session.part(Study::can_delete)
                on_press=move || session.change(State::delete)
            />
            <Button
                label=words::edit()
                icon=Icon::PENCIL
                class="tool"
                on_press=move || session.is_editing.set(true)
            />
            <Button
                label=words::openings()
                icon=Icon::BOARD
                class="tool"
                on_press=move || is_choosing.set(true)
            />
        </div>
        <Show when=move || is_choosing.get()>
            <Openings session on_close=move || is_choosing.set(false) />
        </Show>
    }
}

#[component]
fn TryFromHere(session: &'static Session) -> impl IntoView {
    let play_on = move || {
        let retrial = session.live.driver().room().retrial();
        if let Some((game, own)) = retrial {
            session.omok.change(|table, fresh| table.play_on_as(own, game, fresh));
            Route::OMOK.visit();
        }
    };
    let is_asking = RwSignal::new(false);
    let try_from_here = move || {
        let is_under_way = session.omok.live.driver().room().is_under_way();
        if is_under_way { is_asking.set(true) } else { play_on() }
    };
    let enabled = session.live.part(|state| state.retrial().is_some());
    view! {
        <Button label=words::play_on() enabled on_press=try_from_here />
        <Show when=move || is_asking.get()>
            <Confirm
                title=ui::words::under_way()
                consequence=ui::words::stays_saved()
                on_cancel=move || is_asking.set(false)
            >
                <Button label=ui::words::leave_it() class="primary" on_press=play_on />
            </Confirm>
        </Show>
    }
}
