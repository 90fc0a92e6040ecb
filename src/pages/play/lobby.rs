//! Setting a game up, and the games that this browser has a seat in.

use leptos::{ev, prelude::*, task::spawn_local};
use madang_omok::{OpeningRule, Rule, Size, Stone};
use madang_play::{Correspondence, GameId, Terms, TimeControl};
use serde::{Deserialize, Serialize};

use super::{
    Engagement, Kept, Session, address, by_links,
    connection::{has_server, look_in},
    desk::{self, NameField},
    fresh, online, visit, words,
};
use crate::{
    pages::{
        omok::{self, SizeChoice, Tabs, tournament},
        title,
    },
    platform::{clock, task::Spawned},
    route::Route,
    ui::{self, Button, Choice, Confirm, Icon, alert},
};

const fn minutes(minutes: u16, increment: u8) -> TimeControl {
    TimeControl { seconds: minutes * 60, increment }
}

const CLOCKS: [TimeControl; 4] = [minutes(1, 1), minutes(3, 2), minutes(10, 5), minutes(30, 15)];

/// The choices, as they were last left.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Form {
    rule: Rule,
    size: Size,
    opening: OpeningRule,
    clock: Option<TimeControl>,
    /// With none, it is drawn by lot.
    colour: Option<Stone>,
}

impl Default for Form {
    fn default() -> Self {
        let clock = Some(minutes(10, 5));
        Self {
            rule: Rule::Freestyle,
            size: Size::STANDARD,
            opening: OpeningRule::Free,
            clock,
            colour: Some(Stone::Black),
        }
    }
}

impl Form {
    fn opening(self) -> OpeningRule {
        if self.opening.suits(self.rule) { self.opening } else { OpeningRule::Free }
    }

    fn create(self, is_online: bool) -> Option<GameId> {
        let game = fresh::game()?;
        let colour = self.colour.unwrap_or(Stone::BOTH[usize::from(game.0.is_multiple_of(2))]);
        let terms = Terms {
            rule: self.rule,
            size: self.size,
            opening: self.opening(),
            clock: self.clock,
            colour,
        };
        let engagement = if is_online {
            Engagement::Online(fresh::client(Some(terms))?.into())
        } else {
            Engagement::ByLinks(Correspondence::new(game, terms).into())
        };
        Kept::save(game, engagement);
        Kept::load(game).map(|_| game)
    }
}

