//! Trains the engine's networks from nothing, by rounds of self-play and study.
//!
//! `cargo run --release -p madang-engine --example train FOLDER`
//!
//! Each round leaves its games and weights in the folder, and a second run carries on from there.
//! The last files, one for each rule, are the ones for `weights/`.

mod plan;

use std::{env, error::Error, fs, io, path::Path};

use madang_engine::{Lesson, Trainer};
use madang_omok::Rule;
use rayon::prelude::*;

use self::plan::{RATE_FOR_ONE_RULE, ROUNDS, Round, STEPS_FOR_ONE_RULE};

/// How many of a round's lessons the network is tried on, before it has studied them.
const TRIED: usize = 3_000;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::args_os().nth(1).ok_or("name a folder for the results")?;
    let folder = Path::new(&folder);
    fs::create_dir_all(folder)?;
    let mut trainer = Trainer::untaught(0);
    let mut lessons: Vec<Lesson> = Vec::new();
    for (number, round) in (0_u64..).zip(&ROUNDS) {
        let games = kept(&folder.join(format!("{number}.json")), || {
            let new = play(&trainer, round, number << 32);
            println!("round {number}: {:?}", trainer.loss(&new[..TRIED.min(new.len())]));
            Ok(serde_json::to_vec(&new)?)
        })?;
        if round.forgets {
            lessons.clear();
        }
        lessons.extend(serde_json::from_slice::<Vec<Lesson>>(&games)?);
        let weights = kept(&folder.join(format!("{number}.bin")), || {
            trainer.study(&lessons, round.steps, round.rate, (number + 1) << 32);
            Ok(trainer.to_bytes())
        })?;
        if weights.len() != trainer.to_bytes().len() {
            return Err("the folder holds the weights of another network".into());
        }
        trainer = Trainer::from_bytes(&weights);
    }
    for rule in Rule::ALL {
        kept(&folder.join(format!("{}.bin", rule.name())), || {
            let own: Vec<Lesson> = lessons.iter().filter(|it| it.rule() == rule).cloned().collect();
            let mut specialist = Trainer::from_bytes(&trainer.to_bytes());
            specialist.study(&own, STEPS_FOR_ONE_RULE, RATE_FOR_ONE_RULE, 0);
            Ok(specialist.to_bytes())
        })?;
    }
    Ok(())
}

/// The round's games, each with a branch.
fn play(trainer: &Trainer, round: &Round, seed: u64) -> Vec<Lesson> {
    let one = |number: usize| {
        let (rule, size) = plan::setting(number);
        let mut dice = fastrand::Rng::with_seed(seed | number as u64);
        let game = trainer.play_on(rule, size, round.nodes, dice.u64(..));
        trainer.branch(&game, round.nodes, dice.u64(..)).into_iter().chain([game])
    };
    (0..round.games).into_par_iter().flat_map_iter(one).collect()
}

/// A file's bytes, which are made only if an earlier run has not left them.
fn kept(path: &Path, make: impl FnOnce() -> io::Result<Vec<u8>>) -> io::Result<Vec<u8>> {
    if !path.exists() {
        // A run that is cut off must leave no half of a file for the next one to trust.
        let unfinished = path.with_extension("part");
        fs::write(&unfinished, make()?)?;
        fs::rename(unfinished, path)?;
    }
    fs::read(path)
}
