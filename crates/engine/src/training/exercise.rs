//! A line of play, with what the network should say of its positions.

use fastrand::Rng;
use madang_omok::{Game, Rule, Size};

use super::{
    BRANCH,
    lesson::{Lesson, Turn},
};
use crate::{
    budget::Budget,
    cell::Cell,
    forcing::{self, Breadth, Forced, Fours},
    moves,
    network::{Judge, Network},
    position::Position,
};

/// How much of a position's target comes from the rest of the game, not from its own search.
const HINDSIGHT: f32 = 0.8;
/// How much then comes from the game's result. Scores alone repeat the network's own mistakes about
/// what matters only much later, such as black's fouls, or threats that never come to anything.
const RESULT_SHARE: f32 = 0.4;
/// A side line's moves are drawn this much more evenly than the network expects them.
const TEMPERATURE: f32 = 1.3;
/// A run of fours that takes longer to find counts as none.
const NODES_FOR_FOURS: u64 = 1_000;

/// Positions to learn from.
pub(super) struct Exercise {
    pub(super) rule: Rule,
    size: Size,
    moves: Vec<Cell>,
    /// In the order of play, each with how many moves lead to it.
    targets: Vec<(usize, Target)>,
}

/// What the network should say of a position.
pub(super) struct Target {
    pub(super) chance: f32,
    /// None in a lost position, where no move is better than another.
    pub(super) best: Option<Cell>,
}

impl From<&Lesson> for Exercise {
    /// A score is blended with those that followed it, as in temporal-difference learning, and with
    /// the result.
    fn from(lesson: &Lesson) -> Self {
        let played = lesson.turns.iter().map(|turn| &turn.played);
        let moves = lesson.opening.iter().chain(played).copied().map(Cell::of).collect();
        let mut exercise =
            Self { rule: lesson.rule, size: lesson.size, moves, targets: Vec::new() };
        let mut position = exercise.position_after(exercise.moves.len());
        let mut later: Option<f32> = None;
        // A game that nobody is seen to win is drawn, but a branch just stops.
        let mut result = (lesson.turns.len() > BRANCH).then_some(0.5);
        for Turn { played, best } in lesson.turns.iter().rev() {
            position.undo();
            let is_forced = !matches!(Forced::of(&position, 0), Forced::Nothing);
            let own = best.score.chance();
            let follows_best = *played == best.point && !best.score.is_certain();
            let chance = match later.filter(|_| follows_best) {
                // A forced move is not searched, so its own score says little.
                Some(reply) if is_forced => 1.0 - reply,
                Some(reply) => own + HINDSIGHT * (1.0 - reply - own),
                None => own,
            };
            later = Some(chance);
            result = if best.score.is_certain() { Some(own) } else { result.map(|it| 1.0 - it) };
            let chance = result.map_or(chance, |result| chance + RESULT_SHARE * (result - chance));
            if needs_judgement(&mut position) {
                let best = (!best.score.is_loss()).then_some(Cell::of(best.point));
                exercise.targets.push((position.moves().len(), Target { chance, best }));
            }
        }
        exercise.targets.reverse();
        exercise
    }
}

impl Exercise {
    /// Visits each position that has a target and that `is_wanted` says yes to.
    pub(super) fn replay(
        &self,
        mut is_wanted: impl FnMut() -> bool,
        mut visit: impl FnMut(&Position, &Target),
    ) {
        let mut position = None;
        for (length, target) in self.targets.iter().filter(|_| is_wanted()) {
            let position = position.get_or_insert_with(|| Position::new(self.rule, self.size));
            self.moves[position.moves().len()..*length].iter().for_each(|&it| position.play(it));
            visit(position, target);
        }
    }

    /// Leaves the game at one of its positions, by up to this many moves such as a search would try.
    pub(super) fn side_line(
        &self,
        network: &Network,
        moves: usize,
        dice: &mut Rng,
    ) -> Option<Game> {
        let start = dice.choice(&self.targets).map_or(0, |&(length, _)| length);
        let mut position = self.position_after(start);
        let mut judge = Judge::new(network, self.size);
        let mut open_lengths = Vec::new();
        while open_lengths.len() < moves
            && let Some(cell) = plausible_move(&position, &mut judge, dice)
        {
            position.play(cell);
            if needs_judgement(&mut position) {
                open_lengths.push(position.moves().len());
            } else if !matches!(Forced::of(&position, 0), Forced::Block(_)) {
                // That move lost by force, so another is drawn, unless they all seem to.
                position.undo();
                if dice.u8(..3) == 0 {
                    break;
                }
            }
        }
        let cells = position.moves().iter().take(*open_lengths.last()?);
        let points: Vec<_> = cells.filter_map(|cell| cell.point()).collect();
        Game::from_moves(self.rule, self.size, &points).ok()
    }

    fn position_after(&self, moves: usize) -> Position {
        let mut position = Position::new(self.rule, self.size);
        self.moves[..moves].iter().for_each(|&cell| position.play(cell));
        position
    }
}

/// Whether a search would ask the network, as it does only when no run of fours decides the game.
fn needs_judgement(position: &mut Position) -> bool {
    let never = &mut || false;
    let (budget, breadth) = (&mut Budget::new(NODES_FOR_FOURS, never), Breadth::Narrow);
    matches!(Forced::of(position, 0), Forced::Nothing)
        && !forcing::has_sure_fork(position)
        && !matches!(Fours { position, budget, breadth }.win(forcing::MOST_FOURS, 0), Ok(Some(_)))
}

fn plausible_move(position: &Position, judge: &mut Judge, dice: &mut Rng) -> Option<Cell> {
    match Forced::of(position, 0) {
        Forced::Result(_) => None,
        Forced::Block(cell) => Some(cell),
        Forced::Nothing => {
            // The highest rating after Gumbel noise is a draw by the network's odds.
            let mut noisy = |rating: f32| rating / TEMPERATURE - (-dice.f32().ln()).ln();
            let cells = moves::sensible(position);
            let drawn = judge.log_odds(position, &cells).into_iter().map(&mut noisy).zip(cells);
            drawn.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell)
        }
    }
}

#[cfg(test)]
mod tests {
    use madang_omok::parse_moves;

    use super::*;
    use crate::{Candidate, Score};

    /// The target for the first of some quiet moves, all scored as even but the last.
    fn first_target(length: usize, last: Score) -> f32 {
        let points = parse_moves("a1 d1 g1 j1 a4 d4 g4 j4 a7 d7 g7 j7 a10 d10 g10 j10").unwrap();
        let turn = |(number, &point)| {
            let score = if number + 1 == length { last } else { Score::EVEN };
            Turn { played: point, best: Candidate { point, score } }
        };
        let turns = points[..length].iter().enumerate().map(turn).collect();
        let lesson = Lesson { rule: Rule::Renju, size: Size::STANDARD, opening: Vec::new(), turns };
        Exercise::from(&lesson).targets[0].1.chance
    }

    #[test]
    fn a_far_result_still_counts_for_the_side_that_got_it() {
        assert!(first_target(15, Score::win_at(9)) > 0.7);
        assert!(first_target(16, Score::win_at(9)) < 0.3);
    }

    #[test]
    fn an_unwon_game_counts_as_drawn_and_a_branch_does_not() {
        let hope = Score::estimate(3.0);
        let blended = |length: i32| 0.5 + (hope.chance() - 0.5) * HINDSIGHT.powi(length - 1);
        assert!((first_target(5, hope) - blended(5)).abs() < 1e-3);
        assert!(first_target(7, hope) < blended(7) - 0.02);
    }
}
