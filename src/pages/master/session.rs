//! Connects a match to the rules' worker, the models and the store.

use std::time::Duration;

use futures::future::join;
use leptos::{prelude::*, task::spawn_local};
use madang_games::{Job, Task as Wanted};
use madang_llm::Trace;
use madang_rooms::{
    Id, Ticket,
    master::{Known, Match, Need, Rulebook, Unheard},
};

use crate::{
    connection::{Connections, Readiness},
    i18n,
    pages::asking::Asker,
    platform::{
        clock,
        local::remembered,
        store::{Record, Store},
        task::Task,
        worker,
    },
};

/// The name under which the room's model is chosen, and its traces are filed.
pub const NAME: &str = "master";

/// A cheaper model can be chosen for reading which game is meant.
pub const NAMER: &str = "master/names";

/// An answer that comes at once is hard to follow.
const SHORTEST_THOUGHT: Duration = Duration::from_millis(400);

pub struct Session {
    pub game: RwSignal<Match>,
    /// Whether the match is on show, and not the choice of games.
    pub is_open: RwSignal<bool>,
    pub draft: RwSignal<String>,
    pub unheard: RwSignal<Option<Unheard>>,
    pub asker: Asker,
    pub connections: &'static Connections,
    pub store: &'static Store,
    last_opened: RwSignal<Option<Id>>,
    /// What the match is waiting for, and whether that is a model. Dropping a task cancels it.
    work: RwSignal<Option<(Task, bool)>>,
}

impl Session {
    pub fn new(store: &'static Store, connections: &'static Connections) -> &'static Self {
        let (is_open, draft, unheard, asker, work) = Default::default();
        let (game, last_opened) = (
            RwSignal::new(Match::of_known(clock::fresh_id(), Known::TicTacToe)),
            remembered("match"),
        );
        let session: &'static Self = Box::leak(Box::new(Self {
            game,
            is_open,
            draft,
            unheard,
            asker,
            connections,
            store,
            last_opened,
            work,
        }));
        let has_model = Memo::new(move |_| session.has_model());
        Effect::watch(move || has_model.get(), move |_, _, _| session.advance(), false);
        store.on_news(move |places| {
            if places.contains(&(Match::SHELF, session.game.read_untracked().id().to_string())) {
                spawn_local(session.take_up(session.game.read_untracked().id()));
            }
        });
        session
    }

    /// Takes up the match that was open last.
    pub async fn load(&'static self) {
        if let Some(id) = self.last_opened.get_untracked() {
            self.is_open.set(true);
            self.take_up(id).await;
        }
    }

    async fn take_up(&'static self, id: Id) {
        match self.store.get(&id.to_string()).await {
            Some(game) if self.is_open.get_untracked() => self.open(game),
            _ => self.leave(),
        }
    }

    pub fn open(&'static self, game: Match) {
        self.work.set(None);
        self.unheard.set(None);
        self.last_opened.set(Some(game.id()));
        self.game.set(game);
        self.is_open.set(true);
        self.advance();
    }

    pub fn leave(&self) {
        self.work.set(None);
        self.last_opened.set(None);
        self.is_open.set(false);
    }

    pub fn has_model(&self) -> bool {
        self.connections.readiness(NAME) == Readiness::Ready
    }

    pub fn is_asking(&self) -> bool {
        self.work.read().as_ref().is_some_and(|&(_, is_model)| is_model)
    }

    /// Whether the match waits for a model, and there is none.
    pub fn lacks_model(&self) -> bool {
        let needs_one = || {
            matches!(
                self.game.read().need(i18n::language()),
                Some((_, Need::Model(_) | Need::Module(_)))
            )
        };
        self.connections.readiness(NAME) == Readiness::NoModel && needs_one()
    }

    pub fn trace_key(game: Id, trace: Id) -> String {
        format!("{game}/{trace}")
    }

    pub fn say(&'static self, text: &str) -> Result<(), Unheard> {
        let has_model = untrack(|| self.has_model());
        let heard = self.change(|game| game.say(text, has_model, clock::fresh_id()));
        self.unheard.set(heard.err());
        heard
    }

    /// Every change comes through here. It is stored, and cancels any work that it makes stale.
    pub fn change<T>(&'static self, change: impl FnOnce(&mut Match) -> T) -> T {
        let before = self.game.get_untracked();
        let result = change(&mut self.game.write());
        self.follow_up(&before);
        result
    }

    fn follow_up(&'static self, before: &Match) {
        let game = self.game.get_untracked();
        if game.ticket() != before.ticket() {
            self.work.set(None);
        }
        // Showing a position changes nothing that is stored, so two tabs do not echo each other.
        let is_news = serde_json::to_string(&game).ok() != serde_json::to_string(before).ok();
        if is_news && (game.is_started() || game.making().is_some()) {
            self.store.put(game.id().to_string(), &game);
        }
        if let Some(rulebook) = game.rulebook().filter(|_| before.rulebook().is_none()) {
            self.store.put::<Rulebook>(rulebook.id.to_string(), &rulebook);
        }
        self.store.commit();
        self.advance();
    }

    /// Starts on whatever the match needs, unless that is under way.
    fn advance(&'static self) {
        let need = self.game.read_untracked().need(i18n::language());
        let is_idle = self.is_open.get_untracked() && self.work.read_untracked().is_none();
        let Some((ticket, need)) = need.filter(|_| is_idle) else { return };
        self.work.set(Some(match (need, self.connections.model(NAME)) {
            (Need::Rules(job), _) => (Task::spawn(self.consult_rules(ticket, job)), false),
            (_, None) => return,
            (Need::Model(mut form), Some(model)) => {
                let asking = async move {
                    let outcome = self.asker.ask(model, &mut form, |_, _| {}).await;
                    let id = self.keep(&outcome.trace);
                    _ = self.change(|game| game.hear(ticket, outcome, id));
                };
                (Task::spawn(asking), true)
            }
            (Need::Module(brief), Some(model)) => {
                let asking = async move {
                    // A sandbox that cannot be downloaded must not be blamed on the model.
                    let rules = Known::TicTacToe.rules(None);
                    let trial = worker::referee(Job { rules, moves: vec![], task: Wanted::Show });
                    if let fault @ Err(_) = trial.await {
                        _ = self.change(|game| game.receive(ticket, fault, clock::fresh_id()));
                        return;
                    }
                    let outcome = self
                        .asker
                        .ask(model, &mut brief.commission(worker::referee), |_, _| {})
                        .await;
                    let id = self.keep(&outcome.trace);
                    _ = self.change(|game| game.adopt(ticket, outcome, id));
                };
                (Task::spawn(asking), true)
            }
        }));
    }

    async fn consult_rules(&'static self, ticket: Ticket, job: Job) {
        let pause =
            if matches!(job.task, Wanted::Choose(_)) { SHORTEST_THOUGHT } else { Duration::ZERO };
        let (report, ()) = join(worker::referee(job), clock::sleep(pause)).await;
        _ = self.change(|game| game.receive(ticket, report, clock::fresh_id()));
    }

    fn keep(&self, trace: &Trace) -> Id {
        let id = clock::fresh_id();
        self.store.put(Self::trace_key(self.game.read_untracked().id(), id), trace);
        id
    }
}
