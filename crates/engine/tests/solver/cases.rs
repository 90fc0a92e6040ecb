//! Won positions from another engine's games.

use madang_omok::{Game, Point, Rule, Size};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    black: Vec<(u8, u8)>,
    white: Vec<(u8, u8)>,
    rule: Rule,
    /// Within this many moves.
    plies: usize,
}

/// Each game, and a length that its win does not exceed.
pub fn won_games() -> Vec<(Game, usize)> {
    let read = |line: &str| {
        let Case { black, white, rule, plies } = serde_json::from_str(line).ok()?;
        let [black, white] = [black, white].map(|stones| -> Vec<Point> {
            stones.iter().filter_map(|&(x, y)| Size::STANDARD.point_at(x, y)).collect()
        });
        Some((Game::from_stones(rule, Size::STANDARD, &black, &white).ok()?, plies))
    };
    include_str!("../data/forced-wins.jsonl").lines().filter_map(read).collect()
}
