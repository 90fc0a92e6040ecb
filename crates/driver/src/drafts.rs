//! Text that has been typed, and not yet sent or saved.

use madang_rooms::item::Item;

use crate::Library;

/// Names a draft.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DraftKey(String);

impl DraftKey {
    /// A field of an item. Its draft is deleted with the item.
    pub fn of(item: Item, field: &str) -> Self {
        Self(format!("draft.{:?}.{item}.{field}", item.kind()))
    }

    /// A field that belongs to no item.
    pub fn named(field: &str) -> Self {
        Self(format!("draft.{field}"))
    }
}

impl Library {
    /// What was last typed there.
    pub fn draft(&self, key: &DraftKey) -> Option<String> {
        self.host.shared_memory().get(&key.0)
    }

    /// Keeps what has been typed.
    pub fn keep_draft(&self, key: &DraftKey, text: &str) {
        self.host.shared_memory().set(&key.0, Some(text));
    }

    /// Forgets a text that has been sent or discarded, unless another tab has typed since.
    pub fn discard_draft(&self, key: &DraftKey, text: &str) {
        if self.draft(key).is_some_and(|kept| kept == text) {
            self.host.shared_memory().set(&key.0, None);
        }
    }

    pub(crate) fn take_drafts(&self, item: Item) -> Vec<(DraftKey, String)> {
        let memory = self.host.shared_memory();
        let DraftKey(prefix) = DraftKey::of(item, "");
        let names = memory.names().into_iter().filter(|name| name.starts_with(&prefix));
        let take = |name: String| {
            let text = memory.get(&name)?;
            memory.set(&name, None);
            Some((DraftKey(name), text))
        };
        names.filter_map(take).collect()
    }
}
