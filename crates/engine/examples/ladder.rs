//! Plays each level against the one below, from random openings with both colours.
//!
//! `cargo run --release -p madang-engine --example ladder`

use madang_engine::{Engine, Level};
use madang_omok::{Game, Outcome, Rule, Size, Stone};

const OPENINGS: u64 = 30;
/// About a tenth of a second, in place of a clock, so that every run gives the same result.
const POLLS_PER_MOVE: u32 = 400;

fn main() {
    for (lower, higher) in Level::ALL.into_iter().zip(Level::ALL.into_iter().skip(1)) {
        let pairings = (0..OPENINGS).flat_map(|seed| Stone::BOTH.map(|side| (seed, side)));
        let wins = pairings.filter(|&(seed, side)| {
            winner(seed, |turn| if turn == side { higher } else { lower }) == Some(side)
        });
        println!("{higher:?} beats {lower:?} in {} of {} games", wins.count(), OPENINGS * 2);
    }
}

fn winner(seed: u64, level_of: impl Fn(Stone) -> Level) -> Option<Stone> {
    let mut game = opening(seed);
    let mut engines = [Engine::new(1 << 22), Engine::new(1 << 22)];
    loop {
        match game.outcome() {
            Some(Outcome::Win { winner, .. }) => return Some(*winner),
            Some(Outcome::Draw) => return None,
            None => {}
        }
        let mut polls = 0..POLLS_PER_MOVE;
        let engine = &mut engines[game.turn() as usize];
        let point = engine.play(&game, level_of(game.turn()), seed, &mut || polls.next().is_none());
        game.play(point?).ok()?;
    }
}

/// Black starts near an edge, which takes away most of the first move's advantage.
fn opening(seed: u64) -> Game {
    let mut dice = fastrand::Rng::with_seed(seed);
    let spots =
        [(dice.u8(1..14), dice.u8(0..2)), (dice.u8(4..11), dice.u8(2..4)), (7, dice.u8(4..7))];
    let moves: Vec<_> = spots.iter().filter_map(|&(x, y)| Size::STANDARD.point_at(x, y)).collect();
    Game::from_moves(Rule::Freestyle, Size::STANDARD, &moves)
        .unwrap_or(Game::new(Rule::Freestyle, Size::STANDARD))
}
