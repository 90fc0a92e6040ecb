//! A page that closes cannot wait for the database. It leaves its unsaved writes in memory that
//! is written at once, and the next page to come lands them.

use super::{Store, queue::Batch};

const PREFIX: &str = "journal.";

impl Store {
    pub fn write_journal(&self) {
        let batches = [&*self.in_flight.borrow(), &*self.waiting.borrow()].map(Batch::clone);
        let is_needed = self.is_durable && batches.iter().any(|batch| !batch.0.is_empty());
        let text = if is_needed { serde_json::to_string(&batches).ok() } else { None };
        self.has_journal.set(text.is_some());
        self.host.shared_memory().set(&self.journal_name(), text.as_deref());
    }

    /// A page that comes back from the browser's cache goes on, and must not leave a stale journal.
    pub(super) fn update_journal(&self) {
        if self.has_journal.get() {
            self.write_journal();
        }
    }

    pub async fn replay_journals(&self) {
        if !self.is_durable {
            return;
        }
        let memory = self.host.shared_memory();
        let is_foreign = |name: &String| name.starts_with(PREFIX) && *name != self.journal_name();
        for name in memory.names().into_iter().filter(is_foreign) {
            let text = memory.get(&name).unwrap_or_default();
            let batches: Vec<Batch> = serde_json::from_str(&text).unwrap_or_default();
            for batch in batches {
                let Ok(landed) = self.commit(batch).await else { return };
                self.tabs.changed_here(landed);
            }
            memory.set(&name, None);
        }
    }

    fn journal_name(&self) -> String {
        format!("{PREFIX}{}", self.tabs.id())
    }
}
