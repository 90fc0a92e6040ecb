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

    pub(crate) fn estimate(value: i32) -> Self {
        let limit = i32::from(Self::LARGEST_ESTIMATE);
        Self(i16::try_from(value.clamp(-limit, limit)).unwrap_or_default())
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

    /// A rough chance of winning, from 0 to 1.
    pub fn chance(self) -> f32 {
        /// A lead of this much is taken to win three games in four.
        const SCALE: f32 = 300.0;
        let lead = f32::from(self.0) / SCALE;
        if self.is_win() || self.is_loss() {
            f32::from(self.is_win())
        } else {
            1.0 / (1.0 + 3_f32.powf(-lead))
        }
    }

    pub(crate) const fn plus(self, margin: i16) -> Self {
        Self(self.0.saturating_add(margin))
    }

    /// The same result, seen from `plies` deeper in the tree, where a win is that much nearer.
    pub(crate) const fn seen_from(self, plies: i16) -> Self {
        if self.is_win() || self.is_loss() { Self(self.0 + plies * self.0.signum()) } else { self }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}
