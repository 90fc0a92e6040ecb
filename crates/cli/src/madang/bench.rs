//! `madang bench`.

use std::time::Instant;

use madang_engine::{Engine, Limit};
use madang_omok::{Game, Rule, Size, parse_moves};

use crate::Fallible;

const DEPTH: u8 = 17;
const POSITIONS: [(Rule, &str); 4] = [
    (Rule::Freestyle, "h8 i9 j8"),
    (Rule::Standard, "c3 e5 d6 f4 g3 e3"),
    (Rule::Korean, "h8 h9 j10 i9 g9 i7"),
    (Rule::Renju, "h8 i9 f6 i7 i8 g8"),
];

/// The count changes only when the search does, so it shows whether a refactoring left it alone.
pub fn run() -> Fallible {
    let mut engine = Engine::new(16 << 20);
    let started = Instant::now();
    let mut nodes = 0;
    for (rule, moves) in POSITIONS {
        let game = Game::from_moves(rule, Size::STANDARD, &parse_moves(moves)?)?;
        nodes += engine.analyse(&game, Limit::Depth(DEPTH), 1, &mut || false).nodes;
    }
    println!(
        "{nodes} nodes, {} a second",
        u128::from(nodes) * 1000 / started.elapsed().as_millis().max(1)
    );
    Ok(())
}
