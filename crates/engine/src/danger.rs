//! A player's strongest threat, by the name that players give it.

use madang_omok::{Game, Stone};

use crate::{
    budget::Budget,
    forcing::{self, Breadth, Fours},
    position::Position,
    threat::Threat,
};

/// Enough for any run of fours that a person would be shown, and quick enough for a page to wait.
const MAX_NODES: u64 = 2_000;

/// What a player could win with, if it were their move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Danger {
    /// One more stone makes five.
    Four,
    /// One more stone makes an open four, or two fours.
    OpenThree,
    /// One stone makes a four and an open three.
    FourThree,
    /// A run of fours wins.
    Fours,
    /// One stone makes two open threes.
    DoubleThree,
}

impl Danger {
    /// This player's most urgent one.
    pub fn of(game: &Game, stone: Stone) -> Option<Self> {
        let mut position = Position::of(game);
        position.give_turn_to(stone);
        let named = |threat, danger| position.find(threat, stone).map(|_| danger);
        let at_once = named(Threat::Five, Self::Four)
            .or(named(Threat::OpenFour, Self::OpenThree))
            .or(named(Threat::FourThree, Self::FourThree));
        let slower = named(Threat::DoubleThree, Self::DoubleThree);
        let never = &mut || false;
        let budget = &mut Budget::new(MAX_NODES, never);
        let mut fours = Fours { position: &mut position, budget, breadth: Breadth::Wide };
        at_once.or_else(|| fours.win(forcing::MOST_FOURS, 0).ok()?.map(|_| Self::Fours)).or(slower)
    }
}
