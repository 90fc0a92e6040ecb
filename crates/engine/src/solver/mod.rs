//! Proves wins by continuous fours (VCF) and by continuous threats (VCT).
//!
//! The alpha-beta search judges, and looks only near the stones. The solver judges nothing: it
//! reports a win only when every legal defence has an answer, and hands those answers over as a
//! [`Proof`] that anyone can check against the rules.

mod guide;
mod node;
mod numbers;
mod proof;
mod search;
mod threat;

use madang_omok::{Game, Point, Shape};
use serde::{Deserialize, Serialize};

pub use proof::{Proof, Step};

use crate::{
    Engine,
    budget::Budget,
    cell::Cell,
    network::{Judge, Network},
    position::Position,
};
use search::ProofSearch;

/// Every position stays in memory, at about 200 bytes each.
const MAX_POSITIONS: usize = 1_000_000;

/// The moves that an attacker may make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Attack {
    /// Fours alone: victory by continuous fours (VCF).
    Fours,
    /// Also open threes, and closed threes that threaten a run of fours: victory by continuous
    /// threats (VCT).
    Threats,
}

/// Whether the player to move can force a win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// They can, like this.
    Win(Proof),
    /// No attack of that kind wins. A quiet move still may.
    None,
    /// The search ended before it knew.
    Unknown,
}

/// Whether one move forces a win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trial {
    /// It does, like this.
    Wins(Proof),
    /// After this reply, no attack of that kind wins.
    Parried(Point),
    /// It is no move of that kind of attack, or it leaves the other player a five.
    NoThreat,
    /// The search ended before it knew.
    Unknown,
}

/// The moves that begin a forced win.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WinningMoves {
    /// Each is proved.
    pub points: Vec<Point>,
    /// Those that the search ended too soon to decide.
    pub undecided: Vec<Point>,
}

/// Solves one position, and remembers what it has learnt from one question to the next.
pub struct Solver<'a> {
    game: Game,
    search: ProofSearch<'a>,
}

impl Engine {
    /// A solver for the player to move. The network only chooses what to try first.
    pub fn solver(&self, game: &Game, attack: Attack) -> Solver<'_> {
        Solver::new(game, self.network(game.rule()), attack)
    }
}

impl<'a> Solver<'a> {
    pub(crate) fn new(game: &Game, network: &'a Network, attack: Attack) -> Self {
        let judge = Judge::new(network, game.size());
        Self { game: game.clone(), search: ProofSearch::new(Position::of(game), judge, attack) }
    }

    /// Counts only wins whose line has at most this many moves, and at least one. It forgets what
    /// it has learnt.
    #[must_use]
    pub fn within(mut self, moves: usize) -> Self {
        self.search.nodes.clear();
        self.search.horizon = self.search.position.moves().len().saturating_add(moves.max(1));
        self
    }

    /// Searches until it knows, has visited this many more positions, or `stop` says yes.
    pub fn solve(&mut self, nodes: u64, stop: &mut dyn FnMut() -> bool) -> Solution {
        if self.game.outcome().is_some() {
            return Solution::None;
        }
        match self.search.decide(&mut Budget::new(nodes, stop)) {
            Ok(true) => Proof::of(&mut self.search, &self.game, None)
                .map_or(Solution::Unknown, Solution::Win),
            Ok(false) => Solution::None,
            Err(_) => Solution::Unknown,
        }
    }

    /// Decides one first move, within the same limits.
    pub fn try_move(&mut self, point: Point, nodes: u64, stop: &mut dyn FnMut() -> bool) -> Trial {
        if self.game.shape(point) == Some(Shape::Five) {
            return Trial::Wins(Proof::of_five(point));
        }
        if !self.game.with(&[point]).is_ok_and(|after| after.outcome().is_none()) {
            return Trial::NoThreat;
        }
        let cell = Cell::of(point);
        match self.search.decide_move(cell, &mut Budget::new(nodes, stop)) {
            Ok((true, _)) => Proof::of(&mut self.search, &self.game, Some(cell))
                .map_or(Trial::Unknown, Trial::Wins),
            Ok((false, reply)) => {
                reply.and_then(Cell::point).map_or(Trial::NoThreat, Trial::Parried)
            }
            Err(_) => Trial::Unknown,
        }
    }

    /// Decides each first move in turn, within the same limits.
    pub fn winning_moves(&mut self, nodes: u64, stop: &mut dyn FnMut() -> bool) -> WinningMoves {
        if self.game.outcome().is_some() {
            return WinningMoves::default();
        }
        let (winning, undecided) = self.search.decide_each_move(&mut Budget::new(nodes, stop));
        WinningMoves {
            points: winning.into_iter().filter_map(Cell::point).collect(),
            undecided: undecided.into_iter().filter_map(Cell::point).collect(),
        }
    }
}
