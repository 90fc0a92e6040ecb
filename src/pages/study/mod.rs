//! `#/study`: the review of an omok game, an analysis board, and saved games.

mod findings;
mod graph;
mod records;
mod words;

use leptos::prelude::*;
use madang_engine::Line;
use madang_omok::{Game, Illegal, Stone};
use madang_rooms::omok::{Refusal, Study};
use wasm_split_helpers::wasm_split;

use super::{
    omok::{self, link, picture},
    title,
};
use crate::{
    i18n::pick,
    pages::screen::{Screen, Shell, Starting, start},
};
use crate::{
    platform::{task::Spawned, worker},
    route::Route,
    ui::{
        self, Alert, Button, Confirm, Icon, alert,
        board::{Board, Pick, Spot},
    },
};

pub const SCREEN: Screen = Screen {
    title: || pick("복기", "Review", "検討"),
    icon: Icon::BOARD,
    open: |shell| Box::pin(open(shell)),
};

#[wasm_split(study, fallible)]
fn open(shell: Shell) -> Starting {
    start(omok::Session::shared(shell), |omok| view! { <StudyPage omok /> })
}

#[derive(Clone, Copy)]
struct Desk {
    study: RwSignal<Study>,
    refusal: RwSignal<Option<Illegal>>,
    omok: &'static omok::Session,
}

impl Desk {
    fn change(self, change: impl FnOnce(&mut Study) -> Result<(), Illegal>) {
        let refusal = change(&mut self.study.write()).err();
        self.refusal.set(refusal);
    }

    fn go_to(self, ply: usize) {
        self.study.write().go_to(ply);
        self.refusal.set(None);
    }
}

/// The game in the address, or else the one on the omok table.
#[component]
fn StudyPage(omok: &'static omok::Session) -> impl IntoView {
    let wanted = Memo::new(move |_| link::game(&omok.live.shell.hash.read()));
    let own = move || omok.table.read_untracked().game().clone();
    move || match wanted.get().transpose() {
        Ok(game) => view! { <Room omok game=game.unwrap_or_else(own) /> }.into_any(),
        Err(error) => {
            view! { <div class="interlude">{alert(words::record_error(error))}</div> }.into_any()
        }
    }
}

#[component]
fn Room(omok: &'static omok::Session, game: Game) -> impl IntoView {
    let terms = omok::words::game(game.rule(), game.size());
    let size = game.size();
    let study = RwSignal::new(Study::new(game));
    let desk = Desk { study, omok, refusal: RwSignal::new(None) };
    let work = StoredValue::new(None);
    let has_failed = RwSignal::new(false);
    let has_work = Memo::new(move |_| study.read().need().is_some() && !has_failed.get());
    let consult_engine = move || async move {
        while let Some(asked) = study.with_untracked(Study::need) {
            match worker::run::<Vec<Line>>(worker::ENGINE, &asked).await {
                Ok(lines) => study.write().receive(&asked, lines),
                Err(_) => return has_failed.set(true),
            }
        }
    };
    Effect::new(move || work.set_value(has_work.get().then(|| Spawned::spawn(consult_engine()))));
    let picture = Memo::new(move |_| {
        let study = study.read();
        let game = study.shown();
        let ply = study.ply();
        let is_trying = game.moves().len() > ply;
        let mut picture = picture::of_game(game, game.outcome().is_none(), |index| {
            (is_trying && index >= ply).then(|| index - ply + 1)
        });
        picture.spots.extend(
            study.lines().iter().filter_map(|line| Some((*line.points.first()?, Spot::Hint))),
        );
        picture
    });
    let on_pick =
        Callback::new(move |Pick { point, .. }| desk.change(|study| study.try_out(&[point])));
    let is_browsing = RwSignal::new(false);
    view! {
        <div class="table study">
            <div class="stage">
                <Board size picture on_pick />
            </div>
            <div class="panel">
                <header>
                    <p>{title(Route::Study)} " · " {terms}</p>
                    <a class="button quiet" href=Route::OMOK.href()>
                        {words::to_the_game()}
                    </a>
                </header>
                <graph::Graph desk />
                <Tools desk on_browse=Callback::new(move |()| is_browsing.set(true)) />
                {move || {
                    desk.refusal
                        .get()
                        .map(|illegal| alert(omok::words::refusal(Refusal::Illegal(illegal))))
                }}
                <Show when=move || has_failed.get()>
                    <Alert>
                        <p>{omok::words::engine_failed()}</p>
                        <Button label=ui::words::retry() on_press=move || has_failed.set(false) />
                    </Alert>
                </Show>
                <findings::Findings desk />
            </div>
        </div>
        <Show when=move || is_browsing.get()>
            <records::Records desk on_close=move || is_browsing.set(false) />
        </Show>
    }
}

#[component]
fn Tools(desk: Desk, on_browse: Callback<()>) -> impl IntoView {
    let study = desk.study;
    let when = move |test: fn(&Study) -> bool| Signal::derive(move || study.with(test));
    let play_on = move || {
        let game = study.read_untracked().shown().clone();
        desk.omok.change(|table, fresh| table.play_on_from(game, fresh));
        Route::OMOK.visit();
    };
    let is_asking = RwSignal::new(false);
    let try_from_here = move || {
        let is_under_way = desk.omok.live.driver().room().is_under_way();
        if is_under_way { is_asking.set(true) } else { play_on() }
    };
    view! {
        <div class="tools">
            <Button
                label=words::back()
                icon=Icon::LEFT
                class="tool"
                enabled=when(|it| !it.shown().moves().is_empty())
                on_press=move || study.write().back()
            />
            <Button
                label=words::next()
                icon=Icon::RIGHT
                class="tool"
                enabled=when(|it| it.ply() < it.record().moves().len())
                on_press=move || desk.go_to(study.with(Study::ply) + 1)
            />
            <Button
                label=words::play_on()
                icon=Icon::PLAY
                class="tool"
                enabled=when(|it| it.shown().outcome().is_none())
                on_press=try_from_here
            />
            <Button label=words::records() icon=Icon::LIST class="tool" on_press=on_browse />
        </div>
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

const fn mover(index: usize) -> Stone {
    Stone::BOTH[index % 2]
}
