//! The first move of a search, where every choice keeps a score and a place.

use madang_omok::{Game, Point};

use super::{Depth, PLY, Search, effort, queue::Queue};
use crate::{Candidate, Score, budget::Stopped, cell::Cell, moves, threat::Threat};

/// How far the best score is expected to move from one depth to the next.
const ASPIRATION: i16 = 40;

impl Search<'_> {
    /// The moves to choose from, likeliest first. There is one as long as any move is legal.
    pub(super) fn choices(&mut self, game: &Game) -> Vec<Candidate> {
        let position = &self.position;
        let legal = |cells: Vec<Cell>| {
            let points = cells.into_iter().filter_map(Cell::point);
            Some(points.filter(|&point| game.check(point).is_ok()).collect::<Vec<_>>())
                .filter(|points| !points.is_empty())
        };
        let five = |stone| legal(Vec::from_iter(position.find(Threat::Five, stone)));
        let centre = game.size().centre();
        let from_centre =
            |p: &Point| p.column().abs_diff(centre.column()) + p.row().abs_diff(centre.row());
        let points = five(game.turn())
            .or_else(|| five(game.turn().opponent()))
            .or_else(|| legal(Vec::from_iter(position.find(Threat::OpenFour, game.turn()))))
            .or_else(|| legal(moves::sensible(position)))
            .or_else(|| {
                legal(position.reaching(Threat::OpenFour, game.turn().opponent()).collect())
            })
            .unwrap_or_else(|| game.legal_moves().min_by_key(from_centre).into_iter().collect());
        let cells: Vec<Cell> = points.iter().copied().map(Cell::of).collect();
        let ratings = self.judge.rate(position, &cells);
        let rated = Queue::new(cells, ratings).filter_map(|(cell, _)| cell.point());
        rated.map(|point| Candidate { point, score: Score::EVEN }).collect()
    }

    /// Sorts the moves by a search of this depth. The first `wanted` get exact scores.
    /// When it is stopped, the moves searched so far keep their new order.
    pub(super) fn rank(
        &mut self,
        choices: &mut [Candidate],
        plies: u8,
        wanted: usize,
    ) -> Result<(), Stopped> {
        let depth = (Depth::from(plies) - 1) * PLY;
        for index in 0..choices.len() {
            let Candidate { point, score: expected } = choices[index];
            let cell = Cell::of(point);
            choices[index].score = if self.position.threat(cell, self.position.turn())
                == Threat::Five
            {
                Score::win_at(1)
            } else if index < wanted {
                self.exact_score(cell, depth, expected)?
            } else {
                let to_beat = choices[wanted - 1].score;
                let reduction =
                    if to_beat.is_loss() { 0 } else { effort::root_reduction(index - wanted + 1) };
                let score =
                    self.try_later_move(cell, (depth, reduction), 0, (to_beat, to_beat.plus(1)))?;
                if score > to_beat {
                    // Should time run out now, the move is already known to be better.
                    choices[index].score = score;
                    choices[wanted - 1..=index].rotate_right(1);
                    choices[wanted - 1].score = self.exact_score(cell, depth, score)?;
                    best_first(&mut choices[..=wanted]);
                    continue;
                }
                -Score::INFINITE
            };
            best_first(&mut choices[..wanted.min(index + 1)]);
        }
        Ok(())
    }

    /// Aspiration windows: a narrow window is quicker, so it starts with one around the last score,
    /// and widens it until the new score is inside.
    fn exact_score(&mut self, cell: Cell, depth: Depth, expected: Score) -> Result<Score, Stopped> {
        let mut centre = expected;
        let mut margin = ASPIRATION;
        while depth > 2 * PLY && margin < 32 * ASPIRATION && !centre.is_certain() {
            let (alpha, beta) = (centre.plus(-margin), centre.plus(margin));
            centre = self.try_move(cell, depth, 0, (alpha, beta))?;
            if alpha < centre && centre < beta {
                return Ok(centre);
            }
            margin *= 2;
        }
        self.try_move(cell, depth, 0, (-Score::INFINITE, Score::INFINITE))
    }
}

/// Equal moves keep their order. Only one or two are ever out of place, and `sort` would add more
/// to the page than this does.
fn best_first(choices: &mut [Candidate]) {
    for next in 1..choices.len() {
        let place = choices[..next].partition_point(|it| it.score >= choices[next].score);
        choices[place..=next].rotate_right(1);
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use madang_omok::Size;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn choices_are_ordered_as_a_stable_sort_would(scores in prop::collection::vec(-5..5_i16, 0..30)) {
            let choice = |(point, score)| Candidate { point, score: Score::from_raw(score) };
            let mut choices: Vec<_> = Size::STANDARD.points().zip(scores).map(choice).collect();
            let mut sorted = choices.clone();
            sorted.sort_by_key(|choice| Reverse(choice.score));
            best_first(&mut choices);
            prop_assert_eq!(choices, sorted);
        }
    }
}
