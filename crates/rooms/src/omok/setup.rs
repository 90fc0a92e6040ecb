//! Who plays, and by which rules.

use madang_engine::Level;
use madang_omok::{Rule, Size, Stone};
use serde::{Deserialize, Serialize};

/// Who plays one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    /// Someone at this screen.
    Person,
    /// The engine.
    Engine(Level),
}

/// The choices made before a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The rule.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// Black's seat, then white's.
    pub seats: [Seat; 2],
}

impl Default for Setup {
    fn default() -> Self {
        let seats = [Seat::Person, Seat::Engine(Level::Medium)];
        Self { rule: Rule::Freestyle, size: Size::STANDARD, seats }
    }
}

impl Setup {
    /// Who plays this colour.
    pub const fn seat(&self, stone: Stone) -> Seat {
        self.seats[stone as usize]
    }

    /// The colour of the one person, when there is exactly one.
    pub fn lone_person(&self) -> Option<Stone> {
        let is_person = |stone| self.seat(stone) == Seat::Person;
        Stone::BOTH.into_iter().find(|&stone| is_person(stone) && !is_person(stone.opponent()))
    }
}
