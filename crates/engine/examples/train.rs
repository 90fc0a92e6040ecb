//! Trains the engine's network from nothing, by rounds of self-play and study.
//!
//! `cargo run --release -p madang-engine --example train FOLDER`
//!
//! Each round leaves its games and weights in the folder, and a second run carries on from there.
//! The last weights are the ones for `src/network/weights.bin`.

use std::{env, error::Error, fs, path::PathBuf, thread};

use madang_engine::{Lesson, Trainer};

struct Round {
    games: u64,
    nodes: u64,
    /// How many of the latest games are studied.
    memory: usize,
    steps: u16,
    rate: f32,
}

const fn round(games: u64, nodes: u64, memory: usize, steps: u16, rate: f32) -> Round {
    Round { games, nodes, memory, steps, rate }
}

const PLAN: [Round; 7] = [
    round(500, 500, 500, 200, 0.01),
    round(1000, 1000, 1000, 300, 0.01),
    round(2000, 1000, 2500, 500, 0.006),
    round(3000, 1500, 5000, 800, 0.005),
    round(4000, 1500, 7000, 1000, 0.004),
    round(4000, 2000, 11_000, 1500, 0.004),
    round(6000, 2000, 17_000, 3000, 0.004),
];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("name a folder for the results")?);
    fs::create_dir_all(&folder)?;
    let mut trainer = Trainer::untaught(0);
    let mut lessons = Vec::<Lesson>::new();
    for (number, round) in (0_u64..).zip(&PLAN) {
        let [games, weights] = ["json", "bin"].map(|kind| folder.join(format!("{number}.{kind}")));
        if !games.exists() {
            let threads = thread::available_parallelism()?.get();
            fs::write(&games, serde_json::to_vec(&play(&trainer, round, number << 32, threads))?)?;
        }
        let known = lessons.len();
        lessons.extend(serde_json::from_slice::<Vec<_>>(&fs::read(games)?)?);
        if !weights.exists() {
            println!(
                "round {number}: {:?} on games not yet studied",
                trainer.loss(&lessons[known..])
            );
            let recent = &lessons[lessons.len().saturating_sub(round.memory)..];
            trainer.study(recent, round.steps, round.rate, number);
            fs::write(&weights, trainer.to_bytes())?;
        }
        trainer = Trainer::from_bytes(&fs::read(weights)?);
    }
    Ok(())
}

fn play(trainer: &Trainer, round: &Round, seed: u64, threads: usize) -> Vec<Lesson> {
    let share = |first: usize| {
        let games = (0..round.games).skip(first).step_by(threads);
        games.map(|game| trainer.play(round.nodes, seed + game)).collect::<Vec<_>>()
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|first| scope.spawn(move || share(first))).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap_or_default()).collect()
    })
}
