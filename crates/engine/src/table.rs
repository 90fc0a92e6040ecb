//! The transposition table: what earlier searches learnt about a position.

use crate::{Score, cell::Cell, search::Depth};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Bound {
    #[default]
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    /// The default, which is off the board, when no move was searched.
    pub(crate) best: Cell,
    pub(crate) score: Score,
    /// The network's opinion, which is dear to ask for again.
    pub(crate) estimate: Score,
    pub(crate) depth: Depth,
    pub(crate) bound: Bound,
}

impl Entry {
    pub(crate) fn best(&self) -> Option<Cell> {
        Some(self.best).filter(|&cell| cell != Cell::default())
    }

    /// Whether the true score is known to lie on this entry's side of `mark`.
    pub(crate) fn settles(&self, score: Score, mark: Score) -> bool {
        self.bound != if score >= mark { Bound::AtMost } else { Bound::AtLeast }
    }
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// The half of the hash that did not choose the slot.
    check: u32,
    entry: Entry,
    search: u8,
}

pub(crate) struct Table {
    slots: Vec<Slot>,
    /// Counts searches, so that old entries give way to new ones.
    search: u8,
}

impl Table {
    pub(crate) fn new(bytes: usize) -> Self {
        Self { slots: vec![Slot::default(); (bytes / size_of::<Slot>()).max(1)], search: 0 }
    }

    pub(crate) const fn start_search(&mut self) {
        self.search = self.search.wrapping_add(1);
    }

    pub(crate) fn get(&self, hash: u64) -> Option<Entry> {
        let (index, check) = self.address(hash);
        Some(self.slots[index]).filter(|slot| slot.check == check).map(|slot| slot.entry)
    }

    pub(crate) fn put(&mut self, hash: u64, entry: Entry) {
        /// An entry of this search is kept against one that is shallower by more than this.
        const SLACK: Depth = 3 * crate::search::PLY;
        let (index, check) = self.address(hash);
        let old = &mut self.slots[index];
        if old.search != self.search
            || entry.depth + SLACK >= old.entry.depth
            || (old.check == check && entry.score.is_certain())
        {
            *old = Slot { check, entry, search: self.search };
        }
    }

    /// Scales the hash's top half to the table's length, which is quicker than a remainder.
    #[expect(clippy::cast_possible_truncation, reason = "each half has 32 bits")]
    const fn address(&self, hash: u64) -> (usize, u32) {
        (((hash >> 32).wrapping_mul(self.slots.len() as u64) >> 32) as usize, hash as u32)
    }
}
