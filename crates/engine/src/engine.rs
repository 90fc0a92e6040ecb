//! The root of the search: it deepens step by step, and always has an answer in hand.

use std::cmp::Reverse;

use madang_omok::{Game, Point};
use serde::{Deserialize, Serialize};

use crate::{
    Score,
    cell::Cell,
    moves::{self, Need},
    position::Position,
    search::{Search, Sight, Stopped},
    table::Table,
    threat::Threat,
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

/// A searcher. It remembers positions from one search to the next.
pub struct Engine {
    pub(crate) table: Table,
}

impl Engine {
    /// An engine that remembers positions in about this many bytes.
    pub fn new(memory: usize) -> Self {
        Self { table: Table::new(memory) }
    }

    /// Finds up to `wanted` best moves. `stop` is polled often, and ends the search by saying yes.
    pub fn analyse(
        &mut self,
        game: &Game,
        limit: Limit,
        wanted: usize,
        stop: &mut dyn FnMut() -> bool,
    ) -> Analysis {
        self.search(game, limit, wanted.max(1), Sight::CLEAR, stop)
    }

    pub(crate) fn search(
        &mut self,
        game: &Game,
        limit: Limit,
        wanted: usize,
        sight: Sight,
        stop: &mut dyn FnMut() -> bool,
    ) -> Analysis {
        let (max_depth, max_nodes) = match limit {
            Limit::Nodes(nodes) => (MAX_DEPTH, nodes),
            Limit::Depth(depth) => (depth.min(MAX_DEPTH), u64::MAX),
            Limit::None => (MAX_DEPTH, u64::MAX),
        };
        let position = Position::of(game);
        let mut roots = root_moves(game, &position);
        let table = &mut self.table;
        let mut search = Search { position, table, sight, nodes: 0, max_nodes, stop };
        let mut completed = 0;
        for depth in 1..=max_depth {
            let before = roots.clone();
            if rank(&mut search, &mut roots, depth, wanted).is_err() {
                // Half a pass can name a better first move, but its scores do not compare.
                if wanted > 1 {
                    roots = before;
                }
                break;
            }
            completed = depth;
            let settled = |best: &Candidate| best.score.is_win() || best.score.is_loss();
            if roots.len() <= 1 || roots.first().is_some_and(settled) {
                break;
            }
        }
        roots.truncate(wanted);
        Analysis { candidates: roots, depth: completed, nodes: search.nodes }
    }
}

/// The moves to choose from. There is one as long as any move is legal, however lost the game.
fn root_moves(game: &Game, position: &Position) -> Vec<Candidate> {
    let legal = |cells: Vec<Cell>| {
        let points = cells.into_iter().filter_map(Cell::point);
        Some(points.filter(|&point| game.check(point).is_ok()).collect::<Vec<_>>())
            .filter(|points| !points.is_empty())
    };
    let fives = |stone| {
        let makes_five = |&cell: &Cell| position.prospect(cell, stone).threat == Threat::Five;
        position.vacancies().filter(makes_five).take(1).collect()
    };
    let centre = game.size().centre();
    let from_centre =
        |p: &Point| p.column().abs_diff(centre.column()) + p.row().abs_diff(centre.row());
    // With one stone down all replies look alike to a shallow search, but only close ones hold.
    let openings = || {
        let &[first] = game.moves() else { return None };
        let touches = |p: &Point| {
            p.column().abs_diff(first.column()) <= 1 && p.row().abs_diff(first.row()) <= 1
        };
        Some(game.legal_moves().filter(touches).collect())
    };
    let points = legal(fives(game.turn()))
        .or_else(openings)
        .or_else(|| legal(fives(game.turn().opponent())))
        .or_else(|| legal(moves::promising(position, Need::of(position), None)))
        .unwrap_or_else(|| game.legal_moves().min_by_key(from_centre).into_iter().collect());
    points.into_iter().map(|point| Candidate { point, score: Score::EVEN }).collect()
}

/// Sorts the moves by a search of this depth. The first `wanted` get exact scores.
/// When it is stopped, the moves searched so far keep their new order.
fn rank(
    search: &mut Search,
    roots: &mut [Candidate],
    depth: u8,
    wanted: usize,
) -> Result<(), Stopped> {
    let depth = i16::from(depth);
    for index in 0..roots.len() {
        let cell = Cell::of(roots[index].point);
        let to_beat = if index < wanted { -Score::INFINITE } else { roots[wanted - 1].score };
        let prospect = search.position.prospect(cell, search.position.turn());
        let scout = (to_beat, to_beat.plus(1));
        let reduced = (depth - i16::from(index >= wanted + 4 && !to_beat.is_loss())).max(1);
        roots[index].score = if prospect.threat == Threat::Five {
            Score::win_at(1)
        } else if index < wanted || search.try_move(cell, reduced, 0, scout)? > to_beat {
            search.try_move(cell, depth, 0, (to_beat, Score::INFINITE))?
        } else {
            -Score::INFINITE
        };
        roots[..=index].sort_by_key(|candidate| Reverse(candidate.score));
    }
    Ok(())
}
