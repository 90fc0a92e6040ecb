//! What the problems page's views read, and how its address and its problem follow each other.

use leptos::{prelude::*, task::spawn_local};
use madang_omok::{NodeId, Record};
use madang_rooms::{
    omok::problems::{Filter, Sitting, Source, State},
    protocol::RoomState,
};
use madang_tutor::{Goal, Problem};

use crate::{
    pages::{Shell, live::Live, omok},
    platform::local::remembered,
    route::{self, Route},
};

const SOURCES: [(&str, Source); 2] = [("daily", Source::Daily), ("mistakes", Source::Mistakes)];

pub struct Session {
    pub live: Live<State>,
    pub sitting: Memo<Option<Sitting>>,
    pub source: Memo<Source>,
    pub filter: RwSignal<Filter>,
    pub is_muted: RwSignal<bool>,
    /// Whether the address holds a position that cannot be read.
    pub is_link_damaged: RwSignal<bool>,
}

/// A link holds the whole position, so it outlasts any change of the bank.
pub fn link(problem: &Problem) -> String {
    format!(
        "{}?kind={}&{}",
        Route::Problems.href(),
        problem.goal.name(),
        Record::from(&problem.game).query()
    )
}

impl Session {
    pub async fn start(shell: Shell) -> &'static Self {
        let is_muted = omok::Session::shared(shell).await.is_muted;
        let live = Live::<State>::start(shell).await;
        Box::leak(Box::new(Self {
            live,
            sitting: live.part(|state| state.sitting().cloned()),
            source: live.part(State::source),
            filter: remembered("problem-filter"),
            is_muted,
            is_link_damaged: RwSignal::new(false),
        }))
    }

    pub fn act(&self, act: impl FnOnce(&mut Sitting)) {
        self.live.change(|state, _| state.act(act));
    }

    pub fn next(&self, source: Source) {
        self.is_link_damaged.set(false);
        self.live.change(|state, context| state.next(source, self.filter.get_untracked(), context));
    }

    /// For as long as the page is drawn.
    pub fn follow_address(&'static self) {
        self.open_address();
        Effect::watch(
            move || self.live.shell.hash.track(),
            move |(), _, _| self.open_address(),
            false,
        );
        let address = self.live.part(address);
        Effect::new(move || {
            if let Some(address) = address.get().filter(|_| Route::Problems.is_current()) {
                route::describe(&address);
            }
        });
        self.live.change(|state, _| state.watch(true));
        on_cleanup(move || self.live.change(|state, _| state.watch(false)));
        // The driver does not hear of the games that this same tab has finished meanwhile.
        let wanted = self.live.driver().room().item().map(State::wanted).unwrap_or_default();
        spawn_local(self.live.driver().load(wanted));
    }

    fn open_address(&self) {
        if !Route::Problems.is_current() {
            return;
        }
        let hash = location().hash().unwrap_or_default();
        let named = route::parameter(&hash, "from");
        let source =
            SOURCES.iter().find(|(name, _)| named.as_deref() == Some(name)).map(|&(_, it)| it);
        let goal = route::parameter(&hash, "kind").and_then(|name| Goal::named(&name));
        match (Record::read_query(route::query(&hash)), goal) {
            (Some(Ok(record)), Some(goal)) if record.caveats().is_empty() => {
                let game = record.tree().position(record.tree().end_from(NodeId::ROOT));
                self.is_link_damaged.set(false);
                self.live.change(|state, _| state.open(game, goal, source.unwrap_or_default()));
            }
            (None, _)
                if source.is_none_or(|it| it == self.source.get_untracked())
                    && self.sitting.read_untracked().is_some() => {}
            (linked, _) => {
                self.next(source.unwrap_or_default());
                self.is_link_damaged.set(linked.is_some());
            }
        }
        if let Some(address) = address(&self.live.driver().room()) {
            route::describe(&address);
        }
    }
}

/// What a reload should show. Tomorrow, that is tomorrow's problem of the day.
fn address(state: &State) -> Option<String> {
    let from = SOURCES.iter().find(|&&(_, source)| source == state.source()).map(|&(name, _)| name);
    match from {
        Some(name) => Some(format!("{}?from={name}", Route::Problems.href())),
        None => Some(link(state.sitting()?.problem())),
    }
}
