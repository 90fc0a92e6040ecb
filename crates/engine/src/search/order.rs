//! The order in which moves are tried: the network's, bent by what has worked in this search.

use madang_omok::Stone;

use super::{Depth, MAX_PLY, PLY, queue::Queue};
use crate::{
    cell::{CELLS, Cell},
    moves,
    network::{Judge, RATING_UNIT, Rating},
    position::Position,
    threat::Threat,
};

/// A move's record stays within this much either way.
const LONGEST_RECORD: i32 = 1024;
/// What the longest record adds to a rating.
const RECORD_WORTH: i32 = RATING_UNIT as i32 * 3 / 2;
const KILLER_WORTH: Rating = RATING_UNIT / 2;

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

    #[expect(clippy::cast_possible_truncation, reason = "a record is worth little")]
    pub(super) fn queue(&self, position: &Position, judge: &mut Judge, ply: i16) -> Queue {
        let turn = position.turn();
        let killer = self.killers[usize::from(ply.cast_unsigned())];
        let cells = moves::sensible(position);
        let mut ratings = judge.rate(position, &cells);
        let records = &self.records[turn as usize];
        for (rating, &cell) in ratings.iter_mut().zip(&cells) {
            let record = i32::from(records[kind(position, cell, turn)][cell.index()]);
            *rating += (record * RECORD_WORTH / LONGEST_RECORD) as Rating
                + Rating::from(cell == killer) * KILLER_WORTH;
        }
        Queue::new(cells, ratings)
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
