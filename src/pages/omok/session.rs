//! Connects the table to the engine's worker and the store.

use std::time::Duration;

use futures::future::join;
use leptos::prelude::*;
use madang_omok::Point;
use madang_rooms::omok::{Refusal, Setup, Table};

use crate::{
    platform::{clock, local::remembered, store::Store, task::Task, worker},
    ui::board::Pick,
};

/// An answer that comes at once is hard to follow.
const SHORTEST_THOUGHT: Duration = Duration::from_millis(300);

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
    store: &'static Store,
    thinking: StoredValue<Option<Task>>,
}

impl Session {
    pub fn new(store: &'static Store) -> Self {
        Self {
            table: RwSignal::new(Table::new(clock::fresh_id(), Setup::default())),
            cues: RwSignal::default(),
            shows_numbers: remembered("move-numbers"),
            store,
            thinking: StoredValue::default(),
        }
    }

    /// Takes up the latest game.
    pub async fn load(&'static self) {
        if let Some(table) = self.store.get("").await {
            self.table.set(table);
        }
    }

    pub fn pick(&'static self, Pick { point, by_touch }: Pick) {
        let verdict = self.table.read_untracked().check(point);
        if verdict.is_err() || by_touch && self.cues.get_untracked().aimed != Some(point) {
            self.cues.update(|cues| {
                (cues.aimed, cues.refusal) = (verdict.ok().map(|()| point), verdict.err());
            });
        } else {
            self.change(|table| _ = table.play(point));
        }
    }

    pub fn start(&'static self, setup: Setup) {
        self.change(|table| *table = Table::new(clock::fresh_id().after(Some(table.id())), setup));
    }

    /// Every change comes through here: it is stored, and cancels whatever the engine was doing.
    pub fn change(&'static self, change: impl FnOnce(&mut Table)) {
        self.table.update(change);
        let table = self.table.read_untracked();
        self.store.put(table.id().to_string(), &*table);
        self.store.commit();
        self.think();
    }

    /// Lets the engine move, if it is its turn.
    pub fn think(&'static self) {
        self.cues.set(Cues::default());
        let work = self.table.read_untracked().engine_job().map(|(ticket, job)| async move {
            match join(worker::run(&job), clock::sleep(SHORTEST_THOUGHT)).await.0 {
                Ok(point) => self.change(|table| _ = table.receive(ticket, point)),
                Err(_) => self.cues.write().engine_failed = true,
            }
        });
        self.thinking.set_value(work.map(Task::spawn));
    }

    pub fn hint(&'static self) {
        let Some((_, job)) = self.table.read_untracked().hint_job() else { return };
        self.cues.set(Cues { is_hinting: true, ..Cues::default() });
        self.thinking.set_value(Some(Task::spawn(async move {
            let hint = worker::run(&job).await.ok();
            self.cues.set(Cues { hint, engine_failed: hint.is_none(), ..Cues::default() });
        })));
    }
}
