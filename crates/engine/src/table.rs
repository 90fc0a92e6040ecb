//! The transposition table: what earlier searches learnt about a position.

use crate::{Score, cell::Cell};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Bound {
    #[default]
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub(crate) hash: u64,
    pub(crate) best: Cell,
    pub(crate) score: Score,
    pub(crate) depth: i16,
    pub(crate) bound: Bound,
}

pub(crate) struct Table(Vec<Entry>);

impl Table {
    pub(crate) fn new(bytes: usize) -> Self {
        Self(vec![Entry::default(); (bytes / size_of::<Entry>()).max(1)])
    }

    pub(crate) fn get(&self, hash: u64) -> Option<Entry> {
        Some(self.0[self.slot(hash)]).filter(|entry| entry.hash == hash)
    }

    pub(crate) fn put(&mut self, entry: Entry) {
        let slot = self.slot(entry.hash);
        self.0[slot] = entry;
    }

    /// Scales the hash's top half to the table's length, which is quicker than a remainder.
    fn slot(&self, hash: u64) -> usize {
        usize::try_from((hash >> 32).wrapping_mul(self.0.len() as u64) >> 32).unwrap_or_default()
    }
}
