//! Who knows of a message, a chapter or a fact.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::BotId;

/// The bots that know of something. The user knows of everything.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Audience {
    /// Bots that join later too.
    #[default]
    Everyone,
    /// It happened while these were out of the scene.
    AllBut(BTreeSet<BotId>),
    /// It was whispered to these.
    Only(BTreeSet<BotId>),
}

impl Audience {
    pub(super) fn all_but(absent: BTreeSet<BotId>) -> Self {
        if absent.is_empty() { Self::Everyone } else { Self::AllBut(absent) }
    }

    /// Whether this bot knows.
    pub fn includes(&self, bot: BotId) -> bool {
        match self {
            Self::Everyone => true,
            Self::AllBut(absent) => !absent.contains(&bot),
            Self::Only(hearers) => hearers.contains(&bot),
        }
    }

    pub(super) const fn is_everyone(&self) -> bool {
        matches!(self, Self::Everyone)
    }

    pub(super) const fn is_whisper(&self) -> bool {
        matches!(self, Self::Only(_))
    }

    /// Whether every bot of the other audience is in this one.
    pub(super) fn contains(&self, other: &Self) -> bool {
        self.is_everyone() || self.intersection(other) == *other
    }

    pub(super) fn intersection(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Everyone, rest) | (rest, Self::Everyone) => rest.clone(),
            (Self::AllBut(first), Self::AllBut(second)) => Self::AllBut(first | second),
            (Self::Only(hearers), rest) | (rest, Self::Only(hearers)) => {
                Self::Only(hearers.iter().copied().filter(|&bot| rest.includes(bot)).collect())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn audiences() -> impl Strategy<Value = Audience> {
        let bots = || prop::collection::btree_set((1..4_u32).prop_map(BotId), 0..4);
        prop_oneof![bots().prop_map(Audience::all_but), bots().prop_map(Audience::Only)]
    }

    proptest! {
        #[test]
        fn audiences_behave_as_sets(a in audiences(), b in audiences()) {
            // The fourth stands for a bot that joins later.
            let mut bots = (1..=4).map(BotId);
            for bot in bots.clone() {
                prop_assert_eq!(a.intersection(&b).includes(bot), a.includes(bot) && b.includes(bot));
            }
            prop_assert_eq!(a.contains(&b), bots.all(|bot| a.includes(bot) || !b.includes(bot)));
        }
    }
}
