//! How much is played and studied, round by round.

use madang_omok::{Rule, Size};

pub struct Round {
    pub games: usize,
    /// For each move.
    pub nodes: u64,
    pub steps: u16,
    pub rate: f32,
    /// Whether the games of earlier rounds are now too weak to learn from.
    pub forgets: bool,
}

pub const ROUNDS: [Round; 7] = [
    Round { games: 1_500, nodes: 300, steps: 300, rate: 0.01, forgets: false },
    Round { games: 4_000, nodes: 800, steps: 800, rate: 0.008, forgets: true },
    Round { games: 8_000, nodes: 1_500, steps: 1_500, rate: 0.006, forgets: false },
    Round { games: 20_000, nodes: 2_000, steps: 4_500, rate: 0.006, forgets: true },
    Round { games: 10_000, nodes: 2_000, steps: 2_500, rate: 0.003, forgets: false },
    Round { games: 10_000, nodes: 2_000, steps: 2_500, rate: 0.003, forgets: false },
    Round { games: 12_000, nodes: 2_000, steps: 7_000, rate: 0.003, forgets: false },
];

/// After the last round, a copy of the network studies each rule alone.
pub const STEPS_FOR_ONE_RULE: u16 = 1_500;
pub const RATE_FOR_ONE_RULE: f32 = 0.001;

/// The rule and the board of a round's game with this number. The boards between these two need no
/// games of their own.
pub const fn setting(game: usize) -> (Rule, Size) {
    match game % 40 {
        0..13 => (Rule::Freestyle, Size::STANDARD),
        13..18 => (Rule::Freestyle, Size::LARGEST),
        18..28 => (Rule::Renju, Size::STANDARD),
        28 => (Rule::Renju, Size::LARGEST),
        29..34 => (Rule::Standard, Size::STANDARD),
        34 => (Rule::Standard, Size::LARGEST),
        35..39 => (Rule::Korean, Size::STANDARD),
        _ => (Rule::Korean, Size::LARGEST),
    }
}
