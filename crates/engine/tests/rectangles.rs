//! Boards whose sides differ.
#![cfg(test)]

use madang_engine::{Engine, Limit};
use madang_omok::{Game, Rule, parse_moves};

#[test]
fn the_engine_wins_at_the_far_edges_and_never_plays_beyond_them() {
    // One engine, so that a table that mixed the two boards up would show.
    let mut engine = Engine::new(1 << 16);
    for (size, moves, five) in [
        ("15x20", "o16 o15 o17 a1 o18 a3 o19 a5", "o20"),
        ("20x15", "p15 o15 q15 a1 r15 a3 s15 a5", "t15"),
        ("20x15", "o15", ""),
        ("15x20", "o15", ""),
    ] {
        let moves = parse_moves(moves).unwrap();
        let game = Game::from_moves(Rule::Freestyle, size.parse().unwrap(), &moves).unwrap();
        let lines = engine.evaluate(&game, Limit::Nodes(5_000), 40, &mut || false).lines;
        assert!(lines.iter().all(|line| game.with(&line.points).is_ok()), "{size}: {lines:?}");
        assert!(lines[0].points.starts_with(&parse_moves(five).unwrap()), "{size}: {lines:?}");
    }
}
