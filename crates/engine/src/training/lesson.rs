//! One game of the engine against itself, and what there is to learn from it.

use std::sync::Arc;

use fastrand::Rng;
use madang_omok::{Game, Point, Rule, Size};
use serde::{Deserialize, Serialize};

use crate::{
    Candidate, Engine, Limit,
    cell::Cell,
    forcing::{self, Forced},
    network::Network,
    position::Position,
    table::Table,
};

/// How much of a position's target comes from the rest of the game, not from its own search.
const HINDSIGHT: f32 = 0.7;
/// One move in this many is a lesser choice, since a search meets many positions after those.
const STRAYING: u8 = 20;
/// A game this long is all but drawn, and its last moves teach little.
const LONGEST_GAME: usize = 110;

/// A game, with the search's opinion before each move.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lesson {
    opening: Vec<Point>,
    turns: Vec<Turn>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Turn {
    played: Point,
    best: Candidate,
}

/// What the network should say of a position.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub(super) chance: f32,
    /// None in a lost position, where no move is better than another.
    pub(super) best: Option<Cell>,
}

impl Lesson {
    pub(super) fn play(network: &Arc<Network>, nodes: u64, seed: u64) -> Self {
        let mut dice = Rng::with_seed(seed);
        let mut engine = Engine { table: Table::new(1 << 20), network: Arc::clone(network) };
        let mut game = even_opening(&mut engine, &mut dice);
        let mut lesson = Self { opening: game.moves().into(), turns: Vec::new() };
        while game.moves().len() < LONGEST_GAME {
            let wanted = if dice.u8(..STRAYING) == 0 { 4 } else { 1 };
            let choices =
                engine.analyse(&game, Limit::Nodes(nodes), wanted, &mut || false).candidates;
            let Some(&best) = choices.first() else { break };
            let playable =
                choices.iter().filter(|it| it.score.chance() > best.score.chance() - 0.25);
            let played = dice.choice(playable.collect::<Vec<_>>()).unwrap_or(&best).point;
            lesson.turns.push(Turn { played, best });
            if game.play(played).is_err() {
                break;
            }
        }
        lesson
    }

    /// Visits each position of the kind that a search asks the network about.
    pub(super) fn replay(&self, mut visit: impl FnMut(&Position, Target)) {
        let mut position = Position::new(Rule::Freestyle, Size::STANDARD);
        let moves = self.opening.iter().copied().chain(self.turns.iter().map(|turn| turn.played));
        moves.for_each(|point| position.play(Cell::of(point)));
        let mut later: Option<f32> = None;
        for Turn { played, best } in self.turns.iter().rev() {
            position.undo();
            let is_open = matches!(Forced::of(&position, 0), Forced::Nothing);
            let own = best.score.chance();
            let follows_best = *played == best.point && !best.score.is_certain();
            let sequel = if follows_best { later } else { None };
            let chance = match sequel {
                // A forced move is not searched, so its own score says little.
                Some(reply) if !is_open => 1.0 - reply,
                Some(reply) => own + HINDSIGHT * (1.0 - reply - own),
                None => own,
            };
            later = Some(chance);
            if is_open && !forcing::has_sure_fork(&position) {
                let best = (!best.score.is_loss()).then_some(Cell::of(best.point));
                visit(&position, Target { chance, best });
            }
        }
    }
}

/// A few stones scattered around some point: the most even of several tries.
fn even_opening(engine: &mut Engine, dice: &mut Rng) -> Game {
    let tries = (0..5).map(|_| {
        let mut game = Game::new(Rule::Freestyle, Size::STANDARD);
        let x = dice.u8(..15);
        let y = dice.u8(..15);
        let spread = dice.u8(2..=4);
        for _ in 0..dice.u8(1..=8) {
            let mut near = |at: u8| dice.u8(at.saturating_sub(spread)..=at + spread);
            if let Some(point) = Size::STANDARD.point_at(near(x), near(y)) {
                game.play(point).ok();
            }
        }
        let best = engine.analyse(&game, Limit::Nodes(300), 1, &mut || false).candidates.pop();
        (best.map_or(1.0, |best| (best.score.chance() - 0.5).abs()), game)
    });
    let evenest = tries.min_by(|a, b| a.0.total_cmp(&b.0));
    evenest.map_or(Game::new(Rule::Freestyle, Size::STANDARD), |(_, game)| game)
}
