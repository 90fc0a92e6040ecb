//! The words of the tasks. They are data, so that whoever tunes a prompt need not read the
//! held-out ones.

use serde::Deserialize;

use super::Task;
use crate::{Language, tone::Register};

#[derive(Deserialize)]
pub struct Wording {
    pub words: Vec<Order>,
    pub questions: Vec<Query>,
    pub openers: Vec<ChatMessage>,
    pub named: Vec<ChatMessage>,
    /// The user's own level of speech alternates, so that echoing it is not enough.
    pub worries: Vec<String>,
    pub tone_changes: Vec<ToneChange>,
    pub setups: Vec<GameSetup>,
    pub modules: Vec<SmallGame>,
}

#[derive(Deserialize)]
pub struct Order {
    pub language: Language,
    pub say: String,
    /// A point, `undo` or `new-game`.
    pub wants: String,
}

#[derive(Deserialize)]
pub struct Query {
    pub language: Language,
    pub say: String,
    /// A right answer holds one of these, if there are any.
    pub mentions: Vec<String>,
}

#[derive(Deserialize)]
pub struct ChatMessage {
    pub language: Language,
    pub say: String,
    /// The place in the starter room of the bot that is named.
    pub bot: Option<usize>,
}

#[derive(Deserialize)]
pub struct ToneChange {
    pub language: Language,
    pub say: String,
    pub to: Register,
}

#[derive(Deserialize)]
pub struct GameSetup {
    pub name: String,
    pub description: String,
    pub width: u8,
    pub height: u8,
    /// How many each side starts with.
    pub pieces: [usize; 2],
}

#[derive(Deserialize)]
pub struct SmallGame {
    pub description: String,
    /// How many sequences there are of one move, of two, and so on.
    pub counts: Vec<u64>,
}

impl Wording {
    pub fn of(is_held_out: bool) -> Option<Self> {
        let tuning = include_str!("tasks/tuning.json");
        let held_out = include_str!("tasks/held-out.json");
        serde_json::from_str(if is_held_out { held_out } else { tuning }).ok()
    }
}

impl Task {
    /// Its own entry in a list. Numbers past the end go round.
    pub(super) fn entry<T>(self, list: &[T]) -> Option<&T> {
        list.iter().cycle().nth(self.index())
    }
}
