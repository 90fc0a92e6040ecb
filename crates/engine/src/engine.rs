//! The engine's face: it deepens step by step, and always has an answer in hand.

use std::sync::Arc;

use madang_omok::{Game, Point};
use serde::{Deserialize, Serialize};

use crate::{
    Score,
    budget::Budget,
    network::Network,
    position::Position,
    search::{Search, Sight},
    table::Table,
};

const MAX_DEPTH: u8 = 60;

/// Where a search ends, unless its callback stops it first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Limit {
    /// After this many positions.
    Nodes(u64),
    /// After looking this many moves ahead.
    Depth(u8),
    /// When the result is certain.
    None,
}

/// A legal move, and how good it is for the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Candidate {
    /// Where to play.
    pub point: Point,
    /// What the search expects of it.
    pub score: Score,
}

/// What a search found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The best moves, best first. Empty only when the game is over.
    pub candidates: Vec<Candidate>,
    /// The deepest search that was completed.
    pub depth: u8,
    /// How many positions were visited.
    pub nodes: u64,
}

impl Analysis {
    /// The best move.
    pub fn best(&self) -> Option<Point> {
        self.candidates.first().map(|candidate| candidate.point)
    }
}

/// What a search is for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    /// A move to play. A forced one needs no thought.
    Move(Sight),
    /// A score to show.
    Score,
}

/// A searcher. It remembers positions from one search to the next.
pub struct Engine {
    pub(crate) table: Table,
    pub(crate) network: Arc<Network>,
}

impl Engine {
    /// An engine that remembers positions in about this many bytes.
    pub fn new(memory: usize) -> Self {
        Self { table: Table::new(memory), network: Network::trained() }
    }

    /// Finds up to `wanted` best moves. `stop` is polled often, and ends the search by saying yes.
    pub fn analyse(
        &mut self,
        game: &Game,
        limit: Limit,
        wanted: usize,
        stop: &mut dyn FnMut() -> bool,
    ) -> Analysis {
        self.search(game, limit, wanted.max(1), Purpose::Move(Sight::CLEAR), stop)
    }

    pub(crate) fn search(
        &mut self,
        game: &Game,
        limit: Limit,
        wanted: usize,
        purpose: Purpose,
        stop: &mut dyn FnMut() -> bool,
    ) -> Analysis {
        let (max_depth, max_nodes) = match limit {
            Limit::Nodes(nodes) => (MAX_DEPTH, nodes),
            Limit::Depth(depth) => (depth.min(MAX_DEPTH), u64::MAX),
            Limit::None => (MAX_DEPTH, u64::MAX),
        };
        let (sight, needs_score) = match purpose {
            Purpose::Move(sight) => (sight, false),
            Purpose::Score => (Sight::CLEAR, true),
        };
        let budget = Budget::new(max_nodes, stop);
        let mut search =
            Search::new(Position::of(game), &self.network, &mut self.table, sight, budget);
        let mut roots = search.choices(game);
        let mut completed = 0;
        for depth in 1..=max_depth {
            let before = roots.clone();
            if search.rank(&mut roots, depth, wanted).is_err() {
                // Half a pass can name a better first move, but its scores do not compare.
                // Nor does it show a loss, while some moves are unsearched.
                let seems_lost = roots.first().is_some_and(|best| best.score.is_loss());
                if wanted > 1 || needs_score && seems_lost {
                    roots = before;
                }
                break;
            }
            completed = depth;
            let settled = |best: &Candidate| best.score.is_certain();
            if roots.len() == 1 && !needs_score || roots.first().is_none_or(settled) {
                break;
            }
        }
        roots.truncate(wanted);
        Analysis { candidates: roots, depth: completed, nodes: search.budget.nodes }
    }
}
