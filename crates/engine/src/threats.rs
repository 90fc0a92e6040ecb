//! The threats on a board, for telling a player about them.

use madang_omok::{Game, Point, Stone};

use crate::{cell::Cell, position::Position, threat::Threat};

/// The points where one player could strike, if it were their move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Threats {
    /// A stone here wins. There is one when the player has a four.
    pub fives: Vec<Point>,
    /// A stone here makes more fours than can be blocked. There is one after an open three.
    pub open_fours: Vec<Point>,
}

impl Threats {
    /// This player's threats. A point that the rule forbids them is none.
    pub fn of(game: &Game, stone: Stone) -> Self {
        let position = Position::of(game);
        let points = |threat| position.legal_with(threat, stone).filter_map(Cell::point).collect();
        Self { fives: points(Threat::Five), open_fours: points(Threat::OpenFour) }
    }
}
