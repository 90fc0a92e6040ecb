//! Which moves are worth trying, and in what order.

use std::cmp::Reverse;

use crate::{cell::Cell, position::Position, threat::Threat};

/// Which moves a position calls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    /// Anything that builds or blocks a line.
    Any,
    /// The other player threatens an open four: spoil it, or make a four first.
    Defence,
    /// Fours only.
    Four,
}

impl Need {
    pub(crate) fn of(position: &Position) -> Self {
        let threatened = position.find(Threat::OpenFour, position.turn().opponent()).is_some();
        if threatened { Self::Defence } else { Self::Any }
    }
}

/// The legal moves that meet the need: `favourite` first, then the most promising.
pub(crate) fn promising(position: &Position, need: Need, favourite: Option<Cell>) -> Vec<Cell> {
    let turn = position.turn();
    let mut ranked = Vec::with_capacity(128);
    for cell in position.vacancies() {
        let (own, other) =
            (position.prospect(cell, turn), position.prospect(cell, turn.opponent()));
        let wanted = match need {
            Need::Any => own.value + other.value > 0,
            // Every point that spoils a three is one where its owner could make a four.
            Need::Defence => own.threat.max(other.threat) >= Threat::Four,
            Need::Four => own.threat >= Threat::Four,
        };
        if wanted && !position.is_foul(cell, turn) {
            let promise = 3 * own.value + 2 * other.value;
            ranked.push((if Some(cell) == favourite { i16::MAX } else { promise }, cell));
        }
    }
    ranked.sort_unstable_by_key(|&(promise, _)| Reverse(promise));
    ranked.into_iter().map(|(_, cell)| cell).collect()
}
