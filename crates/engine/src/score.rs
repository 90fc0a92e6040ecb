use std::ops::Neg;

use serde::{Deserialize, Serialize};

/// How good a position is for the player to move. Higher is better, and a nearer win is higher.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Score(i16);

impl Score {
    pub(crate) const EVEN: Self = Self(0);
    pub(crate) const INFINITE: Self = Self(Self::WIN + 1);
    const WIN: i16 = 30_000;
    const LARGEST_ESTIMATE: i16 = 20_000;
    const PER_LOG_ODDS: f32 = 200.0;

    #[expect(clippy::cast_possible_truncation, reason = "it is clamped")]
    pub(crate) fn estimate(log_odds: f32) -> Self {
        let limit = f32::from(Self::LARGEST_ESTIMATE / 2);
        Self((log_odds * Self::PER_LOG_ODDS).clamp(-limit, limit) as i16)
    }

    pub(crate) const fn from_raw(raw: i16) -> Self {
        Self(raw)
    }

    pub(crate) const fn raw(self) -> i16 {
        self.0
    }

    pub(crate) const fn win_at(ply: i16) -> Self {
        Self(Self::WIN - ply)
    }

    /// Whether the search found a forced win.
    pub const fn is_win(self) -> bool {
        self.0 > Self::LARGEST_ESTIMATE
    }

    /// Whether the search found no defence.
    pub const fn is_loss(self) -> bool {
        self.0 < -Self::LARGEST_ESTIMATE
    }

    /// In a forced win or loss, the winner's moves up to and including the five.
    pub const fn moves_to_five(self) -> Option<u16> {
        let plies = (Self::WIN - self.0.saturating_abs()).unsigned_abs();
        if self.is_certain() { Some(plies.div_ceil(2)) } else { None }
    }

    pub(crate) const fn is_certain(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// The chance of winning between two engines, from 0 to 1. A draw counts as half.
    pub fn chance(self) -> f32 {
        if self.is_certain() {
            f32::from(self.is_win())
        } else {
            chance_of(f32::from(self.0) / Self::PER_LOG_ODDS)
        }
    }

    pub(crate) const fn plus(self, margin: i16) -> Self {
        Self(self.0.saturating_add(margin))
    }

    /// The same result, seen from `plies` deeper in the tree, where a win is that much nearer.
    pub(crate) const fn seen_from(self, plies: i16) -> Self {
        if self.is_certain() { Self(self.0 + plies * self.0.signum()) } else { self }
    }
}

pub(crate) fn chance_of(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}
