//! Results that follow from threats alone, with no judgement of the position.

use crate::{
    Score,
    budget::{Budget, Stopped},
    cell::Cell,
    position::Position,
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

/// The search for a victory by continuous fours (VCF). Every reply is forced, so it is narrow enough
/// to run in every new position.
pub(crate) struct Fours<'a, 'b> {
    pub(crate) position: &'a mut Position,
    pub(crate) budget: &'a mut Budget<'b>,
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
        let cells = self.position.reaching(weakest, turn);
        for wants_forks in [true, false] {
            for cell in cells.clone() {
                let is_fork = self.position.threat(cell, turn) >= Threat::FourThree;
                let follows = is_fork || last.is_none_or(|last| last.line_to(cell).is_some());
                if is_fork == wants_forks
                    && follows
                    && !self.position.is_foul(cell, turn)
                    && let Some(win) = self.try_four(cell, fours, ply)?
                {
                    return Ok(Some(win));
                }
            }
        }
        Ok(None)
    }

    fn try_four(&mut self, cell: Cell, fours: u8, ply: i16) -> Result<Option<Score>, Stopped> {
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
