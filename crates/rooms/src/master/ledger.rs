//! A game as real rules keep it: its moves, and the position that the worker makes of them.

use madang_games::{Job, Position, Query, Rules};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger {
    pub rules: Rules,
    pub moves: Vec<String>,
    /// It stays on show until the next one comes.
    #[serde(skip)]
    pub shown: Option<Position>,
    #[serde(skip)]
    is_current: bool,
}

impl Ledger {
    pub const fn new(rules: Rules) -> Self {
        Self { rules, moves: Vec::new(), shown: None, is_current: false }
    }

    pub fn without_position(self) -> Self {
        Self { moves: self.moves, ..Self::new(self.rules) }
    }

    /// The position after all the moves, once it has come.
    pub fn position(&self) -> Option<&Position> {
        if self.is_current { self.shown.as_ref() } else { None }
    }

    pub fn job(&self, task: Query) -> Job {
        Job { rules: self.rules.clone(), moves: self.moves.clone(), task }
    }

    pub fn show(&mut self, position: Position) {
        (self.shown, self.is_current) = (Some(position), true);
    }

    pub fn play(&mut self, name: &str) {
        self.moves.push(name.into());
        self.is_current = false;
    }

    pub fn truncate(&mut self, plies: usize) {
        self.is_current &= plies >= self.moves.len();
        self.moves.truncate(plies);
    }
}
