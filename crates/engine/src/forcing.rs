//! Results that follow from threats alone, with no judgement of the position.

use crate::{
    Score,
    budget::{Budget, Stopped},
    cell::{Cell, DIRECTIONS},
    position::Position,
    shape::Shape,
    threat::Threat,
};

/// The longest run of fours that is read.
pub(crate) const MOST_FOURS: u8 = 16;

/// What the threats on the board already settle, for the player to move.
pub(crate) enum Forced {
    Result(Score),
    Block(Cell),
    Nothing,
}

impl Forced {
    pub(crate) fn of(position: &Position, ply: i16) -> Self {
        let turn = position.turn();
        let other = position.turn().opponent();
        if position.offers(Threat::Five, turn) {
            Self::Result(Score::win_at(ply + 1))
        } else if let Some(cell) = position.find(Threat::Five, other) {
            if position.tally(other).count(Threat::Five) > 1 || position.is_foul(cell, turn) {
                Self::Result(-Score::win_at(ply + 2))
            } else {
                Self::Block(cell)
            }
        } else if position.offers(Threat::OpenFour, turn) {
            Self::Result(Score::win_at(ply + 3))
        } else {
            Self::Nothing
        }
    }
}

/// Whether the player to move has a fork, and the other has no four to gain time with.
/// Where there are fouls the fork's second half may be one, so it has to be played out.
pub(crate) fn has_sure_fork(position: &Position) -> bool {
    let turn = position.turn();
    let own = position.tally(turn);
    own.count(Threat::FourThree) | own.count(Threat::DoubleThree) != 0
        && !position.tally(turn.opponent()).reaches(Threat::Four)
        && !position.has_fouls(turn)
}

/// Whether a four could lead anywhere, which is quicker to see than to play out. On a second line it
/// has to make a three, which gives another four, or an open two that holds the point of another
/// four. Or else its block has to look like a foul.
fn leads_on(position: &Position, four: Cell) -> bool {
    let (turn, other) = (position.turn(), position.turn().opponent());
    let crossing = position.crossing(four, turn);
    let is_four = |cell: &Cell| position.threat(*cell, turn) >= Threat::Four;
    crossing.has(Shape::Three)
        || DIRECTIONS.into_iter().enumerate().any(|(line, stride)| {
            let mut fours = [1, -1, 2, -2, 3, -3, 4, -4]
                .into_iter()
                .map(|by| four.shifted(by * stride))
                .filter(is_four);
            if crossing.is(line, Shape::Four) {
                position.has_fouls(other) && fours.any(|block| position.may_be_foul(block, other))
            } else {
                crossing.is(line, Shape::OpenTwo) && fours.next().is_some()
            }
        })
}

/// Which fours a search for a run of them tries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Breadth {
    /// Those that are seen to lead on. That misses some long runs, which alpha-beta finds by depth.
    Narrow,
    /// All that build anything, for when the answer is told to a player or is part of a proof.
    Wide,
}

/// The search for a victory by continuous fours (VCF). Every reply is forced, so it is narrow enough
/// to run in every new position.
pub(crate) struct Fours<'a, 'b> {
    pub(crate) position: &'a mut Position,
    pub(crate) budget: &'a mut Budget<'b>,
    pub(crate) breadth: Breadth,
}

impl Fours<'_, '_> {
    /// A win for the player to move, in at most this many fours.
    pub(crate) fn win(&mut self, fours: u8, ply: i16) -> Result<Option<Score>, Stopped> {
        self.carry_on(None, fours, ply)
    }

    /// Each four must build on the last, or every order of unrelated fours would be tried.
    fn carry_on(
        &mut self,
        last: Option<Cell>,
        fours: u8,
        ply: i16,
    ) -> Result<Option<Score>, Stopped> {
        let turn = self.position.turn();
        // A four that builds nothing else is worth trying only if its block could be a foul.
        let can_trap = self.position.has_fouls(turn.opponent())
            && self.position.tally(turn.opponent()).reaches(Threat::DoubleThree);
        let weakest = if can_trap { Threat::Four } else { Threat::FourPlus };
        if fours == 0 || !self.position.tally(turn).reaches(weakest) {
            return Ok(None);
        }
        if self.position.tally(turn).reaches(Threat::FourThree) {
            for fork in self.position.reaching(Threat::FourThree, turn) {
                if let Some(win) = self.try_four(fork, fours, ply)? {
                    return Ok(Some(win));
                }
            }
        }
        for cell in self.position.reaching(weakest, turn) {
            if self.position.threat(cell, turn) < Threat::FourThree
                && last.is_none_or(|last| last.line_to(cell).is_some())
                && (self.breadth == Breadth::Wide || leads_on(self.position, cell))
                && let Some(win) = self.try_four(cell, fours, ply)?
            {
                return Ok(Some(win));
            }
        }
        Ok(None)
    }

    fn try_four(&mut self, cell: Cell, fours: u8, ply: i16) -> Result<Option<Score>, Stopped> {
        if self.position.is_foul(cell, self.position.turn()) {
            return Ok(None);
        }
        self.budget.spend()?;
        self.position.play(cell);
        let win = match Forced::of(self.position, ply + 1) {
            Forced::Result(score) => Ok(score.is_loss().then_some(-score)),
            Forced::Block(block) => self.after_block(cell, block, fours - 1, ply + 2),
            Forced::Nothing => Ok(None),
        };
        self.position.undo();
        win
    }

    fn after_block(
        &mut self,
        four: Cell,
        block: Cell,
        fours: u8,
        ply: i16,
    ) -> Result<Option<Score>, Stopped> {
        self.position.play(block);
        let is_four = |cell: Cell| self.position.threat(cell, self.position.turn()) >= Threat::Four;
        let win = match Forced::of(self.position, ply) {
            Forced::Result(score) => Ok(score.is_win().then_some(score)),
            Forced::Block(cell) if fours > 0 && is_four(cell) => self.try_four(cell, fours, ply),
            Forced::Block(_) => Ok(None),
            Forced::Nothing => self.carry_on(Some(four), fours, ply),
        };
        self.position.undo();
        win
    }
}

#[cfg(test)]
mod tests {
    use madang_omok::{Game, Rule, Size, parse_moves};

    use super::*;

    fn narrowly_wins(rule: Rule, black: &str, white: &str) -> bool {
        let [black, white] = [black, white].map(|stones| parse_moves(stones).unwrap());
        let game = Game::from_stones(rule, Size::STANDARD, &black, &white).unwrap();
        let (position, never) = (&mut Position::of(&game), &mut || false);
        let budget = &mut Budget::new(u64::MAX, never);
        let mut fours = Fours { position, budget, breadth: Breadth::Narrow };
        matches!(fours.win(MOST_FOURS, 0), Ok(Some(_)))
    }

    #[test]
    fn a_four_is_tried_where_its_open_two_holds_another() {
        // After f8, the four at f9 makes an open three with f8 and f11.
        let black = "c8 d8 e8 g9 h9 i9 f11";
        assert!(narrowly_wins(Rule::Freestyle, black, "b8 j9 a1 c1 o5 o1 o15"));
        assert!(!narrowly_wins(Rule::Freestyle, black, "b8 j9 f10 c1 o5 o1 o15"));
    }

    #[test]
    fn a_four_is_tried_where_its_block_is_a_foul() {
        // White's four at d8 has to be blocked at e8, where black would make two open threes.
        let (black, white) = ("e9 e10 f9 g10", "a8 b8 c8");
        assert!(narrowly_wins(Rule::Renju, black, white));
        assert!(!narrowly_wins(Rule::Standard, black, white));
    }
}
