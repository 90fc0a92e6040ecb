//! The bots talking among themselves.

use std::collections::HashSet;

use super::{Chat, Entry, replying::Want};
use crate::Id;

/// A line is compared with those of this many entries before it.
const ENTRIES_COMPARED: usize = 6;

/// Whether the bots are talking among themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Chatter {
    /// They are not.
    #[default]
    Off,
    /// They are, and may begin this many more rounds.
    RoundsLeft(u8),
    /// They were stopped for repeating themselves.
    Repeated,
}

impl Chat {
    /// Whether the bots are talking among themselves.
    pub const fn chatter(&self) -> Chatter {
        self.replies.chatter
    }

    /// Lets the bots go on among themselves, for the room's budget of rounds.
    pub fn let_them_talk(&mut self) {
        self.replies.chatter = Chatter::RoundsLeft(self.room.chatter_rounds.saturating_sub(1));
        self.want(Want::Round(None));
    }

    /// Lets the round under way be the last one.
    pub const fn hush(&mut self) {
        self.replies.chatter = Chatter::Off;
    }

    /// Asks for the next round after one has gone well, unless it is time to stop.
    pub(super) fn chatter_on(&mut self, finished: Id) {
        let Chatter::RoundsLeft(left) = self.replies.chatter else { return };
        if self.repeats_earlier(finished) {
            self.replies.chatter = Chatter::Repeated;
        } else if !self.wants_reply() {
            self.replies.chatter = left.checked_sub(1).map_or(Chatter::Off, Chatter::RoundsLeft);
            if left > 0 {
                self.want(Want::Round(None));
            }
        }
    }

    /// Whether half or more of an entry's lines have just been said.
    fn repeats_earlier(&self, entry: Id) -> bool {
        let Ok(at) = self.index_of(entry) else { return false };
        let earlier =
            self.entries[at.saturating_sub(ENTRIES_COMPARED)..at].iter().flat_map(Entry::lines);
        let lines = self.entries[at].lines();
        let repeats =
            lines.iter().filter(|line| earlier.clone().any(|old| is_alike(&old.text, &line.text)));
        2 * repeats.count() >= lines.len()
    }
}

/// Whether two texts share four fifths of their triples of letters, which suits any script.
fn is_alike(a: &str, b: &str) -> bool {
    let triples = |text: &str| {
        let letters: Vec<_> = text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
        letters.windows(3).map(<[char]>::to_vec).collect::<HashSet<_>>()
    };
    let first = triples(a);
    let second = triples(b);
    a == b || 5 * first.intersection(&second).count() > 4 * first.union(&second).count()
}
