//! The board, and what stands beside it in a game of either kind.

use leptos::{prelude::*, task::spawn_local};
use madang_omok::{
    Action, Contest, GameResult, GameTree, OpeningRule, Player, Point, Record, Stone, Task,
};
use madang_play::{GameId, Refusal, Scene};
use madang_rooms::{Id, omok::Table};

use super::{Kept, Session, words};
use crate::{
    pages::{
        omok::{
            self, Tabs, link,
            notices::{Announcement, PlaceButton},
            picture,
            share::LinkField,
            tournament,
        },
        title,
    },
    platform::{self, sound},
    route::Route,
    ui::{
        self, Button, Confirm, Icon, alert,
        board::{Board, Pick, Spot},
    },
};

/// A game, as this user sees it.
#[derive(Clone, PartialEq)]
pub struct Outlook {
    pub contest: Contest,
    /// A watcher has none.
    pub seat: Option<Player>,
    /// Each may be empty.
    pub names: [String; 2],
    pub is_full: bool,
    pub result: Option<GameResult>,
    /// Its id in the library, once it is over.
    pub record: Id,
}

impl Outlook {
    pub fn is_own_turn(&self) -> bool {
        self.is_full && self.result.is_none() && self.seat == Some(self.contest.actor())
    }

    pub fn name(&self, player: Player) -> String {
        match self.names[player as usize].as_str() {
            "" if self.seat == Some(player) => ui::words::you().into(),
            "" if self.seat.is_some() => words::friend().into(),
            "" => ui::words::stone(self.contest.colour(player)).into(),
            name => name.into(),
        }
    }

    pub fn headline(&self) -> String {
        match self.result {
            Some(result) => omok::words::result(result),
            None if !self.is_full => words::waiting_for_friend().into(),
            None if self.is_own_turn() && self.contest.has_just_swapped() => {
                omok::words::swapped(omok::words::your_turn())
            }
            None if self.is_own_turn() => omok::words::your_turn().into(),
            None => words::waiting_for(self.name(self.contest.actor())),
        }
    }

    fn verdict(&self) -> Option<&'static str> {
        let is_won = self.result?.winner()? == self.contest.colour(self.seat?);
        Some(if is_won { omok::words::you_won() } else { omok::words::you_lost() })
    }

    pub fn table(&self) -> Option<Table> {
        let own = self.seat?;
        let friend = &self.names[own.opponent() as usize];
        Some(Table::of_friendly(self.record, &self.contest, own, friend, self.result?))
    }

    fn review_address(&self) -> String {
        let mut tree = GameTree::from(self.contest.game());
        tree.result = self.result;
        tree.set_opening_note(self.contest.summary());
        let stored = self.seat.map(|_| format!("&open={}", self.record)).unwrap_or_default();
        link::to(&Record::from(tree)) + &stored
    }
}

/// How a kind of game answers what is done at the board.
#[derive(Clone, Copy)]
pub struct Controls {
    pub check: Callback<Action, Result<(), Refusal>>,
    pub act: Callback<Action, Result<(), Refusal>>,
    /// What stands at the end of a player's card.
    pub detail: Callback<Player, AnyView>,
}

/// `front` is what has to be in view with the board.
#[component]
pub fn Desk(
    session: Session,
    game: GameId,
    outlook: Memo<Outlook>,
    controls: Controls,
    front: AnyView,
    children: Children,
) -> impl IntoView {
    file_when_over(session, game, outlook);
    let contest = Memo::new(move |_| outlook.read().contest.clone());
    let aimed: RwSignal<Option<Point>> = RwSignal::new(None);
    let refusal: RwSignal<Option<Refusal>> = RwSignal::new(None);
    let clear = move || {
        aimed.set(None);
        refusal.set(None);
    };
    let standing =
        Memo::new(move |_| (contest.get(), outlook.read().is_full, outlook.read().result));
    Effect::watch(move || standing.track(), move |(), _, _| clear(), false);
    let on_pick = Callback::new(move |Pick { point, by_touch }| {
        let is_confirmed = !by_touch || aimed.get_untracked() == Some(point);
        let answer =
            if is_confirmed { controls.act } else { controls.check }.run(Action::Pick(point));
        aimed.set((answer.is_ok() && !is_confirmed).then_some(point));
        refusal.set(answer.err());
    });
    let picture = Memo::new(move |_| {
        let mut picture = picture::of_contest(&contest.read(), outlook.read().is_own_turn(), false);
        picture.spots.extend(aimed.get().zip(picture.in_hand.map(Spot::Aimed)));
        picture
    });
    let stones = Memo::new(move |_| (game, contest.read().game().moves().len()));
    sound::follow_stones(stones, session.is_muted);
    let size = contest.read_untracked().game().size();
    let step = Memo::new(move |_| {
        outlook.read().is_own_turn().then(|| contest.get()).filter(|it| it.task() != Task::Play)
    });
    let on_act = Callback::new(move |action| refusal.set(controls.act.run(action).err()));
    let seat = move || {
        outlook
            .with(|it| it.seat.filter(|_| it.is_full).map(|own| it.contest.colour(own).to_string()))
    };
    view! {
        <div class="table play" data-seat=seat>
            <div class="stage">
                <Board size picture on_pick />
            </div>
            <div class="panel">
                <Tabs current=Route::Play />
                <header>
                    <p>{move || terms(&contest.read())}</p>
                </header>
                <div class="front">
                    <Players outlook detail=controls.detail />
                    <Status outlook aimed on_pick />
                    <Show when=move || step.read().is_some()>
                        <tournament::Step contest=step on_act />
                    </Show>
                    {move || refusal.get().map(|it| alert(words::refusal(it)))}
                    {front}
                </div>
                {children()}
            </div>
        </div>
    }
}

