//! The transposition table: what earlier searches learnt about a position.
//!
//! The same position is reached by many orders of moves, and again at every depth, so most of what
//! a search needs to know has been found before. Threads share the table without a lock.

use std::{
    iter,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use crate::{
    Score,
    cell::Cell,
    search::{Depth, PLY},
};

/// An entry of this search is kept against one that is shallower by more than this.
const SLACK: Depth = 3 * PLY;

/// A search that is cut off learns only which side of its window the score lies on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Bound {
    #[default]
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Entry {
    /// The default, which is off the board, when no move was searched.
    pub(crate) best: Cell,
    pub(crate) score: Score,
    /// The network's opinion, which is dear to ask for again.
    pub(crate) estimate: Score,
    pub(crate) depth: Depth,
    pub(crate) bound: Bound,
    /// Whether the player to move has an open three to answer.
    pub(crate) is_threatened: bool,
}

impl Entry {
    pub(crate) fn best(&self) -> Option<Cell> {
        Some(self.best).filter(|&cell| cell != Cell::default())
    }

    /// Whether the true score is known to lie on this entry's side of `mark`.
    pub(crate) fn settles(&self, score: Score, mark: Score) -> bool {
        self.bound != if score >= mark { Bound::AtMost } else { Bound::AtLeast }
    }

    fn packed(self) -> u64 {
        let rest =
            i16::try_from(self.best.index()).unwrap_or_default() << 3 | (self.bound as i16) << 1;
        let rest = rest | i16::from(self.is_threatened);
        bytemuck::cast([self.score.raw(), self.estimate.raw(), self.depth, rest])
    }

    fn unpacked(word: u64) -> Self {
        let [score, estimate, depth, rest]: [i16; 4] = bytemuck::cast(word);
        let rest = usize::from(rest.cast_unsigned());
        Self {
            best: Cell::at(rest >> 3),
            score: Score::from_raw(score),
            estimate: Score::from_raw(estimate),
            depth,
            bound: [Bound::Exact, Bound::AtLeast, Bound::AtMost, Bound::Exact][rest >> 1 & 3],
            is_threatened: rest & 1 == 1,
        }
    }
}

/// The two words are not written together. So the key is the hash mixed with the entry, and halves
/// from two threads match no position. The key's low byte says which search wrote it.
#[derive(Default)]
#[repr(align(16))]
struct Slot {
    key: AtomicU64,
    entry: AtomicU64,
}

pub(crate) struct Table {
    slots: Vec<Slot>,
    /// Counts searches, so that old entries give way to new ones.
    search: u8,
}

impl Table {
    pub(crate) fn new(bytes: usize) -> Self {
        let length = (bytes / size_of::<Slot>()).max(1);
        Self { slots: iter::repeat_with(Slot::default).take(length).collect(), search: 0 }
    }

    pub(crate) const fn start_search(&mut self) {
        self.search = self.search.wrapping_add(1);
    }

    /// Starts a slot on its way from memory, which takes about as long as making a move.
    pub(crate) fn prefetch(&self, hash: u64) {
        prefetch(self.slot(hash));
    }

    pub(crate) fn get(&self, hash: u64) -> Option<Entry> {
        let slot = self.slot(hash);
        let (key, word) = (slot.key.load(Relaxed), slot.entry.load(Relaxed));
        is_same_position(key ^ word, hash).then(|| Entry::unpacked(word))
    }

    pub(crate) fn put(&self, hash: u64, entry: Entry) {
        let slot = self.slot(hash);
        let (key, old) = (slot.key.load(Relaxed), slot.entry.load(Relaxed));
        if key.to_le_bytes()[0] != self.search
            || entry.depth + SLACK >= Entry::unpacked(old).depth
            || (is_same_position(key ^ old, hash) && entry.score.is_certain())
        {
            let word = entry.packed();
            slot.key.store((hash ^ word) & !0xff | u64::from(self.search), Relaxed);
            slot.entry.store(word, Relaxed);
        }
    }

    /// Scales the hash's top half to the table's length, which is quicker than a remainder.
    fn slot(&self, hash: u64) -> &Slot {
        &self.slots[((hash >> 32).wrapping_mul(self.slots.len() as u64) >> 32) as usize]
    }
}

#[cfg(target_arch = "x86_64")]
fn prefetch(slot: &Slot) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    fearless_simd::kernel!(
        #[inline]
        fn kernel(_sse2: Sse2, slot: &Slot) {
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(slot).cast());
        }
    );
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        kernel(sse2, slot);
    }
}

#[cfg(not(target_arch = "x86_64"))]
const fn prefetch(_: &Slot) {}

const fn is_same_position(stored: u64, hash: u64) -> bool {
    (stored ^ hash) >> 8 == 0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::cell::CELLS;

    proptest! {
        #[test]
        fn an_entry_comes_back_whole_and_only_for_its_position(
            hash in 1 << 16..u64::MAX,
            (score, estimate, depth) in (any::<i16>(), any::<i16>(), 0..6_000_i16),
            best in (0..CELLS).prop_map(Cell::at),
            bound in prop::sample::select(&[Bound::Exact, Bound::AtLeast, Bound::AtMost]),
            is_threatened: bool,
        ) {
            let [score, estimate] = [score, estimate].map(Score::from_raw);
            let entry = Entry { best, score, estimate, depth, bound, is_threatened };
            let table = Table::new(0);
            table.put(hash, entry);
            prop_assert_eq!(table.get(hash), Some(entry));
            prop_assert_eq!(table.get(hash ^ 1 << 8), None);
        }
    }
}
