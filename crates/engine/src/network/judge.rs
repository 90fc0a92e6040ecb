//! The network at work in a search. It catches up with the position only when it is asked.
//!
//! The loops are compiled for several instruction sets, and the best is chosen at run time.

use fearless_simd::{Level, dispatch, i16x32, i32x16, prelude::*};
use fearless_simd_macros::simd;
use madang_omok::{Size, Stone};

use super::{
    LANES, Network, RATING_UNIT, Rating,
    fixed::{Row, TO_RATING},
    inputs,
    window::{self, HOLDERS, OFF_BOARD},
};
use crate::{
    Score,
    cell::{CELLS, Cell, DIRECTIONS},
    lines::Lines,
    position::Position,
};

/// How many windows hold any one cell.
const WINDOWS: usize = DIRECTIONS.len() * HOLDERS.len();
/// No rating is further from nothing, so two of them can be added or subtracted.
const LARGEST_RATING: i32 = 40 * RATING_UNIT as i32;

/// The sum of a cell's four windows, for black and for white.
type Sum = [Row; 2];
/// The same over the whole board, where each player's numbers take two vectors.
type Activity = [[[i32; LANES / 2]; 2]; 2];

/// What a move does to one window.
#[derive(Clone, Copy, Default)]
struct Change {
    /// Where black's channels and white's were, and where they are now.
    lost: [u16; 2],
    won: [u16; 2],
    /// Where its centre's sum was.
    sum: u16,
}

type Changes = [[Change; HOLDERS.len()]; DIRECTIONS.len()];

/// What one move has changed.
struct Frame {
    cell: Cell,
    stone: Stone,
    /// That of the position after the move.
    hash: u64,
    changes: Changes,
    /// The board's activity after the move.
    activity: Activity,
}

