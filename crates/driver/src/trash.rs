//! Deleting, and undoing that. What was deleted waits in this tab's memory alone, so it is in no
//! store and no export.

use madang_catalog::{RoomKind, Shelf};
use madang_rooms::{
    item::{Item, Listed},
    record::{Range, Records},
};

use crate::{DraftKey, Library, ports::StoreError, store::Revision, tabs::Message};

/// A deletion that can be undone.
#[derive(Clone, Debug)]
pub struct Deletion {
    name: String,
    item: Item,
    revisions: Vec<Revision>,
    drafts: Vec<(DraftKey, String)>,
    ranges: Vec<Range>,
    /// The records on these shelves are the thing itself. The others only go with it.
    shelves: [Option<Shelf>; 2],
    sweep: fn(&mut Records),
}

/// Why a deletion is not undone.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UndoError {
    /// Its place has changed since, or is gone.
    #[error("what it was deleted from has changed")]
    Overtaken,
    /// It can be tried again.
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl Deletion {
    pub(crate) fn new<L: Listed>(name: String, item: Item, revisions: Vec<Revision>) -> Self {
        Self {
            name,
            item,
            revisions,
            drafts: Vec::new(),
            ranges: affected::<L>(item),
            shelves: [Some(L::KIND.shelf()), L::MESSAGES],
            sweep: L::sweep,
        }
    }

    /// What the person knows the thing as.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it took something out of a summary that is still there.
    pub fn has_changed_summary(&self) -> bool {
        self.revisions.iter().any(|it| it.address.0 == Shelf::Summaries && it.after.is_some())
    }

    fn undo(&self, records: &mut Records) -> Result<Item, UndoError> {
        let mut restored = records.clone();
        for Revision { address, before, after } in &self.revisions {
            if records.0.get(address) == after.as_ref() {
                restored.set(address.clone(), before.clone());
            } else if self.shelves.contains(&Some(address.0))
                && records.0.get(address) != before.as_ref()
            {
                return Err(UndoError::Overtaken);
            }
        }
        if self.item.head().is_some_and(|head| !restored.0.contains_key(&head)) {
            return Err(UndoError::Overtaken);
        }
        // A trace that comes back may quote something that was deleted in the meantime.
        (self.sweep)(&mut restored);
        *records = restored;
        Ok(self.item)
    }
}

pub(crate) fn affected<L: Listed>(item: Item) -> Vec<Range> {
    let mut ranges = item.ranges();
    ranges.extend(L::swept(item).into_iter().filter(|range| !item.ranges().contains(range)));
    ranges
}

impl Library {
    /// Deletes an item, with all that is filed under it and every quotation of it.
    pub async fn delete<L: Listed>(&self, item: Item, name: String) -> Result<(), StoreError> {
        self.store.replay_journals().await;
        let remove = move |records: &mut Records| {
            records.0.retain(|address, _| Item::owning(L::KIND, address) != Some(item));
            L::sweep(records);
        };
        let (revisions, ()) = self.store.rewrite(affected::<L>(item), remove).await?;
        let drafts = self.take_drafts(item);
        // The second of two taps finds nothing left.
        if !revisions.is_empty() {
            self.tabs.send(&Message::Deleted(item));
            self.discard(Deletion { drafts, ..Deletion::new::<L>(name, item, revisions) });
        }
        Ok(())
    }

    pub(crate) fn discard(&self, deletion: Deletion) {
        self.trash.borrow_mut().push(deletion);
        self.host.library_changed();
    }

    /// Looks at a room's deletions, the latest last.
    pub fn with_deletions<T>(&self, room: RoomKind, look: impl FnOnce(&[&Deletion]) -> T) -> T {
        look(
            &self
                .trash
                .borrow()
                .iter()
                .filter(|it| it.item.kind().room() == room)
                .collect::<Vec<_>>(),
        )
    }

    /// Undoes a room's latest deletion, and returns the item that is back or whole again.
    pub async fn undo(&self, room: RoomKind) -> Result<Option<Item>, UndoError> {
        let latest = self.trash.borrow().iter().rposition(|it| it.item.kind().room() == room);
        let Some(at) = latest else { return Ok(None) };
        let deletion = self.trash.borrow_mut().remove(at);
        let undone = deletion.clone();
        match self.store.rewrite(deletion.ranges.clone(), move |records| undone.undo(records)).await
        {
            Ok((_, item)) => {
                let item = item?;
                for (key, text) in &deletion.drafts {
                    self.keep_draft(key, text);
                }
                Ok(Some(item))
            }
            Err(error) => {
                self.discard(deletion);
                Err(error.into())
            }
        }
    }

    /// Makes a room's deletions final.
    pub fn empty_trash(&self, room: RoomKind) {
        self.trash.borrow_mut().retain(|deletion| deletion.item.kind().room() != room);
        self.host.library_changed();
    }
}
