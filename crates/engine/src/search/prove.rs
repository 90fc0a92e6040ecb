//! The search's use of the solver. A long victory by continuous threats (VCT) lies beyond the
//! search's depth, but is narrow enough to be proved.

use madang_omok::{Game, Point};

use super::{Depth, Search};
use crate::{
    Attack, Candidate, Score, Solution, Solver,
    cell::Cell,
    table::{Bound, Entry},
};

/// The solver is asked only when the search is this sure of winning, and cannot see how.
const HOPEFUL: f32 = 0.85;
/// It gets one position for this many of the search's.
const SHARE: u64 = 16;
/// Fewer would prove nothing.
const FEWEST_NODES: u64 = 2_000;
/// In one search. The solver keeps what it has visited, so this bounds its memory.
const MOST_NODES: u64 = 150_000;

/// The solver's work on one position, carried from each depth to the next.
pub(super) struct Attempt<'a> {
    solver: Option<Solver<'a>>,
    nodes_left: u64,
}

impl Attempt<'_> {
    pub(super) const fn new(is_allowed: bool) -> Self {
        Self { solver: None, nodes_left: if is_allowed { MOST_NODES } else { 0 } }
    }
}

impl<'a> Search<'a> {
    /// A proved win, if the best score so far makes one likely and the solver finds it.
    pub(super) fn prove(
        &mut self,
        attempt: &mut Attempt<'a>,
        game: &Game,
        best: Score,
    ) -> Option<Candidate> {
        let nodes = (self.budget.nodes / SHARE).min(attempt.nodes_left);
        if best.is_certain() || best.chance() < HOPEFUL || nodes < FEWEST_NODES {
            return None;
        }
        attempt.nodes_left -= nodes;
        let solver =
            attempt.solver.get_or_insert_with(|| Solver::new(game, self.network, Attack::Threats));
        let (nodes, stop) = self.budget.lend(nodes);
        match solver.solve(nodes, stop) {
            Solution::Win(proof) => return self.remember(proof.line()),
            Solution::None => attempt.nodes_left = 0,
            Solution::Unknown => {}
        }
        None
    }

    /// Puts a winning line in the table, where the next move's search and the line shown find it.
    fn remember(&mut self, line: &[Point]) -> Option<Candidate> {
        let win =
            Candidate { point: *line.first()?, score: Score::win_at(line.len().try_into().ok()?) };
        let (mut score, mut bound) = (win.score, Bound::AtLeast);
        for best in line.iter().copied().map(Cell::of) {
            let entry = Entry {
                best,
                score,
                estimate: score,
                depth: Depth::MAX / 2,
                bound,
                is_threatened: false,
            };
            self.table.put(self.sight.key(self.position.hash()), entry);
            self.position.play(best);
            score = -score.seen_from(1);
            bound = if score.is_win() { Bound::AtLeast } else { Bound::AtMost };
        }
        for _ in line {
            self.position.undo();
        }
        Some(win)
    }
}

#[cfg(test)]
mod tests {
    use madang_omok::{Outcome, Rule, Size, Stone, parse_moves};

    use super::*;
    use crate::{
        budget::Budget, network::Network, position::Position, search::Sight, table::Table,
    };

    #[test]
    fn a_hopeful_search_gets_a_proof_and_the_table_keeps_its_line() {
        let moves = parse_moves("h8 a1 i8 o1 i9 a15").unwrap();
        let game = Game::from_moves(Rule::Freestyle, Size::STANDARD, &moves).unwrap();
        let (table, never) = (Table::new(1 << 20), &mut || false);
        let mut budget = Budget::new(u64::MAX, never);
        budget.nodes = SHARE * MOST_NODES;
        let network = Network::trained(game.rule());
        let mut search = Search::new(Position::of(&game), network, &table, Sight::CLEAR, budget);
        let mut attempt = Attempt::new(true);
        assert_eq!(search.prove(&mut attempt, &game, Score::EVEN), None);
        let win = search.prove(&mut attempt, &game, Score::estimate(3.0)).unwrap();

        let mut end = game.clone();
        while let Some(next) = table.get(Position::of(&end).hash()).and_then(|it| it.best.point()) {
            end.play(next).unwrap();
        }
        let line = &end.moves()[moves.len()..];
        assert!(matches!(end.outcome(), Some(Outcome::Win { winner: Stone::Black, .. })));
        assert_eq!(
            (win.point, win.score),
            (line[0], Score::win_at(line.len().try_into().unwrap()))
        );
    }
}
