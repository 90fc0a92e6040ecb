//! `#/study`: the review of an omok game, an analysis board, a coach, and saved games.

mod coach;
mod editor;
mod findings;
mod graph;
mod moves;
mod openings;
mod picture;
mod records;
mod sentences;
mod session;
mod tools;
mod words;

use leptos::prelude::*;
use madang_omok::{Move, Stone};
use madang_rooms::omok::{Refusal, study::State};
use wasm_split_helpers::wasm_split;

pub use sentences::shape;
use session::Session;

use super::omok::{self, Tabs, notices::EngineFailure};
use crate::{
    i18n::pick,
    pages::screen::{Screen, Shell, Starting, start},
    route::Route,
    ui::{
        self, Alert, Button, Choice, Icon, Note, alert,
        board::{Board, Pick},
    },
};

pub const SCREEN: Screen = Screen {
    title: || pick("복기", "Review", "検討"),
    icon: Icon::BOARD,
    open: |shell| Box::pin(open(shell)),
};

phrases! {
    studies(count) = "오목 분석 {count}개", ["{count} omok analysis", "{count} omok analyses"], "五目並べの検討{count}件";
}

#[wasm_split(learning, fallible)]
fn open(shell: Shell) -> Starting {
    start(Session::start(shell), |session| view! { <StudyPage session /> })
}

/// The game in the address, or else the one on the omok table.
#[component]
fn StudyPage(session: &'static Session) -> impl IntoView {
    session.follow_address();
    move || match (session.is_open.get(), session.is_editing.get()) {
        (false, _) => view! { <ui::ChunkFallback has_failed=false /> }.into_any(),
        (true, true) => view! { <editor::Editor session /> }.into_any(),
        (true, false) => view! { <Desk session /> }.into_any(),
    }
}

#[component]
fn Desk(session: &'static Session) -> impl IntoView {
    let size = session.part(|study| study.shown().size());
    let picture =
        Memo::new(move |_| picture::of(&session.live.read(), session.omok.shows_numbers.get()));
    let on_pick = Callback::new(move |Pick { point, .. }| {
        // A tap on a line that is only being shown returns to the game.
        let is_shown = session.live.driver().room().demonstration().is_some();
        session.try_to(|study| if is_shown { Ok(()) } else { study.play(Move::Place(point)) });
    });
    let terms = session.part(|study| omok::words::terms(study.shown()));
    let is_coaching = RwSignal::new(false);
    let panes = vec![(false, words::moves().into()), (true, words::coach().into())];
    view! {
        <div class="table study">
            <div class="stage">
                {move || {
                    view! {
                        <Board size=size.get() symmetry=session.symmetry.get() picture on_pick />
                    }
                }}
            </div>
            <div class="panel">
                <Tabs current=Route::Study />
                <header>
                    <p>{terms}</p>
                    <records::Records session />
                </header>
                <Players session />
                <graph::Graph session />
                <div class="front">
                    <tools::Steps session />
                    <Notices session />
                    <findings::Verdict session />
                </div>
                <tools::Tools session />
                <findings::Lines session />
                <Choice
                    legend=words::pane()
                    options=panes
                    value=is_coaching
                    on_choose=move |it| is_coaching.set(it)
                />
                <Show
                    when=move || is_coaching.get()
                    fallback=move || view! { <moves::Moves session /> }
                >
                    <coach::Coach session />
                </Show>
            </div>
        </div>
    }
}

/// Their names and accuracies, and the result.
#[component]
fn Players(session: &'static Session) -> impl IntoView {
    let names = session.part(|study| words::players(study.tree()));
    let result = session.part(|study| study.tree().ending());
    let swaps = session.part(|study| study.tree().opening_note().map(str::to_owned));
    let accuracies = session.part(|study| Stone::BOTH.map(|stone| study.accuracy(stone)));
    let player = move |stone: Stone| {
        let name = move || names.read()[stone as usize].clone();
        let accuracy = move || {
            accuracies.get()[stone as usize].map(|it| words::accuracy((it * 100.0).round()))
        };
        view! {
            <div class="player">
                <i class=format!("pebble {stone}")></i>
                <div>
                    <b title=name>{name}</b>
                    <small>{accuracy}</small>
                </div>
            </div>
        }
    };
    view! {
        <div class="players">
            {Stone::BOTH.map(player)}
            {move || {
                result
                    .get()
                    .map(|result| view! { <p class="result">{omok::words::result(result)}</p> })
            }} {move || swaps.get().map(|steps| view! { <p class="result">{steps}</p> })}
        </div>
    }
}

#[component]
fn Notices(session: &'static Session) -> impl IntoView {
    let refusal = session.live.part(State::refusal);
    let has_failed = session.live.part(State::has_engine_failed);
    let can_undelete = session.live.part(State::can_undelete);
    let remarks = move || {
        let (text, is_error) = session.remark.get()?;
        let content = view! {
            <p>{text}</p>
            <Button
                label=ui::words::close()
                icon=Icon::CLOSE
                class="quiet round"
                on_press=move || session.remark.set(None)
            />
        };
        Some(if is_error {
            view! { <Alert>{content}</Alert> }.into_any()
        } else {
            view! { <Note>{content}</Note> }.into_any()
        })
    };
    view! {
        {move || refusal.get().map(|illegal| alert(words::refusal(Refusal::Illegal(illegal))))}
        {remarks}
        {session.live.notice()}
        <EngineFailure has_failed on_retry=move || session.change(State::retry) />
        <Show when=move || can_undelete.get()>
            <Note>
                <p>{words::deleted()}</p>
                <Button
                    label=ui::words::undo()
                    icon=Icon::UNDO
                    on_press=move || session.change(State::undelete)
                />
            </Note>
        </Show>
    }
}
