//! Proof numbers, which steer the search to whatever is nearest to being decided.

/// A guess at how much work is left. One position that has not been looked at is about [`UNIT`].
pub(super) type Effort = u32;

pub(super) const UNIT: Effort = 16;
pub(super) const NEVER: Effort = Effort::MAX;

/// The work that it would take to show that the player to move gets their way, and that they do
/// not. The attacker's way is a win, and the defender's is to escape.
///
/// Seen so, both players' positions follow one rule: to succeed, one move that makes the other
/// fail is enough, but to fail, every move has to let the other succeed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Numbers {
    pub succeed: Effort,
    pub fail: Effort,
}

impl Numbers {
    pub const SUCCESS: Self = Self { succeed: 0, fail: NEVER };
    pub const FAILURE: Self = Self { succeed: NEVER, fail: 0 };
    pub const UNLIMITED: Self = Self { succeed: NEVER, fail: NEVER };

    pub const fn is_decided(self) -> bool {
        self.succeed == 0 || self.fail == 0
    }

    /// The same numbers, for the other player.
    pub const fn flipped(self) -> Self {
        Self { succeed: self.fail, fail: self.succeed }
    }

    pub const fn is_within(self, limit: Self) -> bool {
        self.succeed < limit.succeed && self.fail < limit.fail
    }

    /// Those of a position, from those of its moves.
    pub fn of_choice(moves: impl Iterator<Item = Self>) -> Self {
        moves.fold(Self::FAILURE, |all, one| Self {
            succeed: all.succeed.min(one.succeed),
            fail: sum(all.fail, one.fail),
        })
    }
}

/// No amount of work adds up to [`NEVER`], which means that the answer is known.
pub(super) fn sum(a: Effort, b: Effort) -> Effort {
    if a == NEVER || b == NEVER { NEVER } else { a.saturating_add(b).min(NEVER - 1) }
}
