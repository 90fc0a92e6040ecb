//! What the engine makes of a position, for people to study.

use std::time::Duration;

use madang_omok::{Game, Point};
use serde::{Deserialize, Serialize};

use crate::{Engine, Limit, Score, Threats, cell::Cell, engine::Purpose, position::Position};

const LONGEST_LINE: usize = 9;

/// A request for the best few lines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assess {
    /// The position.
    pub game: Game,
    /// How many lines.
    pub wanted: usize,
    /// How long a shell should let it run.
    pub time: Duration,
}

/// A move, and how play is expected to go on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// The move first.
    pub points: Vec<Point>,
    /// For the player who makes it.
    pub score: Score,
}

impl Engine {
    /// The best lines, best first. There are none only when the game is over.
    pub fn assess(
        &mut self,
        Assess { game, wanted, .. }: &Assess,
        stop: &mut dyn FnMut() -> bool,
    ) -> Vec<Line> {
        let found = self.search(game, Limit::None, (*wanted).max(1), Purpose::Score, stop);
        found
            .candidates
            .iter()
            .map(|it| Line { points: self.line_from(game.clone(), it.point), score: it.score })
            .collect()
    }

    /// Forced moves are not in the table, so they are read from the board.
    fn line_from(&self, mut game: Game, first: Point) -> Vec<Point> {
        let start = game.moves().len();
        let mut next = Some(first);
        while game.moves().len() < start + LONGEST_LINE
            && next.is_some_and(|point| game.play(point).is_ok())
        {
            let [own, other] =
                [game.turn(), game.turn().opponent()].map(|stone| Threats::of(&game, stone));
            let forced = own.fives.into_iter().chain(other.fives).chain(own.open_fours).next();
            next = forced.or_else(|| {
                self.table
                    .get(Position::of(&game).hash())
                    .and_then(|entry| entry.best())
                    .and_then(Cell::point)
            });
        }
        game.moves()[start..].into()
    }
}
