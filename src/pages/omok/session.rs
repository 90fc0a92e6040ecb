//! Connects the table to the engine's worker, the models and the store.

use std::time::Duration;

use futures::future::join;
use leptos::{prelude::*, task::spawn_local};
use madang_engine::Job;
use madang_llm::{Ending, Failure, Trace};
use madang_omok::{Point, Stone};
use madang_rooms::{
    Id, Ticket,
    chat::MessageError,
    omok::{Need, Refusal, Seat, Setup, Table, Turn},
};

use super::consult;
use crate::{
    connection::{Connections, Model, Readiness},
    i18n,
    pages::{asking::Asker, meter::Meter},
    platform::{
        clock,
        local::remembered,
        store::{Record, Store},
        task::{self, Task},
        worker,
    },
    ui::board::Pick,
};

/// An answer that comes at once is hard to follow.
const SHORTEST_THOUGHT: Duration = Duration::from_millis(300);

/// The tab that a move was made in gets this long to let the engine answer it.
const OTHER_TABS_TURN: Duration = Duration::from_secs(5);

/// What is shown until the table next changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cues {
    pub aimed: Option<Point>,
    pub hint: Option<Point>,
    pub is_hinting: bool,
    pub refusal: Option<Refusal>,
    pub engine_failed: bool,
}

pub struct Session {
    pub table: RwSignal<Table>,
    pub cues: RwSignal<Cues>,
    pub shows_numbers: RwSignal<bool>,
    pub draft: RwSignal<String>,
    pub company_failure: RwSignal<Option<Failure>>,
    pub asker: Asker,
    pub meter: Meter,
    pub connections: &'static Connections,
    pub store: &'static Store,
    /// What the table is waiting for. Dropping a task cancels it.
    work: RwSignal<Option<Task>>,
    hinting: StoredValue<Option<Task>>,
    reacting: StoredValue<Option<Task>>,
}

