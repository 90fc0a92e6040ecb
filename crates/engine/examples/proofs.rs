//! How many won positions the solver proves in a second each, and whether its proofs hold.
//!
//! `cargo run --release -p madang-engine --example proofs`

#[path = "../tests/solver/cases.rs"]
mod cases;
#[path = "../tests/solver/checker.rs"]
mod checker;

use std::{
    process::ExitCode,
    time::{Duration, Instant},
};

use madang_engine::{Attack, Engine, Solution};

const TIME: Duration = Duration::from_secs(1);

fn main() -> ExitCode {
    let engine = Engine::new(0);
    let games = cases::won_games();
    let mut times = Vec::new();
    let mut proofs = Vec::new();
    for ((game, plies), number) in games.iter().zip(1..) {
        let started = Instant::now();
        let out_of_time = &mut || started.elapsed() >= TIME;
        match engine.solver(game, Attack::Threats).solve(u64::MAX, out_of_time) {
            Solution::Win(proof) => {
                times.push(started.elapsed());
                proofs.push((number, game, proof));
            }
            other => println!("{number}, a win in {plies}: {other:?}"),
        }
    }
    times.sort();
    println!("proved {} of {}", proofs.len(), games.len());
    if let Some((median, slowest)) = times.get(times.len() / 2).zip(times.last()) {
        println!("the median proof took {median:.1?}, and the slowest {slowest:.0?}");
    }
    // Trying every legal defence takes minutes.
    for (number, game, proof) in proofs {
        if let Some(moves) = checker::refutation(game, &proof) {
            println!("{number}: the proof fails after {moves:?}");
            return ExitCode::FAILURE;
        }
    }
    println!("every proof holds");
    ExitCode::SUCCESS
}
