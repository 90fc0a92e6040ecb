//! How much is played and studied, round by round.

use madang_omok::{Rule, Size};

pub struct Round {
    pub games: usize,
    /// For each move.
    pub nodes: u64,
    /// The first round whose games are still studied.
    pub since: usize,
    pub steps: u16,
    pub rate: f32,
    /// What a teacher does while the games are played, if there is one.
    pub teaching: Option<Teaching>,
}

#[derive(Clone, Copy)]
pub struct Teaching {
    /// Of its own training, on the games of earlier rounds.
    pub steps: u32,
    /// How many it then judges for each of those games and branches.
    pub side_lines: u64,
}

/// How many branches are played from each game.
pub const BRANCHES: u64 = 1;

/// After the last round, a copy of the network studies each rule alone.
pub const STEPS_FOR_ONE_RULE: u16 = 1_500;
pub const RATE_FOR_ONE_RULE: f32 = 0.001;

pub const ROUNDS: [Round; 7] = [
    round(1_500, 300, 0, 300, 0.01),
    round(4_000, 800, 1, 800, 0.008),
    round(8_000, 1_500, 1, 1_500, 0.006),
    round(20_000, 2_000, 3, 4_500, 0.006),
    round(10_000, 2_000, 3, 2_500, 0.003),
    round(10_000, 2_000, 3, 2_500, 0.003),
    round(12_000, 2_000, 3, 7_000, 0.003),
];

const fn round(games: usize, nodes: u64, since: usize, steps: u16, rate: f32) -> Round {
    Round { games, nodes, since, steps, rate, teaching: None }
}

impl Round {
    const fn taught(self, steps: u32, side_lines: u64) -> Self {
        Self { teaching: Some(Teaching { steps, side_lines }), ..self }
    }
}

/// The boards between these two, square or not, need no games of their own.
pub const SIZES: [Size; 2] = [Size::STANDARD, Size::LARGEST];

/// The rule and the board of a round's game with this number.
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