impl Session {
    pub fn new(store: &'static Store, connections: &'static Connections) -> &'static Self {
        let session: &'static Self = Box::leak(Box::new(Self {
            table: RwSignal::new(Table::new(clock::fresh_id(), Setup::default())),
            cues: RwSignal::default(),
            shows_numbers: remembered("move-numbers"),
            draft: RwSignal::default(),
            company_failure: RwSignal::default(),
            asker: Asker::default(),
            meter: Meter::new(store),
            connections,
            store,
            work: RwSignal::default(),
            hinting: StoredValue::default(),
            reacting: StoredValue::default(),
        }));
        let is_ready = Memo::new(move |_| session.readiness() == Some(Readiness::Ready));
        Effect::watch(move || is_ready.get(), move |_, _, _| session.advance(), false);
        store.on_news(move |places| {
            let table = session.table.read_untracked();
            let own = (Table::SHELF, table.id().to_string());
            if places.contains(&own) {
                spawn_local(session.follow(own.1));
            } else if table.game().moves().is_empty()
                && table.talk().remarks().is_empty()
                && places.iter().any(|place| place.0 == own.0)
            {
                spawn_local(session.follow(String::new()));
            }
        });
        session
    }

    /// Takes up the latest game.
    pub async fn load(&'static self) {
        self.take_up("").await;
    }

    /// Takes up a game that another tab, or an import, has stored.
    async fn follow(&'static self, key: String) {
        self.take_up(&key).await;
        set_timeout(move || self.advance(), OTHER_TABS_TURN);
    }

    async fn take_up(&'static self, key: &str) {
        if let Some(mut table) = self.store.get::<Table>(key).await {
            let id = table.id();
            table.hold();
            self.drop_stale_work();
            self.table.set(table);
            self.meter.open(id).await;
        }
    }

    /// The name under which a player's model is chosen.
    pub fn model_user(setup: Setup, player: Option<Stone>) -> String {
        player
            .filter(|_| setup.models().count() > 1)
            .map_or_else(|| "omok".into(), |stone| format!("omok/{stone}"))
    }

    pub fn trace_key(id: Id) -> String {
        format!("omok/{id}")
    }

    /// Whether there is a model, if the table has any use for one.
    pub fn readiness(&self) -> Option<Readiness> {
        let table = self.table.read();
        let has_use = table.setup().models().next().is_some() || table.talk().company().is_some();
        has_use.then(|| {
            self.connections.readiness(&Self::model_user(table.setup(), table.model_to_act()))
        })
    }

    pub fn is_asking(&self) -> bool {
        self.work.read().is_some() && self.table.read().model_to_act().is_some()
    }

    pub fn pick(&'static self, Pick { point, by_touch }: Pick) {
        let verdict = self.table.read_untracked().check(point);
        if verdict.is_err() || by_touch && self.cues.get_untracked().aimed != Some(point) {
            self.cues.update(|cues| {
                (cues.aimed, cues.refusal) = (verdict.ok().map(|()| point), verdict.err());
            });
        } else {
            _ = self.change(|table| table.play(point));
        }
    }

    pub fn start(&'static self, setup: Setup, budget: usize) {
        self.change(|table| {
            table.start(setup, clock::fresh_id());
            table.allow(budget);
        });
    }

    pub fn send(&'static self) -> Result<(), MessageError> {
        self.change(|table| table.say(&self.draft.read_untracked(), clock::fresh_id()))?;
        self.draft.set(String::new());
        Ok(())
    }

    pub fn hold(&'static self) {
        self.asker.cancel();
        self.change(Table::hold);
    }

    pub fn hint(&'static self) {
        let Some((_, job)) = self.table.read_untracked().hint_job() else { return };
        self.cues.set(Cues { is_hinting: true, ..Cues::default() });
        self.hinting.set_value(Some(Task::spawn(async move {
            let hint = worker::run::<Vec<Point>>(worker::ENGINE, &job)
                .await
                .ok()
                .and_then(|moves| moves.first().copied());
            self.cues.set(Cues { hint, engine_failed: hint.is_none(), ..Cues::default() });
        })));
    }

    /// Every change comes through here. It is stored, and cancels any work that it makes stale.
    pub fn change<T>(&'static self, change: impl FnOnce(&mut Table) -> T) -> T {
        let before = self.table.with_untracked(|table| (table.id(), table.ticket()));
        let result = change(&mut self.table.write());
        self.follow_up(before);
        result
    }

    fn follow_up(&'static self, (id, ticket): (Id, Ticket)) {
        let now = self.table.with_untracked(|table| (table.id(), table.ticket()));
        if now.0 != id {
            spawn_local(self.meter.open(now.0));
            self.company_failure.set(None);
        }
        if now.1 != ticket {
            self.drop_stale_work();
            self.react();
        }
        self.store.put(now.0.to_string(), &*self.table.read_untracked());
        self.store.commit();
        self.advance();
    }

    fn drop_stale_work(&self) {
        self.asker.cancel();
        self.work.set(None);
        self.hinting.set_value(None);
        self.cues.set(Cues::default());
    }

    /// Asks the engine again, for its move or for the hint.
    pub fn retry_engine(&'static self) {
        if self.table.read_untracked().need(i18n::language()).is_some() {
            self.advance();
        } else {
            self.hint();
        }
    }

    /// Starts on whatever the table needs, unless that is under way.
    pub fn advance(&'static self) {
        let need = self.table.read_untracked().need(i18n::language());
        let Some((ticket, need)) = need.filter(|_| self.work.read_untracked().is_none()) else {
            return;
        };
        self.cues.write().engine_failed = false;
        self.work.set(match need {
            Need::Engine(job) => Some(Task::spawn(self.search(ticket, *job))),
            Need::Model(turn) => {
                if !self.can_overlap() {
                    self.reacting.set_value(None);
                }
                let user =
                    Self::model_user(self.table.read_untracked().setup(), Some(turn.player()));
                self.connections
                    .model(&user)
                    .map(|model| Task::spawn(self.consult(ticket, turn, model)))
            }
        });
    }

    async fn search(&'static self, ticket: Ticket, job: Job) {
        let pause = if matches!(job, Job::Play { .. }) { SHORTEST_THOUGHT } else { Duration::ZERO };
        let (found, ()) =
            join(worker::run::<Vec<Point>>(worker::ENGINE, &job), clock::sleep(pause)).await;
        self.work.set(None);
        match found {
            Ok(moves) if self.table.read_untracked().pause().is_none() => {
                _ = self.change(|table| table.receive(ticket, &moves, clock::fresh_id()));
            }
            Ok(_) => {}
            Err(_) => self.cues.write().engine_failed = true,
        }
    }

    async fn consult(&'static self, ticket: Ticket, turn: Box<Turn>, model: Model) {
        let game = self.table.read_untracked().id();
        let Ok(asking) = consult::player(self.asker, model, *turn).await else { return };
        // An undo cancels the request, but the tokens that the turn has cost still count.
        let asking = task::to_its_end(async move {
            let (turn, outcome) = asking.await;
            self.meter.add(game, outcome.trace.usage());
            self.store.commit();
            (turn, outcome)
        });
        let Some((turn, outcome)) = asking.await else { return };
        let id = self.keep(&outcome.trace);
        self.work.set(None);
        _ = self.change(|table| table.settle(ticket, &turn, &outcome, id));
    }

    /// Whether the company may be asked beside a model that plays. A move must not wait for it.
    fn can_overlap(&self) -> bool {
        !self.table.read_untracked().setup().seats.contains(&Seat::Person)
            && !self.connections.is_serial("omok")
    }

    fn react(&'static self) {
        let Some(model) = self.connections.model("omok") else { return };
        let can_overlap = self.can_overlap();
        let Some((reaction, question)) = self.table.write().reaction(can_overlap) else {
            return;
        };
        let game = self.table.read_untracked().id();
        self.reacting.set_value(Some(Task::spawn(async move {
            let Ok(asking) = consult::company(model, question).await else { return };
            let outcome = asking.await;
            self.meter.add(game, outcome.trace.usage());
            let id = self.keep(&outcome.trace);
            _ = self.change(|table| table.hear(&reaction, &outcome, id));
            self.company_failure.set(if let Ending::Failed { failure, .. } = outcome.ending {
                Some(failure)
            } else {
                None
            });
        })));
    }

    fn keep(&self, trace: &Trace) -> Id {
        let id = clock::fresh_id();
        self.store.put(Self::trace_key(id), trace);
        id
    }
}
