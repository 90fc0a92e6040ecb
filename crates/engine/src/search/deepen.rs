//! Iterative deepening: the position is searched one move deep, then two, and so on.
//!
//! That wastes little, because each pass fills the table with best moves for the next to try first.
//! And whenever time runs out, there is an answer in hand.

use madang_omok::Game;

use super::{Search, prove::Attempt};
use crate::{Analysis, Candidate};

/// What is asked of a search.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub(crate) max_depth: u8,
    /// How many of the best moves need exact scores.
    pub(crate) wanted: usize,
    /// Whether even a forced move has to be searched.
    pub(crate) needs_score: bool,
    /// Whether the solver may be asked.
    pub(crate) may_prove: bool,
}

impl Search<'_> {
    pub(crate) fn deepen(&mut self, game: &Game, goal: Goal) -> Analysis {
        let Goal { max_depth, wanted, needs_score, may_prove } = goal;
        let mut attempt = Attempt::new(may_prove);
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
            if let Some(best) = choices.first()
                && let Some(win) = self.prove(&mut attempt, game, best.score)
            {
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
}
