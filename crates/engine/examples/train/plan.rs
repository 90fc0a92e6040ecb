//! How much is played and studied, round by round.

use madang_omok::{Rule, Size};

#[derive(Clone, Copy)]
pub struct Study {
    pub steps: u16,
    pub rate: f32,
}

pub struct Round {
    pub games: usize,
    /// The rule and the board of the game with this number.
    pub setting: fn(usize) -> (Rule, Size),
    /// For each move.
    pub nodes: u64,
    pub study: Study,
    /// Whether the games of earlier rounds are now too weak to learn from.
    pub forgets: bool,
}

const fn round(games: usize, nodes: u64, steps: u16, rate: f32) -> Round {
    Round { games, setting: mostly_freestyle, nodes, study: Study { steps, rate }, forgets: false }
}

/// The rounds of one network for all the rules.
pub const ROUNDS: [Round; 7] = [
    round(1_500, 300, 300, 0.01),
    Round { forgets: true, ..round(4_000, 800, 800, 0.008) },
    round(8_000, 1_500, 1_500, 0.006),
    Round { forgets: true, ..round(20_000, 2_000, 4_500, 0.006) },
    round(10_000, 2_000, 2_500, 0.003),
    round(10_000, 2_000, 2_500, 0.003),
    round(12_000, 2_000, 7_000, 0.003),
];

/// How a copy of that network then studies each rule alone.
pub const SPECIALISING: Study = Study { steps: 1_500, rate: 0.001 };

/// The rounds in which each rule has its own network.
pub const REFINEMENTS: [Round; 2] = [
    Round { setting: much_renju, ..round(49_500, 2_000, 1_200, 0.002) },
    Round { setting: mostly_renju, ..round(21_000, 1_500, 3_000, 0.002) },
];

/// How a copy of freestyle's network adapts to a rule that is nearly the same.
pub const ADAPTING: Study = Study { steps: 300, rate: 0.0007 };

/// The boards between the smallest and the largest need no games of their own.
const fn mostly_freestyle(game: usize) -> (Rule, Size) {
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

const fn much_renju(game: usize) -> (Rule, Size) {
    match game % 40 {
        0..10 => (Rule::Freestyle, Size::STANDARD),
        10..17 => (Rule::Freestyle, Size::LARGEST),
        17..33 => (Rule::Renju, Size::STANDARD),
        33 => (Rule::Renju, Size::LARGEST),
        34..38 => (Rule::Standard, Size::STANDARD),
        _ => (Rule::Korean, Size::STANDARD),
    }
}

const fn mostly_renju(game: usize) -> (Rule, Size) {
    match game % 40 {
        0..9 => (Rule::Freestyle, Size::STANDARD),
        9..14 => (Rule::Freestyle, Size::LARGEST),
        14..37 => (Rule::Renju, Size::STANDARD),
        _ => (Rule::Standard, Size::STANDARD),
    }
}
