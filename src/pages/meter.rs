//! Counts the tokens that a room has cost.

use leptos::prelude::*;
use madang_llm::Usage;
use madang_rooms::Id;

use crate::platform::{clock, store::Store};

/// Each visit keeps a count of its own, and the total is their sum. Two tabs cannot then
/// overwrite each other's.
#[derive(Clone, Copy)]
pub struct Meter {
    store: &'static Store,
    room: StoredValue<Option<Id>>,
    visit: StoredValue<(Id, Usage)>,
    total: RwSignal<u64>,
}

impl Meter {
    pub fn new(store: &'static Store) -> Self {
        Self {
            store,
            room: StoredValue::new(None),
            visit: StoredValue::new((clock::fresh_id(), Usage::default())),
            total: RwSignal::new(0),
        }
    }

    /// Starts counting for this room.
    pub async fn open(self, room: Id) {
        self.visit.set_value((clock::fresh_id(), Usage::default()));
        self.room.set_value(Some(room));
        self.total.set(0);
        let (visits, _) = self.store.last::<Usage>(&format!("{room}/"), None, usize::MAX).await;
        self.total.set(visits.into_iter().sum::<Usage>().total());
    }

    /// The caller commits the store.
    pub fn add(self, room: Id, usage: Option<Usage>) {
        let Some(usage) = usage else { return };
        if self.room.get_value().is_some_and(|open| open != room) {
            // An answer that comes late counts for the room that asked.
            return self.store.put(format!("{room}/{}", clock::fresh_id()), &usage);
        }
        let (visit, spent) = &mut *self.visit.write_value();
        *spent = [*spent, usage].into_iter().sum();
        self.store.put(format!("{room}/{visit}"), spent);
        self.total.update(|total| *total = total.saturating_add(usage.total()));
    }

    pub fn total(self) -> Option<u64> {
        Some(self.total.get()).filter(|&total| total > 0)
    }
}
