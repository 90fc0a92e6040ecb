//! The engine's opinion of each move of a main line.

use madang_engine::Line;
use madang_omok::{Game, GameResult, Move, Point, Stone};
use madang_tutor::Statement;

/// A move from a position with less chance than this has nothing left to give away.
const HOPELESS: f32 = 0.03;
/// A move's accuracy halves with each such share of the chance that it gives away.
const HALVING_LOSS: f32 = 0.15;

/// How bad a move was, by the chance of winning that it gave away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// 0.1 or more.
    Inaccuracy,
    /// 0.2 or more.
    Mistake,
    /// 0.3 or more.
    Blunder,
}

/// A position of the main line.
#[derive(Clone, Debug, PartialEq)]
struct Stage {
    game: Game,
    /// The move that led here.
    played: Option<Move>,
    /// Why that move was bad, once the tutor has been asked.
    explanation: Option<Vec<Statement>>,
    /// The engine's lines from here, once it has been searched. A finished game has none.
    lines: Option<Vec<Line>>,
}

impl Stage {
    const fn new(game: Game, played: Option<Move>) -> Self {
        Self { game, played, explanation: None, lines: None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// The first is the start.
    stages: Vec<Stage>,
}

impl Review {
    pub fn new(start: Game) -> Self {
        Self { stages: vec![Stage::new(start, None)] }
    }

    /// Takes up another main line, and keeps what is known of the moves that it shares.
    pub fn follow(&mut self, moves: impl Iterator<Item = Move>) {
        let moves: Vec<Move> = moves.collect();
        let shared = self.shared(moves.iter().copied());
        self.stages.truncate(shared + 1);
        for &played in &moves[shared..] {
            let mut game = self.end().clone();
            match played {
                Move::Place(point) => _ = game.play(point),
                Move::Pass => game = game.passed(),
            }
            self.stages.push(Stage::new(game, Some(played)));
        }
    }

    /// How many of these moves are the main line's.
    pub fn shared(&self, moves: impl Iterator<Item = Move>) -> usize {
        self.stages[1..]
            .iter()
            .zip(moves)
            .take_while(|(stage, it)| stage.played == Some(*it))
            .count()
    }

    /// The moves of the main line.
    pub const fn length(&self) -> usize {
        self.stages.len() - 1
    }

    /// How many positions have been searched.
    pub fn done(&self) -> usize {
        self.stages.len() - self.unsearched().count()
    }

    /// The others, in the order of play.
    pub fn unsearched(&self) -> impl Iterator<Item = &Game> {
        self.stages.iter().filter(|stage| stage.lines.is_none()).map(|stage| &stage.game)
    }

    pub const fn end(&self) -> &Game {
        &self.stages.as_slice()[self.length()].game
    }

    pub fn position(&self, ply: usize) -> Option<&Game> {
        self.stages.get(ply).map(|stage| &stage.game)
    }

    pub fn played(&self, index: usize) -> Option<Point> {
        self.stages.get(index.checked_add(1)?)?.played?.point()
    }

    /// Takes the lines from a position, if the main line still has it. They may come in any order.
    pub fn add(&mut self, game: &Game, lines: &[Line]) {
        for stage in self.stages.iter_mut().filter(|stage| stage.game == *game) {
            stage.lines.get_or_insert_with(|| lines.to_vec());
        }
    }

    pub fn best_line(&self, index: usize) -> Option<&[Point]> {
        Some(&self.stages.get(index)?.lines.as_ref()?.first()?.points)
    }

    pub fn chance(&self, ply: usize, stone: Stone) -> Option<f32> {
        let Stage { game, lines, .. } = self.stages.get(ply)?;
        Some(match lines.as_ref()?.first() {
            Some(line) if game.turn() == stone => line.score.chance(),
            Some(line) => 1.0 - line.score.chance(),
            None => {
                let winner = game.outcome().and_then(|it| GameResult::from(it).winner());
                winner.map_or(0.5, |winner| f32::from(winner == stone))
            }
        })
    }

    /// The chance that a move gave away. The engine's own choice is never blamed.
    fn loss(&self, index: usize) -> Option<f32> {
        let mover = self.position(index)?.turn();
        let fall = self.chance(index, mover)? - self.chance(index + 1, mover)?;
        let is_best = self.best_line(index)?.first().copied() == self.played(index);
        Some(if is_best { 0.0 } else { fall.max(0.0) })
    }

    pub fn grade(&self, index: usize) -> Option<Grade> {
        match self.loss(index)? {
            0.3.. => Some(Grade::Blunder),
            0.2.. => Some(Grade::Mistake),
            0.1.. => Some(Grade::Inaccuracy),
            _ => None,
        }
    }

    #[expect(clippy::cast_precision_loss, reason = "a game has a few hundred moves at most")]
    pub fn accuracy(&self, stone: Stone) -> Option<f32> {
        let counts = |&index: &usize| {
            self.stages[index].game.turn() == stone && self.chance(index, stone) >= Some(HOPELESS)
        };
        let losses = (0..self.length()).filter(counts).filter_map(|index| self.loss(index));
        let marks: Vec<f32> = losses.map(|loss| (-loss / HALVING_LOSS).exp2()).collect();
        (!marks.is_empty()).then(|| marks.iter().sum::<f32>() / marks.len() as f32)
    }

    pub fn explanation(&self, index: usize) -> Option<&[Statement]> {
        self.stages.get(index + 1)?.explanation.as_deref()
    }

    /// Keeps the explanation of a move, if the main line still has that move.
    pub fn explain(&mut self, before: &Game, played: Point, statements: Vec<Statement>) {
        let is_it = |&index: &usize| {
            self.played(index) == Some(played) && self.stages[index].game == *before
        };
        if let Some(index) = (0..self.length()).find(is_it) {
            self.stages[index + 1].explanation = Some(statements);
        }
    }
}
