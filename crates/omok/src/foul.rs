use serde::{Deserialize, Serialize};

use crate::{Board, Point, Rule, Stone, line::Line};

/// A shape that a rule bars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Foul {
    /// Two threes at once. A three is a line that one more stone makes an open four.
    #[error("a double three")]
    DoubleThree,
    /// Two fours at once, in one line or in two.
    #[error("a double four")]
    DoubleFour,
    /// Six or more in a row.
    #[error("an overline")]
    Overline,
}

impl Rule {
    /// The foul that a stone on this vacant point would commit. A five is never a foul.
    pub fn foul(self, board: &Board, point: Point, stone: Stone) -> Option<Foul> {
        if !self.restricts(stone) || !board.is_vacant(point) {
            return None;
        }
        let lines = Line::all_through(board, point, stone);
        if makes_five(&lines) {
            None
        } else if self == Self::Renju {
            renju_foul(board, point, &lines)
        } else {
            (threes(&lines).count() >= 2).then_some(Foul::DoubleThree)
        }
    }
}

fn makes_five(lines: &[Line; 4]) -> bool {
    lines.iter().any(|line| line.run_length() == 5)
}

fn threes(lines: &[Line; 4]) -> impl Iterator<Item = &Line> {
    lines.iter().filter(|line| line.open_four_points().next().is_some())
}

fn renju_foul(board: &Board, point: Point, lines: &[Line; 4]) -> Option<Foul> {
    if lines.iter().any(|line| line.run_length() > 5) {
        return Some(Foul::Overline);
    }
    if lines.iter().map(|line| line.fours()).sum::<usize>() >= 2 {
        return Some(Foul::DoubleFour);
    }
    if threes(lines).count() < 2 {
        return None;
    }
    let mut after = board.clone();
    after.set(point, Some(Stone::Black));
    let mut real_threes = threes(lines)
        .filter(|line| line.open_four_points().any(|next| can_become_four(&after, next)));
    real_threes.nth(1).map(|_| Foul::DoubleThree)
}

/// A three is false when the stone that would open it is itself a foul, or ends the game.
fn can_become_four(board: &Board, point: Point) -> bool {
    let lines = Line::all_through(board, point, Stone::Black);
    !makes_five(&lines) && renju_foul(board, point, &lines).is_none()
}
