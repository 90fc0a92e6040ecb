use serde::{Deserialize, Serialize};

use crate::Stone;

/// What wins, and what is barred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    /// Five or more in a row wins.
    Freestyle,
    /// Exactly five wins.
    Standard,
    /// Exactly five wins, and neither player may make a double three.
    Korean,
    /// Black may not make a double three, a double four or an overline. White's overline wins.
    Renju,
}

impl Rule {
    /// Every rule, simplest first.
    pub const ALL: [Self; 4] = [Self::Freestyle, Self::Standard, Self::Korean, Self::Renju];

    /// Its name in files and links.
    pub const fn name(self) -> &'static str {
        ["freestyle", "standard", "korean", "renju"][self as usize]
    }

    /// Whether six or more in a row wins for this player.
    pub const fn overline_wins(self, stone: Stone) -> bool {
        matches!((self, stone), (Self::Freestyle, _) | (Self::Renju, Stone::White))
    }

    /// Whether some moves are barred for this player.
    pub const fn restricts(self, stone: Stone) -> bool {
        matches!((self, stone), (Self::Korean, _) | (Self::Renju, Stone::Black))
    }

    pub(crate) const fn run_wins(self, length: i8, stone: Stone) -> bool {
        length == 5 || (length > 5 && self.overline_wins(stone))
    }
}
