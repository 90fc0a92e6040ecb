//! Iterative deepening: the position is searched one move deep, then two, and so on.
//!
//! That wastes little, because each pass fills the table with best moves for the next to try first.
//! And whenever time runs out, there is an answer in hand.

use std::ops::RangeInclusive;

use madang_omok::Game;

use super::Search;
use crate::{Analysis, Candidate, Score, Solution, Solver};

/// The solver is asked only when the search is this sure of winning, and cannot see how.
const HOPEFUL: f32 = 0.85;
/// It gets one position for this many of the search's.
const SOLVER_SHARE: u64 = 6;
/// Fewer positions would prove nothing, and more would take too much memory.
const SOLVER_NODES: RangeInclusive<u64> = 2_000..=200_000;

/// What is asked of a search.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub(crate) max_depth: u8,
    /// How many of the best moves need exact scores.
    pub(crate) wanted: usize,
    /// Whether even a forced move has to be searched.
    pub(crate) needs_score: bool,
}

impl Search<'_> {
    pub(crate) fn deepen(
        &mut self,
        game: &Game,
        goal: Goal,
        mut solver: Option<Solver>,
    ) -> Analysis {
        let Goal { max_depth, wanted, needs_score } = goal;
        let mut choices = self.choices(game);
        let mut completed = 0;
        for depth in 1..=max_depth {
            let before = choices.clone();
            if self.rank(&mut choices, depth, wanted).is_err() {
                // Half a pass can name a better first move, but its scores do not compare.
                // Nor does it show a loss, while some moves are unsearched.
                let seems_lost = choices.first().is_some_and(|best| best.score.is_loss());
                if wanted > 1 || needs_score && seems_lost {
                    choices = before;
                }
                break;
            }
            completed = depth;
            if let Some(win) = self.ask_solver(&mut solver, &choices) {
                choices.retain(|choice| choice.point != win.point);
                choices.insert(0, win);
            }
            let settled = |best: &Candidate| best.score.is_certain();
            if choices.len() == 1 && !needs_score || choices.first().is_none_or(settled) {
                break;
            }
        }
        choices.truncate(wanted);
        Analysis { candidates: choices, depth: completed, nodes: self.budget.nodes }
    }

    /// A long attack by threats lies beyond the search's depth, but is narrow enough to be proved.
    fn ask_solver(
        &mut self,
        solver: &mut Option<Solver>,
        choices: &[Candidate],
    ) -> Option<Candidate> {
        let best = choices.first()?.score;
        let nodes = self.budget.nodes / SOLVER_SHARE;
        if best.is_certain() || best.chance() < HOPEFUL || !SOLVER_NODES.contains(&nodes) {
            return None;
        }
        let asked = solver.as_mut()?;
        let (nodes, stop) = self.budget.lend(nodes);
        match asked.solve(nodes, stop) {
            Solution::Win(proof) => {
                let score = Score::win_at(proof.line().len().try_into().ok()?);
                Some(Candidate { point: *proof.line().first()?, score })
            }
            Solution::None => {
                *solver = None;
                None
            }
            Solution::Unknown => None,
        }
    }
}
