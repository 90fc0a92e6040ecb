//! The network at work in a search. It catches up with the position only when it is asked.
//!
//! The loops are compiled for several instruction sets, and the best is chosen at run time.

use fearless_simd::{Level, dispatch, f32x16, i8x32, i16x16, i32x8, i32x16, prelude::*};
use fearless_simd_macros::simd;
use madang_omok::{Size, Stone};

use super::{
    Channels, Network, UNIT, inputs,
    weights::{Activity, HINT_SCALE, Hidden, POOLING, WIDTH, facing},
    window::{self, SLOTS, WING},
};
use crate::{
    Score,
    cell::{CELLS, Cell, DIRECTIONS},
    lines::{self, Lines, MIDDLE, Stretch},
    position::Position,
};

/// How many windows hold any one cell.
const WINDOWS: usize = DIRECTIONS.len() * (2 * WING as usize + 1);
/// What the attention counts as one, in fixed point.
const ATTENTION_UNIT: f32 = 256.0;
const LANES: usize = 16;
const PARTS: usize = WIDTH / LANES;

/// The sum of a cell's four windows.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Sum([[i16; LANES]; PARTS]);

/// A window that a move alters, with where its channels were and where they now are.
#[derive(Clone, Copy, Default)]
struct Change {
    centre: Cell,
    lost: [u16; 2],
    won: [u16; 2],
}

/// What one move has changed.
struct Frame {
    cell: Cell,
    /// The centre of each window, and where its sum was before.
    replaced: [(Cell, u16); WINDOWS],
    /// The board's activity after the move.
    activity: [i32; WIDTH],
}

