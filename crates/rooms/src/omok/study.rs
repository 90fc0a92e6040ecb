//! A game under review, on a board where other moves can be tried.

use std::time::Duration;

use madang_engine::{Assess, Line};
use madang_omok::{Game, Illegal, Outcome, Point, Stone};

/// A search is so short that it never has to be cancelled, which would cost the engine its table.
const SEARCH_TIME: Duration = Duration::from_millis(250);
/// The position on show is searched this often. Each time the table takes the search deeper.
const LIVE_SEARCHES: usize = 16;
const LINES_SHOWN: usize = 3;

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

/// A game, and what the engine has found in it so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Study {
    record: Game,
    /// The best line from each position of the record, as far as the review has come.
    review: Vec<Option<Line>>,
    is_reviewing: bool,
    shown: Game,
    lines: Vec<Line>,
    searches: usize,
}

impl Study {
    /// Shows a game's end, and begins its review.
    pub fn new(record: Game) -> Self {
        Self {
            shown: record.clone(),
            record,
            review: Vec::new(),
            is_reviewing: true,
            lines: Vec::new(),
            searches: 0,
        }
    }

    /// What to ask the engine next. A first look at the board comes before the review.
    pub fn need(&self) -> Option<Assess> {
        let assess = |game, wanted| Assess { game, wanted, time: SEARCH_TIME };
        let is_live = self.searches < LIVE_SEARCHES && self.shown.outcome().is_none();
        let live = is_live.then(|| assess(self.shown.clone(), LINES_SHOWN));
        let review = self.progress().map(|(done, _)| assess(self.after(done), 1));
        if self.searches == 0 { live.or(review) } else { review.or(live) }
    }

    /// Takes the engine's answer, unless the question is no longer the one to ask.
    pub fn receive(&mut self, asked: &Assess, lines: Vec<Line>) {
        if asked.wanted == LINES_SHOWN && asked.game == self.shown {
            (self.lines, self.searches) = (lines, self.searches + 1);
        } else if asked.wanted == 1 && asked.game == self.after(self.review.len()) {
            self.review.push(lines.into_iter().next());
        }
    }

    /// How many positions have been reviewed, and of how many, while the review runs.
    pub fn progress(&self) -> Option<(usize, usize)> {
        (self.is_reviewing && !self.is_reviewed())
            .then(|| (self.review.len(), self.record.moves().len() + 1))
    }

    /// Whether every move has been graded.
    pub fn is_reviewed(&self) -> bool {
        self.review.len() > self.record.moves().len()
    }

    /// Cancels the review, or takes it up again.
    pub const fn set_reviewing(&mut self, is_reviewing: bool) {
        self.is_reviewing = is_reviewing;
    }

    /// Black's chance of winning after this many moves, once the review has come so far.
    pub fn chance(&self, ply: usize) -> Option<f32> {
        Some(match (self.review.get(ply)?, self.record.outcome()) {
            (Some(line), _) if ply.is_multiple_of(2) => line.score.chance(),
            (Some(line), _) => 1.0 - line.score.chance(),
            (None, Some(Outcome::Win { winner, .. })) => f32::from(*winner == Stone::Black),
            (None, _) => 0.5,
        })
    }

    /// How bad the move with this index was. The engine's own choice is never blamed.
    pub fn grade(&self, index: usize) -> Option<Grade> {
        self.best_line(index).filter(|line| line.first() != self.record.moves().get(index))?;
        let fall = self.chance(index)? - self.chance(index + 1)?;
        match if index.is_multiple_of(2) { fall } else { -fall } {
            0.3.. => Some(Grade::Blunder),
            0.2.. => Some(Grade::Mistake),
            0.1.. => Some(Grade::Inaccuracy),
            _ => None,
        }
    }

    /// What the engine would have played in place of the move with this index.
    pub fn best_line(&self, index: usize) -> Option<&[Point]> {
        Some(&self.review.get(index)?.as_ref()?.points)
    }

    /// Shows the record after this many moves.
    pub fn go_to(&mut self, ply: usize) {
        self.show(self.after(ply));
    }

    /// Takes back the last move on show.
    pub fn back(&mut self) {
        let mut game = self.shown.clone();
        game.undo();
        self.show(game);
    }

    /// Tries some moves. A refusal changes nothing.
    pub fn try_out(&mut self, points: &[Point]) -> Result<(), Illegal> {
        let mut game = self.shown.clone();
        points.iter().try_for_each(|&point| game.play(point))?;
        self.show(game);
        Ok(())
    }

    /// How many of the moves on show are the record's.
    pub fn ply(&self) -> usize {
        self.shown
            .moves()
            .iter()
            .zip(self.record.moves())
            .take_while(|(shown, played)| shown == played)
            .count()
    }

    /// The game as it was played.
    pub const fn record(&self) -> &Game {
        &self.record
    }

    /// The position on show.
    pub const fn shown(&self) -> &Game {
        &self.shown
    }

    /// The best lines from it, best first.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    fn show(&mut self, game: Game) {
        if game != self.shown {
            (self.shown, self.lines, self.searches) = (game, Vec::new(), 0);
        }
    }

    fn after(&self, ply: usize) -> Game {
        let mut game = self.record.clone();
        while game.moves().len() > ply {
            game.undo();
        }
        game
    }
}
