//! One game of the engine against itself.

use std::sync::Arc;

use fastrand::Rng;
use madang_omok::{Game, Point, Rule, Size};
use serde::{Deserialize, Serialize};

use crate::{Candidate, Engine, Limit, network::Network, table::Table};

/// One move in this many is a lesser choice, since a search meets many positions after those.
const STRAYING: u8 = 20;
/// A game this long is all but drawn, and its last moves teach little.
const LONGEST_GAME: usize = 180;
const OPENINGS_TRIED: usize = 6;
const OPENING_NODES: u64 = 400;

/// A game, with the search's opinion before each move.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lesson {
    #[serde(default = "freestyle")]
    pub(super) rule: Rule,
    #[serde(default = "standard")]
    pub(super) size: Size,
    pub(super) opening: Vec<Point>,
    pub(super) turns: Vec<Turn>,
}

impl Lesson {
    /// The rule that it was played under.
    pub const fn rule(&self) -> Rule {
        self.rule
    }
}

const fn freestyle() -> Rule {
    Rule::Freestyle
}

const fn standard() -> Size {
    Size::STANDARD
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Turn {
    pub(super) played: Point,
    pub(super) best: Candidate,
}

/// The engine, playing both sides with a network that is in training.
pub(super) struct SelfPlay {
    engine: Engine,
    nodes: u64,
    dice: Rng,
}

impl SelfPlay {
    pub(super) fn new(network: &Arc<Network>, nodes: u64, seed: u64) -> Self {
        let student = Some(Arc::clone(network));
        let engine = Engine { table: Table::new(1 << 19), student, ..Engine::new(0) };
        Self { engine, nodes, dice: Rng::with_seed(seed) }
    }

    pub(super) fn whole_game(&mut self, rule: Rule, size: Size) -> Lesson {
        let opening = self.even_opening(&Game::new(rule, size));
        self.carry_on(opening, LONGEST_GAME)
    }

    /// Plays at most this many more moves.
    pub(super) fn carry_on(&mut self, mut game: Game, moves: usize) -> Lesson {
        let opening = game.moves().into();
        let mut turns = Vec::new();
        while turns.len() < moves
            && let Some(turn) = self.turn(&game)
            && game.play(turn.played).is_ok()
        {
            turns.push(turn);
        }
        Lesson { rule: game.rule(), size: game.size(), opening, turns }
    }

    fn turn(&mut self, game: &Game) -> Option<Turn> {
        let wanted = if self.dice.u8(..STRAYING) == 0 { 4 } else { 1 };
        let limit = Limit::Nodes(self.nodes);
        let mut choices = self.engine.analyse(game, limit, wanted, &mut || false).candidates;
        let best = *choices.first()?;
        choices.retain(|it| it.score.chance() > best.score.chance() - 0.25);
        Some(Turn { played: self.dice.choice(choices)?.point, best })
    }

    /// The most even of several tries. Half are in the middle, where people play.
    fn even_opening(&mut self, empty: &Game) -> Game {
        let is_central = self.dice.bool();
        let sides = [empty.size().columns(), empty.size().rows()];
        let around = sides.map(|lines| if is_central { lines / 2 } else { self.dice.u8(..lines) });
        let tries = (0..OPENINGS_TRIED).map(|_| {
            let game = self.scatter(empty.clone(), around);
            let found = self.engine.analyse(&game, Limit::Nodes(OPENING_NODES), 1, &mut || false);
            (found.candidates.first().map_or(1.0, |it| (it.score.chance() - 0.5).abs()), game)
        });
        tries.min_by(|a, b| a.0.total_cmp(&b.0)).map_or_else(|| empty.clone(), |(_, game)| game)
    }

    fn scatter(&mut self, mut game: Game, around: [u8; 2]) -> Game {
        let spread = self.dice.u8(2..=4);
        for _ in 0..self.dice.u8(1..=8) {
            let [x, y] = around.map(|at| self.dice.u8(at.saturating_sub(spread)..=at + spread));
            if let Some(point) = game.size().point_at(x, y) {
                game.play(point).ok();
            }
        }
        game
    }
}