pub fn terms(contest: &Contest) -> String {
    let terms = omok::words::terms(contest.game());
    match contest.opening() {
        OpeningRule::Free => terms,
        opening => format!("{terms} · {}", tournament::name(opening)),
    }
}

fn file_when_over(session: Session, game: GameId, outlook: Memo<Outlook>) {
    let table = Memo::new(move |_| outlook.read().table());
    Effect::new(move || spawn_local(file(session, game, table.get())));
}

/// Puts a game that is over in the library, once.
pub async fn file(session: Session, game: GameId, table: Option<Table>) {
    let filed = Kept::load(game).and_then(|kept| kept.filed);
    let Some(table) = table.filter(|table| Some(table.id()) != filed) else { return };
    let id = table.id();
    match session.shell.library.add_game(table).await {
        Ok(()) => Kept::note_filed(game, id),
        Err(error) => platform::report(&error),
    }
}

#[component]
fn Players(outlook: Memo<Outlook>, detail: Callback<Player, AnyView>) -> impl IntoView {
    let card = move |stone: Stone| {
        let player = Memo::new(move |_| outlook.read().contest.holder(stone));
        let is_to_move =
            move || outlook.with(|it| it.result.is_none() && it.contest.actor() == player.get());
        view! {
            <div class="player" class:to-move=is_to_move>
                <i
                    class=format!("pebble {stone}")
                    role="img"
                    aria-label=ui::words::stone(stone)
                ></i>
                <div>
                    <b>{move || outlook.read().name(player.get())}</b>
                    {move || detail.run(player.get())}
                </div>
            </div>
        }
    };
    view! { <div class="players">{Stone::BOTH.map(card)}</div> }
}

#[component]
fn Status(
    outlook: Memo<Outlook>,
    aimed: RwSignal<Option<Point>>,
    on_pick: Callback<Pick>,
) -> impl IntoView {
    view! {
        <div class="status" class:over=move || outlook.read().result.is_some()>
            <Announcement
                last_move=Signal::derive(move || omok::words::last_move(outlook.read().contest.game()))
                verdict=Signal::derive(move || outlook.read().verdict())
                headline=Signal::derive(move || outlook.read().headline())
            />
            <PlaceButton aimed on_pick />
        </div>
    }
}

/// What comes after the end. A watcher cannot ask for a rematch.
#[component]
pub fn Ending(
    outlook: Memo<Outlook>,
    #[prop(into)] can_rematch: Signal<bool>,
    #[prop(into)] on_rematch: Callback<()>,
) -> impl IntoView {
    let is_settled = ui::after_double_tap();
    view! {
        <div class="actions spread" inert=move || !is_settled.get()>
            <a class="button" href=move || outlook.read().review_address()>
                {Icon::CHART.draw()}
                {title(Route::Study)}
            </a>
            <Show when=move || outlook.read().seat.is_some()>
                <Button
                    label=words::rematch()
                    class="primary"
                    enabled=can_rematch
                    on_press=on_rematch
                />
            </Show>
        </div>
    }
}

/// A link to send to someone.
#[component]
pub fn Invitation(label: &'static str, link: String) -> impl IntoView {
    view! {
        <div class="invitation">
            <LinkField label link />
        </div>
    }
}

#[component]
pub fn Resign(#[prop(into)] on_resign: Callback<()>) -> impl IntoView {
    let is_asking = RwSignal::new(false);
    let resign = move || {
        is_asking.set(false);
        on_resign.run(());
    };
    view! {
        <Button
            label=omok::words::resign()
            icon=Icon::FLAG
            class="tool"
            on_press=move || is_asking.set(true)
        />
        <Show when=move || is_asking.get()>
            <Confirm
                title=words::really_resign()
                consequence=words::resigning()
                on_cancel=move || is_asking.set(false)
            >
                <Button label=omok::words::resign() class="primary" on_press=resign />
            </Confirm>
        </Show>
    }
}

#[component]
pub fn NameField(session: Session) -> impl IntoView {
    view! {
        <label class="field">
            <span>{words::name()}</span>
            <input
                autocomplete="nickname"
                maxlength=Scene::MAX_NAME_CHARS
                prop:value=session.name
                on:change=move |event| session.name.set(event_target_value(&event).trim().into())
            />
        </label>
    }
}
