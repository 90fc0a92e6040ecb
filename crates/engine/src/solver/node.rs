//! A position in the solver's graph, with its moves.

use super::{
    numbers::{self, Effort, NEVER, Numbers},
    threat::Run,
};
use crate::cell::Cell;

/// A position that has been looked at.
pub(super) struct Node {
    pub numbers: Numbers,
    pub moves: Vec<Move>,
    /// With the attacker to move, a run of fours that wins at once. With the defender to move, the
    /// one that is threatened, and that answers every move not among `moves`.
    pub run: Run,
    /// Whether `moves` has been checked against every legal move.
    pub is_complete: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub cell: Cell,
    /// For the player who makes it, as they were when it was last visited.
    pub numbers: Numbers,
    /// Added to the work of succeeding by it, so that a move the network dislikes waits its turn.
    pub handicap: Effort,
}

impl Move {
    fn weighed(&self) -> Numbers {
        let handicap = if self.numbers.is_decided() { 0 } else { self.handicap };
        Numbers { succeed: numbers::sum(self.numbers.succeed, handicap), ..self.numbers }
    }
}

impl Node {
    pub fn decided(numbers: Numbers, run: Run) -> Self {
        Self { numbers, moves: Vec::new(), run, is_complete: true }
    }

    pub fn of_moves(moves: Vec<Move>) -> Self {
        let numbers = Numbers::of_choice(moves.iter().map(Move::weighed));
        Self { numbers, moves, run: Run::new(), is_complete: true }
    }

    /// Call it when the numbers of a move have changed.
    pub fn update(&mut self) {
        self.numbers = Numbers::of_choice(self.moves.iter().map(Move::weighed));
    }

    /// The most promising move, and how far its numbers may rise before another deserves a turn.
    pub fn choose(&self, limit: Numbers) -> Option<(usize, Numbers)> {
        let succeed = |at: usize| self.moves[at].weighed().succeed;
        let best = (0..self.moves.len()).min_by_key(|&at| succeed(at))?;
        let second =
            (0..self.moves.len()).filter(|&at| at != best).map(succeed).min().unwrap_or(NEVER);
        // Going a little past the second best saves switching back and forth between the two.
        let patience = numbers::sum(second, second / 2 + 1);
        let chosen = self.moves[best];
        let others = self.numbers.fail - chosen.numbers.fail;
        let less =
            |effort: Effort, part: Effort| if effort == NEVER { NEVER } else { effort - part };
        let limit = Numbers {
            succeed: less(limit.succeed.min(patience), chosen.handicap),
            fail: less(limit.fail, others),
        };
        Some((best, limit))
    }
}
