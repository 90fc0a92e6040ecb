//! The engine's face, and the threads that share a search.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use madang_omok::{Game, Point, Rule};
use serde::{Deserialize, Serialize};

use crate::{
    Score,
    budget::Budget,
    network::Network,
    position::Position,
    search::{Goal, Search, Sight},
    table::Table,
};

const MAX_DEPTH: u8 = 60;

/// Where a search ends, unless its callback stops it first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Limit {
    /// After this many positions, on each thread.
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

    /// Of two threads' results, the nearer win or else the deeper, with the nodes of both.
    fn or_better(self, other: Self) -> Self {
        let worth = |it: &Self| {
            (it.candidates.first().map(|best| best.score).filter(|it| it.is_win()), it.depth)
        };
        let nodes = self.nodes + other.nodes;
        Self { nodes, ..if worth(&other) > worth(&self) { other } else { self } }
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

/// Were the caller's `stop` to panic, the helpers would otherwise search, and be waited for, for ever.
struct RaisedOnDrop<'a>(&'a AtomicBool);

impl Drop for RaisedOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// A searcher. It remembers positions from one search to the next.
pub struct Engine {
    pub(crate) table: Table,
    /// A network in training, to play with in place of those that ship.
    pub(crate) student: Option<Arc<Network>>,
    /// The threads besides the caller's.
    pub(crate) helpers: usize,
}

impl Engine {
    /// An engine that remembers positions in about this many bytes.
    pub fn new(memory: usize) -> Self {
        Self { table: Table::new(memory), student: None, helpers: 0 }
    }

    /// Searches on this many threads from now on, or on as many as can be started. With more than
    /// one, the same search no longer gives the same result every time.
    pub const fn set_threads(&mut self, threads: usize) {
        self.helpers = threads.saturating_sub(1);
    }

    pub(crate) fn network(&self, rule: Rule) -> &Network {
        self.student.as_deref().unwrap_or_else(|| Network::trained(rule))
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
        self.table.start_search();
        let network = self.network(game.rule());
        let search = |may_prove: bool, stop: &mut dyn FnMut() -> bool| {
            let budget = Budget::new(max_nodes, stop);
            Search::new(Position::of(game), network, &self.table, sight, budget)
                .deepen(game, Goal { max_depth, wanted, needs_score, may_prove })
        };
        let may_prove = sight.fours == Sight::CLEAR.fours;
        if self.helpers == 0 || cfg!(target_family = "wasm") {
            return search(may_prove, stop);
        }
        let is_done = AtomicBool::new(false);
        let help = || search(false, &mut || is_done.load(Relaxed));
        // Lazy SMP: every thread makes the same search. They drift apart by chance, and each finds
        // in the table what the others have already done.
        thread::scope(|scope| {
            let start = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
            let helpers: Vec<_> = (0..self.helpers).filter_map(start).collect();
            let own = {
                let _dismissal = RaisedOnDrop(&is_done);
                search(may_prove, stop)
            };
            helpers
                .into_iter()
                .filter_map(|helper| helper.join().ok())
                .fold(own, Analysis::or_better)
        })
    }
}
