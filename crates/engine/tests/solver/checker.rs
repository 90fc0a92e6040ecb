//! Checks a proof with the rules alone. Of the engine it uses nothing but the proof's data.

use std::collections::HashSet;

use madang_engine::{Proof, Step};
use madang_omok::{Game, Outcome, Point};

/// Plays the proof against every legal defence. Returns the moves of a game that it does not win.
pub fn refutation(game: &Game, proof: &Proof) -> Option<Vec<Point>> {
    let mut checker = Checker { game: game.clone(), proof, passed: HashSet::new() };
    (!checker.wins(proof.first(), &[])).then(|| checker.game.moves().into())
}

struct Checker<'a> {
    game: Game,
    proof: &'a Proof,
    /// Both players' stones in positions that are known to be won.
    passed: HashSet<[Vec<Point>; 2]>,
}

impl Checker<'_> {
    /// With the attacker to move. On failure the game is left where that showed.
    fn wins(&mut self, step: Option<&Step>, fives: &[Point]) -> bool {
        if fives.iter().any(|&point| self.makes_five(point)) {
            return true;
        }
        let Some(step) = step else { return false };
        let stones = (!step.answers.is_empty()).then(|| self.stones());
        if stones.as_ref().is_some_and(|stones| self.passed.contains(stones))
            || self.makes_five(step.point)
        {
            return true;
        }
        if self.game.play(step.point).is_err() || self.game.outcome().is_some() {
            return false;
        }
        let defences: Vec<Point> = self.game.legal_moves().collect();
        let fives = self.fives_after(step.point, &defences);
        for defence in defences {
            let answer = step.answers.iter().find(|&&(point, _)| point == defence);
            let next = answer
                .map(|&(_, number)| number)
                .or(step.otherwise)
                .and_then(|it| self.proof.step(it));
            let goes_on = self.game.play(defence).is_ok() && self.game.outcome().is_none();
            if !goes_on || !self.wins(next, &fives) {
                return false;
            }
            self.game.undo();
        }
        self.game.undo();
        self.passed.extend(stones);
        true
    }

    /// Where the attacker might now make five. It is only a hint, and each is tried again.
    fn fives_after(&mut self, last: Point, defences: &[Point]) -> Vec<Point> {
        let is_near = |point: &Point| {
            point.row().abs_diff(last.row()) < 5 && point.column().abs_diff(last.column()) < 5
        };
        let Some(&idle) = defences.iter().find(|point| !is_near(point)) else {
            return self.game.size().points().filter(is_near).collect();
        };
        _ = self.game.play(idle);
        let fives =
            self.game.size().points().filter(is_near).filter(|&it| self.makes_five(it)).collect();
        self.game.undo();
        fives
    }

    fn makes_five(&mut self, point: Point) -> bool {
        if self.game.play(point).is_err() {
            return false;
        }
        let has_won = matches!(self.game.outcome(), Some(Outcome::Win { .. }));
        self.game.undo();
        has_won
    }

    fn stones(&self) -> [Vec<Point>; 2] {
        [0, 1].map(|first| {
            let mut own: Vec<Point> =
                self.game.moves().iter().copied().skip(first).step_by(2).collect();
            own.sort_unstable();
            own
        })
    }
}