pub(crate) struct Judge<'a> {
    network: &'a Network,
    level: Level,
    lines: Lines,
    /// One for each move that the rest reflects.
    frames: Vec<Frame>,
    /// A move adds new sums and leaves the old ones, so taking it back needs no arithmetic.
    sums: Vec<Sum>,
    /// Where each cell's sum is. The first sum is that of a cell with no stone in sight.
    latest: Box<[u16; CELLS]>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(network: &'a Network, size: Size) -> Self {
        Self {
            network,
            level: Level::new(),
            lines: Lines::new(size),
            frames: Vec::new(),
            sums: vec![Sum::default()],
            latest: bytemuck::zeroed_box(),
        }
    }

    pub(crate) fn estimate(&mut self, position: &Position) -> Score {
        Score::estimate(dispatch!(self.level, simd => self.log_odds(simd, position)))
    }

    /// A rating for each move. One that is higher by 1 is e times as likely to be the best.
    pub(crate) fn rate(&mut self, position: &Position, cells: &[Cell]) -> Vec<f32> {
        dispatch!(self.level, simd => self.ratings(simd, position, cells))
    }

    #[simd]
    fn log_odds<S: Simd>(&mut self, simd: S, position: &Position) -> f32 {
        self.network.weights.log_odds(&self.hidden(simd, position))
    }

    #[expect(clippy::cast_precision_loss, reason = "the last digits do not matter")]
    #[simd]
    fn ratings<S: Simd>(&mut self, simd: S, position: &Position, cells: &[Cell]) -> Vec<f32> {
        let weights = &self.network.weights;
        let exact = facing(position.turn(), weights.attention(&self.hidden(simd, position)));
        let mut attention = [i16x16::splat(simd, 0); PARTS];
        for (fixed, exact) in attention.iter_mut().zip(exact.as_chunks::<LANES>().0) {
            let exact = f32x16::load_array_ref(simd, exact) * ATTENTION_UNIT;
            let (low, high) = exact.to_int::<i32x16<S>>().split();
            *fixed = low.saturating_narrow(high);
        }
        let hints = inputs::hints(position);
        let mut ratings = vec![0.0; cells.len()];
        for (rating, &cell) in ratings.iter_mut().zip(cells) {
            let Sum(parts) = &self.sums[usize::from(self.latest[cell.index()])];
            let mut products = i32x8::splat(simd, 0);
            for (part, attention) in parts.iter().zip(attention) {
                products +=
                    i16x16::load_array_ref(simd, part).max(0).pairwise_dot_product(attention);
            }
            let [threats, last, before] = hints(cell);
            let hinted = weights.hints[threats] + weights.hints[last] + weights.hints[before];
            *rating = products.reduce_sum() as f32 / (UNIT * ATTENTION_UNIT) + hinted * HINT_SCALE;
        }
        ratings
    }

    #[expect(clippy::cast_precision_loss, reason = "the last digits do not matter")]
    #[simd]
    fn hidden<S: Simd>(&mut self, simd: S, position: &Position) -> Hidden {
        let moves = position.moves();
        let shared =
            self.frames.iter().zip(moves).take_while(|(old, new)| old.cell == **new).count();
        while self.frames.len() > shared {
            self.take_back(position.mover(self.frames.len() - 1));
        }
        for &cell in &moves[shared..] {
            self.place(simd, cell, position.mover(self.frames.len()));
        }
        let mut activity: Activity = [0.0; WIDTH];
        for (pooled, total) in activity.iter_mut().zip(self.activity()) {
            *pooled = total as f32 * (POOLING / UNIT);
        }
        self.network.weights.hidden(&facing(position.turn(), activity), position)
    }

    fn activity(&self) -> [i32; WIDTH] {
        self.frames.last().map_or([0; WIDTH], |frame| frame.activity)
    }

    fn take_back(&mut self, stone: Stone) {
        let Some(frame) = self.frames.last() else { return };
        self.lines.toggle(frame.cell, stone);
        // Backwards, because the move's own cell was replaced four times.
        for &(centre, earlier) in frame.replaced.iter().rev() {
            self.latest[centre.index()] = earlier;
        }
        self.frames.truncate(self.frames.len() - 1);
    }

    #[expect(clippy::cast_possible_truncation, reason = "a full board has 14,400 sums")]
    #[simd]
    fn place<S: Simd>(&mut self, simd: S, cell: Cell, stone: Stone) {
        let first = 1 + self.frames.len() * WINDOWS;
        if self.sums.len() < first + WINDOWS {
            self.sums.resize(first + WINDOWS, Sum::default());
        }
        let changes = self.changes(cell, stone);
        let (channels, latest) = (&*self.network.channels, &mut *self.latest);
        let sums = &mut self.sums[..first + WINDOWS];
        let mut replaced = [(Cell::default(), 0); WINDOWS];
        let mut gain = [i16x16::splat(simd, 0); PARTS];
        for (count, &Change { centre, lost, won }) in changes.iter().enumerate() {
            let (lost, won) = (widened(simd, channels, lost), widened(simd, channels, won));
            let earlier = std::mem::replace(&mut latest[centre.index()], (first + count) as u16);
            let Sum(mut parts) = sums[usize::from(earlier)];
            for at in 0..PARTS {
                let before = i16x16::load_array(simd, parts[at]);
                let after = before + won[at] - lost[at];
                gain[at] += after.max(0) - before.max(0);
                parts[at] = after.to_array();
            }
            sums[first + count] = Sum(parts);
            replaced[count] = (centre, earlier);
        }
        self.lines.toggle(cell, stone);
        let mut activity = self.activity();
        for (totals, gain) in activity.as_chunks_mut::<LANES>().0.iter_mut().zip(gain) {
            for (total, gain) in totals.iter_mut().zip(gain.to_array()) {
                *total += i32::from(gain);
            }
        }
        self.frames.push(Frame { cell, replaced, activity });
    }

    /// Looked up apart from the arithmetic, so that the processor waits for them all at once.
    fn changes(&self, cell: Cell, stone: Stone) -> [Change; WINDOWS] {
        let mut changes = [Change::default(); WINDOWS];
        let by_line = changes.as_chunks_mut::<{ WINDOWS / DIRECTIONS.len() }>().0;
        for (direction, (line, stride)) in by_line.iter_mut().zip(DIRECTIONS).enumerate() {
            let mut old = self.lines.around(cell, direction) >> (2 * (MIDDLE - 2 * WING));
            let mut new = old | (lines::content(stone) as Stretch) << (2 * 2 * WING);
            let mut centre = cell.shifted(-i16::from(WING) * stride);
            for change in line {
                let [lost, won] = [old, new].map(|it| self.network.by_slot[window::slot(it)]);
                *change = Change { centre, lost, won };
                (old, new, centre) = (old >> 2, new >> 2, centre.shifted(stride));
            }
        }
        changes
    }
}

#[simd]
fn widened<S: Simd>(
    simd: S,
    channels: &[Channels; SLOTS],
    [black, white]: [u16; 2],
) -> [i16x16<S>; PARTS] {
    let (a, b) = i8x32::load_array_ref(simd, &channels[usize::from(black)].0).widen();
    let (c, d) = i8x32::load_array_ref(simd, &channels[usize::from(white)].0).widen();
    [a, b, c, d]
}
