//! A new game's name and a new player's secret. Neither may be guessed.

use madang_play::{Client, GameId, Terms};

use crate::platform::browser;

pub fn game() -> Option<GameId> {
    Some(GameId(u64::from_le_bytes(browser::random_bytes().ok()?)))
}

/// With terms, it creates the game.
pub fn client(terms: Option<Terms>) -> Option<Client> {
    Some(Client::new(u128::from_le_bytes(browser::random_bytes().ok()?), terms))
}
