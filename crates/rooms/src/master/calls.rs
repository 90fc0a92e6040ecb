//! The calls of a judging model. The doc comments here are the descriptions that it reads.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub struct Placed {
    /// Such as a1.
    pub position: String,
    /// 1 or 2, or 0 for nobody.
    pub owner: u8,
    /// Up to 3 characters. Empty for a plain stone.
    #[serde(default)]
    pub label: String,
}

/// Sets up the game. Where its size is open, choose one that ends in five minutes.
#[derive(Deserialize, JsonSchema)]
pub struct SetUp {
    /// The rules in brief.
    pub rules: String,
    /// The name of player 1's pieces.
    pub first: String,
    /// The name of player 2's pieces.
    pub second: String,
    /// Whether player 1 has the light pieces.
    #[serde(default)]
    pub light_first: bool,
    /// Whether pieces stand on the crossings of lines.
    #[serde(default)]
    pub on_lines: bool,
    pub width: u8,
    pub height: u8,
    /// Every piece on the board at the start.
    pub grid: Vec<Placed>,
}

/// Makes your move.
#[derive(Deserialize, JsonSchema)]
pub struct Propose {
    /// Such as c3, or a2-a3, or pass.
    pub r#move: String,
}

/// Gives your verdict on the move.
#[derive(Deserialize, JsonSchema)]
pub struct Judge {
    pub valid: bool,
    /// Whether it ends the game.
    #[serde(default)]
    pub decisive: bool,
    /// In one sentence.
    pub reason: String,
    /// 1 or 2 if it ends the game with a winner, else 0.
    #[serde(default)]
    pub winner: u8,
    /// Whether the same player moves again.
    #[serde(default)]
    pub moves_again: bool,
    /// Every piece on the board after a valid move.
    pub grid: Vec<Placed>,
}