#[component]
pub fn Lobby(session: Session, complaint: Option<String>) -> impl IntoView {
    let form = session.form;
    let complaint = RwSignal::new(complaint);
    // Nothing while the server is looked for.
    let is_online: RwSignal<Option<bool>> = RwSignal::new(None);
    spawn_local(async move { _ = is_online.try_set(Some(has_server().await == Some(true))) });
    let is_created = StoredValue::new(false);
    let create = move |_| {
        if !is_created.get_value() {
            let game = form.get().create(is_online.get() == Some(true));
            is_created.set_value(game.is_some());
            game.map_or_else(|| complaint.set(Some(words::no_storage().into())), visit);
        }
    };
    let rule = Memo::new(move |_| form.get().rule);
    let rules = Rule::ALL.map(|rule| (rule, omok::words::rule(rule).into())).into();
    let colours = Stone::BOTH.map(|stone| (Some(stone), ui::words::stone(stone).into()));
    let colours = colours.into_iter().chain([(None, words::by_lot().into())]).collect();
    let clocks = || {
        let timed = CLOCKS.map(|it| (Some(it), format!("{}+{}", it.seconds / 60, it.increment)));
        timed.into_iter().chain([(None, words::no_clock().into())]).collect()
    };
    let openings = move || {
        let suited = OpeningRule::ALL.into_iter().filter(|it| it.suits(rule.get()));
        let options = suited.map(|it| (it, tournament::name(it).into())).collect();
        view! {
            <Choice
                legend=tournament::legend()
                options
                value=Signal::derive(move || form.get().opening())
                on_choose=move |it| form.write().opening = it
            />
        }
    };
    let how = move || {
        is_online
            .get()
            .map(|is_online| if is_online { words::online_meaning() } else { words::links_only() })
    };
    view! {
        <div class="friends stack">
            <Tabs current=Route::Play />
            {move || complaint.get().map(alert)}
            <h2>{title(Route::Play)}</h2>
            <p class="muted explanation">{how}</p>
            <Choice
                legend=omok::words::rule_legend()
                options=rules
                value=rule
                on_choose=move |it| form.write().rule = it
            />
            <Show when=move || is_online.get() != Some(false)>
                <Choice
                    legend=words::clock()
                    options=clocks()
                    value=Signal::derive(move || form.get().clock)
                    on_choose=move |it| form.write().clock = it
                />
            </Show>
            <Choice
                legend=omok::words::your_colour()
                options=colours
                value=Signal::derive(move || form.get().colour)
                on_choose=move |it| form.write().colour = it
            />
            <NameField session />
            <details open=form
                .with_untracked(|it| {
                    it.size != Size::STANDARD || it.opening() != OpeningRule::Free
                })>
                <summary>{words::more()}</summary>
                <div class="stack">
                    <SizeChoice
                        value=Signal::derive(move || form.get().size)
                        on_choose=move |it| form.write().size = it
                    />
                    {openings}
                </div>
            </details>
            <button
                class="button primary"
                data-create-game=""
                disabled=move || is_online.get().is_none()
                on:click=create
            >
                {words::create()}
            </button>
            <Games session />
        </div>
    }
}

/// A game may have gone on, or ended, while its page was closed.
async fn catch_up(session: Session, changed: Trigger) {
    for (game, kept) in Kept::all() {
        if let Engagement::Online(client) = kept.engagement
            && client.view().is_some_and(|view| view.scene.result.is_none())
        {
            let client = look_in(game, *client).await;
            desk::file(session, game, online::outlook(game, &client).and_then(|it| it.table()))
                .await;
            changed.notify();
        }
    }
}

#[component]
fn Games(session: Session) -> impl IntoView {
    let changed = Trigger::new();
    StoredValue::new(Spawned::spawn(catch_up(session, changed)));
    let listener = window_event_listener(ev::storage, move |_| changed.notify());
    on_cleanup(move || listener.remove());
    let doomed: RwSignal<Option<GameId>> = RwSignal::new(None);
    let row = move |(game, kept): (GameId, Kept)| {
        let outlook = match &kept.engagement {
            Engagement::Online(client) => online::outlook(game, client)?,
            Engagement::ByLinks(known) => by_links::outlook(known, &session.name.read(), kept.met),
        };
        Some(view! {
            <li>
                <a href=address(game)>
                    <b>{outlook.name(outlook.seat?.opponent())} " · " {outlook.headline()}</b>
                    <small>
                        {desk::terms(&outlook.contest)} " · " {clock::stamp(kept.touched)}
                    </small>
                </a>
                <Button
                    label=words::forget()
                    icon=Icon::TRASH
                    class="quiet round"
                    on_press=move || doomed.set(Some(game))
                />
            </li>
        })
    };
    let forget = move || {
        doomed.write().take().into_iter().for_each(Kept::forget);
        changed.notify();
    };
    let list = move || {
        changed.track();
        let rows: Vec<_> = Kept::all().into_iter().filter_map(row).collect();
        (!rows.is_empty()).then(|| {
            view! {
                <h3>{words::your_games()}</h3>
                <ul>{rows}</ul>
            }
        })
    };
    view! {
        {list}
        <Show when=move || doomed.get().is_some()>
            <Confirm
                title=words::really_forget()
                consequence=words::forgetting()
                on_cancel=move || doomed.set(None)
            >
                <Button label=words::forget() class="primary" on_press=forget />
            </Confirm>
        </Show>
    }
}
