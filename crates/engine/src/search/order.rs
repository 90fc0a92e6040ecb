//! The order in which moves are tried: the network's, bent by what has worked in this search.

use fearless_simd::{Level, dispatch};
use madang_omok::Stone;

use super::{Depth, MAX_PLY, PLY};
use crate::{
    cell::{CELLS, Cell},
    moves,
    network::Judge,
    position::Position,
    threat::Threat,
};

/// How likely a move is to be best, in hundredths of a natural logarithm.
pub(crate) type Rating = i16;

/// A move's record stays within this much either way.
const LONGEST_RECORD: i32 = 1024;
/// What the longest record adds to a rating.
const RECORD_WORTH: i32 = 150;
const KILLER_WORTH: i32 = 48;

/// Moves, to be taken best first. Most searches want only a few, so they are not sorted.
pub(crate) struct Queue {
    cells: Vec<Cell>,
    /// A rating, above the move's place in `cells`. A move that was taken has the lowest key.
    keys: Vec<i32>,
}

impl Iterator for Queue {
    type Item = (Cell, Rating);

    fn next(&mut self) -> Option<Self::Item> {
        let best = dispatch!(Level::new(), _ => self.keys.iter().fold(i32::MIN, |a, &b| a.max(b)));
        let at = (best > i32::MIN).then_some(best.cast_unsigned() as usize & 0xffff)?;
        self.keys[at] = i32::MIN;
        Some((self.cells[at], Rating::try_from(best >> 16).ok()?))
    }
}

pub(crate) struct History {
    /// The history heuristic: for each player, with and without a threat, how often a cell has
    /// refuted a move of late. What works in one line tends to work in its neighbours.
    records: Box<[[[i16; CELLS]; 2]; 2]>,
    /// The killer move: the last to refute one at each ply.
    killers: [Cell; MAX_PLY as usize],
}

impl History {
    pub(crate) fn new() -> Self {
        Self { records: bytemuck::zeroed_box(), killers: [Cell::default(); _] }
    }

    #[expect(clippy::cast_possible_truncation, reason = "it is clamped")]
    pub(crate) fn queue(&self, position: &Position, judge: &mut Judge, ply: i16) -> Queue {
        let turn = position.turn();
        let killer = self.killers[usize::from(ply.cast_unsigned())];
        let cells = moves::sensible(position);
        let ratings = judge.rate(position, &cells);
        let records = &self.records[turn as usize];
        let mut keys = vec![0; cells.len()];
        for (((key, rating), &cell), at) in keys.iter_mut().zip(ratings).zip(&cells).zip(0..) {
            let record = records[kind(position, cell, turn)][cell.index()];
            let rating = ((rating * 100.0) as i32).clamp(-4_000, 4_000)
                + i32::from(record) * RECORD_WORTH / LONGEST_RECORD
                + i32::from(cell == killer) * KILLER_WORTH;
            *key = rating << 16 | at;
        }
        Queue { cells, keys }
    }

    /// The last of the `tried` moves refuted the one before it, and the others did not.
    pub(crate) fn learn(&mut self, position: &Position, tried: &[Cell], depth: Depth, ply: i16) {
        let Some(&best) = tried.last() else { return };
        self.killers[usize::from(ply.cast_unsigned())] = best;
        let turn = position.turn();
        let weight = i32::from(depth.min(12 * PLY) / 4);
        for &cell in tried {
            let record = &mut self.records[turn as usize][kind(position, cell, turn)][cell.index()];
            let goal = if cell == best { LONGEST_RECORD } else { -LONGEST_RECORD };
            let step = (goal - i32::from(*record)) * weight / LONGEST_RECORD;
            *record += i16::try_from(step).unwrap_or_default();
        }
    }
}

fn kind(position: &Position, cell: Cell, turn: Stone) -> usize {
    usize::from(position.threat(cell, turn) > Threat::Quiet)
}