pub(crate) struct Judge<'a> {
    network: &'a Network,
    level: Level,
    /// One for each move that the rest reflects.
    frames: Vec<Frame>,
    /// The slot of each cell's window in each direction.
    slots: Box<[[u16; DIRECTIONS.len()]; CELLS]>,
    /// A move adds new sums and leaves the old ones, which serve again when it is taken back.
    sums: Vec<Sum>,
    /// Where each cell's sum is. The first sum is that of a cell with no stone in sight.
    latest: Box<[u16; CELLS]>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(network: &'a Network, size: Size) -> Self {
        let (lines, mut slots) = (Lines::new(size), Box::new([[OFF_BOARD; _]; _]));
        for cell in size.points().map(Cell::of) {
            slots[cell.index()] = window::slots_around(&lines, cell);
        }
        Self {
            network,
            level: Level::new(),
            frames: Vec::new(),
            slots,
            sums: vec![Sum::default()],
            latest: bytemuck::zeroed_box(),
        }
    }

    pub(crate) fn estimate(&mut self, position: &Position) -> Score {
        let hidden = self.hidden(position);
        let weights = &self.network.weights;
        Score::estimate(dispatch!(self.level, simd => weights.log_odds(simd, hidden.load(simd))))
    }

    /// The logarithm of the odds that each move is the best, give or take a constant.
    pub(crate) fn log_odds(&mut self, position: &Position, cells: &[Cell]) -> Vec<f32> {
        let ratings = self.rate(position, cells).into_iter();
        ratings.map(|rating| f32::from(rating) / f32::from(RATING_UNIT)).collect()
    }

    pub(crate) fn rate(&mut self, position: &Position, cells: &[Cell]) -> Vec<Rating> {
        let hidden = self.hidden(position);
        dispatch!(self.level, simd => self.ratings(simd, &hidden, position, cells))
    }

    #[expect(clippy::cast_possible_truncation, reason = "it is clamped")]
    #[simd]
    fn ratings<S: Simd>(
        &self,
        simd: S,
        hidden: &Row,
        position: &Position,
        cells: &[Cell],
    ) -> Vec<Rating> {
        let weights = &*self.network.weights;
        let attention = weights.attention(simd, hidden.load(simd), position.turn());
        let hints = inputs::hints(position);
        // With room for a caller to pad them to whole vectors.
        let mut ratings = Vec::with_capacity(cells.len() + LANES);
        ratings.resize(cells.len(), 0);
        for (rating, &cell) in ratings.iter_mut().zip(cells) {
            let [black, white] = &self.sums[usize::from(self.latest[cell.index()])];
            let products = black.load(simd).max(0).pairwise_dot_product(attention[0])
                + white.load(simd).max(0).pairwise_dot_product(attention[1]);
            let seen = (products.reduce_sum() >> TO_RATING).clamp(-LARGEST_RATING, LARGEST_RATING);
            let [threats, last, before] = hints(cell);
            *rating = seen as Rating
                + weights.hints[threats]
                + weights.hints[last]
                + weights.hints[before];
        }
        ratings
    }

    /// A position that was reached by other orders of moves needs no catching up.
    fn hidden(&mut self, position: &Position) -> Row {
        while self
            .frames
            .last()
            .is_some_and(|it| Some(it.hash) != position.hash_at(self.frames.len()))
        {
            self.take_back();
        }
        dispatch!(self.level, simd => self.catch_up(simd, position))
    }

    #[simd]
    fn catch_up<S: Simd>(&mut self, simd: S, position: &Position) -> Row {
        for (index, &cell) in position.moves().iter().enumerate().skip(self.frames.len()) {
            let hash = position.hash_at(index + 1).unwrap_or_default();
            self.place(simd, cell, position.mover(index), hash);
        }
        let mut activity = [i16x32::splat(simd, 0); 2];
        for (narrow, [low, high]) in activity.iter_mut().zip(self.activity()) {
            *narrow = i32x16::load_array_ref(simd, low)
                .saturating_narrow(i32x16::load_array_ref(simd, high));
        }
        Row(self.network.weights.hidden(simd, activity, position).to_array())
    }

    fn activity(&self) -> &Activity {
        self.frames.last().map_or(&[[[0; _]; _]; _], |frame| &frame.activity)
    }

    fn take_back(&mut self) {
        let Some(Frame { cell, stone, changes, .. }) = self.frames.last() else { return };
        // Backwards, because the move's own cell was replaced four times.
        for (direction, changes) in changes.iter().enumerate().rev() {
            for (holder, change) in HOLDERS.iter().zip(changes) {
                let centre = cell.shifted(holder.steps * DIRECTIONS[direction]).index();
                self.slots[centre][direction] -= holder.slot_gain(*stone);
                self.latest[centre] = change.sum;
            }
        }
        self.frames.truncate(self.frames.len() - 1);
    }

    /// All the look-ups come before any arithmetic, so that their waits for memory overlap.
    #[simd]
    fn place<S: Simd>(&mut self, simd: S, cell: Cell, stone: Stone, hash: u64) {
        let first = 1 + self.frames.len() * WINDOWS;
        if self.sums.len() < first + WINDOWS {
            self.sums.resize(first + WINDOWS, Sum::default());
        }
        let changes = self.change_windows(cell, stone, first);
        let mut activity = *self.activity();
        let (channels, sums) = (&*self.network.channels, &mut self.sums[..first + WINDOWS]);
        for (side, [low, high]) in activity.iter_mut().enumerate() {
            let mut gain = i16x32::splat(simd, 0);
            for (next, change) in (first..).zip(changes.as_flattened()) {
                let before = sums[usize::from(change.sum)][side].load(simd);
                let after = before + channels[usize::from(change.won[side])].load(simd)
                    - channels[usize::from(change.lost[side])].load(simd);
                gain += after.max(0) - before.max(0);
                after.store_array(&mut sums[next][side].0);
            }
            let (low_gain, high_gain) = gain.widen();
            (i32x16::load_array_ref(simd, low) + low_gain).store_array(low);
            (i32x16::load_array_ref(simd, high) + high_gain).store_array(high);
        }
        self.frames.push(Frame { cell, stone, hash, changes, activity });
    }

    /// Puts the stone in each window that holds its cell, and gives their centres the places for
    /// new sums from `first` on.
    #[expect(clippy::cast_possible_truncation, reason = "a full board has 14,400 sums")]
    #[inline]
    fn change_windows(&mut self, cell: Cell, stone: Stone, first: usize) -> Changes {
        let (by_slot, slots, latest) =
            (&*self.network.by_slot, &mut *self.slots, &mut *self.latest);
        let mut changes = Changes::default();
        let mut next = first as u16;
        for (direction, changes) in changes.iter_mut().enumerate() {
            for (holder, change) in HOLDERS.iter().zip(changes) {
                let centre = cell.shifted(holder.steps * DIRECTIONS[direction]).index();
                let slot = &mut slots[centre][direction];
                change.lost = by_slot[usize::from(*slot)];
                *slot += holder.slot_gain(stone);
                change.won = by_slot[usize::from(*slot)];
                change.sum = std::mem::replace(&mut latest[centre], next);
                next += 1;
            }
        }
        changes
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::position::tests::games;

    proptest! {
        #[test]
        fn an_opinion_does_not_depend_on_what_was_asked_before(
            game in games(),
            steps in prop::collection::vec((0..4_usize, 0..4_usize), 0..20),
        ) {
            let (network, mut position) = (Network::trained(game.rule()), Position::of(&game));
            let mut judge = Judge::new(network, game.size());
            for (back, ahead) in steps {
                // The moves come back in the other order, which often gives the same position.
                let taken: Vec<_> = position.moves().iter().rev().take(back).copied().collect();
                (0..back).for_each(|_| position.undo());
                taken.iter().take(ahead).for_each(|&cell| position.play(cell));
                let mut fresh = Judge::new(network, game.size());
                let cells: Vec<_> = position.surroundings().collect();
                prop_assert_eq!(judge.estimate(&position), fresh.estimate(&position));
                prop_assert_eq!(judge.rate(&position, &cells), fresh.rate(&position, &cells));
            }
        }
    }
}
