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
    /// A language model.
    Model(Strength),
}

/// How much help a model gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strength {
    /// It sees the threats and the engine's best moves, and is warned once of a blunder.
    Assisted,
    /// It sees only the position.
    Unaided,
}

/// The choices made before a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

    /// The colours that models play.
    pub fn models(self) -> impl Iterator<Item = Stone> {
        Stone::BOTH.into_iter().filter(move |&stone| matches!(self.seat(stone), Seat::Model(_)))
    }

    /// Whether a model plays either colour.
    pub fn has_model(self) -> bool {
        self.models().next().is_some()
    }

    /// Whether no person plays.
    pub fn is_watched(&self) -> bool {
        !self.seats.contains(&Seat::Person)
    }

    /// The colour of the one person, when there is exactly one.
    pub fn lone_person(&self) -> Option<Stone> {
        let is_person = |stone| self.seat(stone) == Seat::Person;
        Stone::BOTH.into_iter().find(|&stone| is_person(stone) && !is_person(stone.opponent()))
    }
}
