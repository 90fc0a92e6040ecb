//! Runs a model through the tasks, and keeps the cards.

use leptos::prelude::*;
use madang_llm::Failure;
use madang_rooms::{Id, score::Card};

use crate::{
    connection::Connections,
    platform::{
        clock,
        store::{Record, Store},
        task::Task,
        worker,
    },
};

/// The name under which the model to score is chosen.
pub const NAME: &str = "score";

/// Why a run ended early.
#[derive(Clone)]
pub enum Stop {
    Model(Failure),
    Rules,
}

pub struct Session {
    /// Oldest first.
    pub cards: RwSignal<Vec<Card>>,
    pub is_quick: RwSignal<bool>,
    pub stop: RwSignal<Option<Stop>>,
    pub connections: &'static Connections,
    store: &'static Store,
    /// The card that is being filled in. Dropping the task cancels that.
    work: RwSignal<Option<(Id, Task)>>,
}

impl Session {
    pub fn new(store: &'static Store, connections: &'static Connections) -> &'static Self {
        let (cards, stop, work) = Default::default();
        let is_quick = RwSignal::new(true);
        let session: &'static Self =
            Box::leak(Box::new(Self { cards, is_quick, stop, connections, store, work }));
        store.on_news(move |places| {
            if places.iter().any(|(shelf, _)| *shelf == Card::SHELF) {
                leptos::task::spawn_local(session.load());
            }
        });
        session
    }

    pub async fn load(&self) {
        self.cards.set(self.store.last("", None, usize::MAX).await.0);
    }

    pub fn running(&self) -> Option<Id> {
        self.work.read().as_ref().map(|&(id, _)| id)
    }

    pub fn model_name(&self) -> Option<String> {
        self.connections.chosen(NAME).map(|model| model.name)
    }

    fn source(&self) -> Option<String> {
        serde_json::to_string(&self.connections.chosen(NAME)?.source).ok()
    }

    /// Whether the card is that of the model that is chosen now.
    pub fn is_chosen(&self, card: &Card) -> bool {
        self.model_name().as_ref() == Some(&card.model)
            && (card.source.is_none() || card.source == self.source())
    }

    pub fn start(&'static self) {
        if let Some(name) = untrack(|| self.model_name()) {
            let mut card = Card::new(clock::fresh_id(), &name, self.is_quick.get_untracked());
            card.source = untrack(|| self.source());
            self.carry_on(card);
        }
    }

    /// Puts the tasks that have no score yet.
    pub fn carry_on(&'static self, mut card: Card) {
        card.forget_errors();
        self.stop.set(None);
        let id = card.id;
        let marking = async move {
            // One card must not mix two models, should the choice change meanwhile.
            while let Some(task) = card.next_task().filter(|_| untrack(|| self.is_chosen(&card)))
                && let Some(model) = self.connections.model(NAME)
            {
                let Ok(mark) = task.put_to(&model, worker::referee).await else {
                    self.stop.set(Some(Stop::Rules));
                    break;
                };
                card.marks.push(mark);
                self.save(&card);
                if let Some(failure) = card.obstacle() {
                    self.stop.set(Some(Stop::Model(failure.clone())));
                    break;
                }
            }
            self.cancel();
        };
        self.work.set(Some((id, Task::spawn(marking))));
    }

    pub fn cancel(&self) {
        self.work.set(None);
    }

    pub fn delete(&self, id: Id) {
        self.cards.write().retain(|card| card.id != id);
        self.store.remove([(Card::SHELF, id.to_string())]);
        self.store.commit();
    }

    fn save(&self, card: &Card) {
        self.store.put(card.id.to_string(), card);
        self.store.commit();
        let cards = &mut *self.cards.write();
        match cards.iter_mut().find(|old| old.id == card.id) {
            Some(old) => old.clone_from(card),
            None => cards.push(card.clone()),
        }
    }
}
