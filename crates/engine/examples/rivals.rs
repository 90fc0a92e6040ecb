//! Shows each rival the same positions to measure its style, and plays it against the one below.
//!
//! `cargo run --release -p madang-engine --example rivals`

#[path = "support/duel.rs"]
mod duel;

use madang_engine::{Danger, Engine, Job, Level, Rival};
use madang_omok::{Game, Point, Shape, Stone};

const OPENINGS: u64 = 40;
const POSITIONS: usize = 400;

fn main() {
    let job = |game, rival, seed| Job::Rival { game, rival, seed };
    let positions = free_positions();
    println!(
        "Of {POSITIONS} moves, in percent: fours, open threes, blocks, beside the last stone, 3 or more from it"
    );
    for rival in Rival::ALL {
        let mut counts = [0; 5];
        for (game, seed) in positions.iter().zip(1..) {
            let point = duel::run(&mut Engine::new(1 << 20), &job(game.clone(), rival, seed));
            let traits = point.map(|point| traits(game, point)).unwrap_or_default();
            counts.iter_mut().zip(traits).for_each(|(count, is_so)| *count += usize::from(is_so));
        }
        println!("{rival:?}: {:?}", counts.map(|count| (count * 100 + POSITIONS / 2) / POSITIONS));
    }
    for &[lower, higher] in Rival::ALL.array_windows() {
        let wins = duel::wins([lower, higher], OPENINGS, job);
        println!("{higher:?} beats {lower:?} in {wins} of {} games", OPENINGS * 2);
    }
}

/// Middle games in which neither side has a threat, so that the move is a matter of taste.
fn free_positions() -> Vec<Game> {
    let games = (1000..).map(|seed| {
        duel::play(seed, |game| Job::Play { game: game.clone(), level: Level::Hard, seed })
    });
    let positions = games
        .flat_map(|game| (10..game.moves().len().min(50)).step_by(3).map(move |at| game.after(at)));
    let is_free = |game: &Game| Stone::BOTH.iter().all(|&stone| Danger::of(game, stone).is_none());
    positions.filter(is_free).take(POSITIONS).collect()
}

/// A block takes a point where the other side could have made a three or a four.
fn traits(game: &Game, point: Point) -> [bool; 5] {
    let makes = |shape: Shape| game.shape(point).is_some_and(|made| made.includes(shape));
    let distance = game.moves().last().map_or(0, |last| {
        last.row().abs_diff(point.row()).max(last.column().abs_diff(point.column()))
    });
    let blocks = game.passed().shape(point).is_some();
    [makes(Shape::Four), makes(Shape::OpenThree), blocks, distance == 1, distance >= 3]
}
