//! Trains the engine's networks from nothing, by rounds of self-play and study.
//!
//! `cargo run --release -p madang-engine --example train FOLDER`
//!
//! Each round leaves its games and weights in the folder, and a second run carries on from there.
//! A folder that starts with copies of `weights/` skips to the last rounds, and refines those.

mod plan;

use std::{env, error::Error, fs, io, path::Path};

use madang_engine::{Lesson, Trainer};
use madang_omok::Rule;
use rayon::prelude::*;

use self::plan::{ADAPTING, REFINEMENTS, ROUNDS, Round, SPECIALISING, Study};

/// One network for each rule.
type Trainers = Vec<Trainer>;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::args_os().nth(1).ok_or("name a folder for the results")?;
    let folder = Path::new(&folder);
    fs::create_dir_all(folder)?;
    let mut trainers = first_networks(folder)?;
    let mut lessons: Vec<Lesson> = Vec::new();
    for (number, round) in (ROUNDS.len() as u64..).zip(&REFINEMENTS) {
        add_games(&mut lessons, folder, number, round, |rule| &trainers[rule as usize])?;
        let results = folder.join(number.to_string());
        fs::create_dir_all(&results)?;
        trainers = refined(&results, &trainers, &lessons, round.study, number)?;
        println!("round {number}: the weights are in {}", results.display());
    }
    Ok(())
}

/// One network learns every rule, and then a copy studies each rule alone.
fn first_networks(folder: &Path) -> io::Result<Trainers> {
    let path = |rule: Rule| folder.join(file_name(rule));
    let mut shared = Trainer::untaught(0);
    let mut lessons: Vec<Lesson> = Vec::new();
    let is_needed = !Rule::ALL.iter().all(|&rule| path(rule).exists());
    for (number, round) in (0_u64..).zip(&ROUNDS).filter(|_| is_needed) {
        add_games(&mut lessons, folder, number, round, |_| &shared)?;
        let path = folder.join(format!("{number}.bin"));
        shared = taught(&path, &shared, &lessons, round.study, number)?;
    }
    let specialist =
        |rule| taught(&path(rule), &shared, &under(&[rule], &lessons), SPECIALISING, 0);
    Rule::ALL.into_iter().map(specialist).collect()
}

/// The rules besides renju are so alike that one network studies all their games.
fn refined(
    folder: &Path,
    trainers: &[Trainer],
    lessons: &[Lesson],
    study: Study,
    round: u64,
) -> io::Result<Trainers> {
    let teach = |rule: Rule, pupil: &Trainer, rules: &[Rule], study: Study| {
        taught(&folder.join(file_name(rule)), pupil, &under(rules, lessons), study, round)
    };
    let lead = |rule: Rule, rules: &[Rule]| teach(rule, &trainers[rule as usize], rules, study);
    let freestyle = lead(Rule::Freestyle, &[Rule::Freestyle, Rule::Standard, Rule::Korean])?;
    let network = |rule: Rule| match rule {
        Rule::Freestyle => Ok(Trainer::from_bytes(&freestyle.to_bytes())),
        Rule::Renju => lead(rule, &[rule]),
        Rule::Standard | Rule::Korean => teach(rule, &freestyle, &[rule], ADAPTING),
    };
    Rule::ALL.into_iter().map(network).collect()
}

/// Adds a round's games to the lessons, each with a branch.
fn add_games<'a>(
    lessons: &mut Vec<Lesson>,
    folder: &Path,
    round_number: u64,
    round: &Round,
    player: impl Fn(Rule) -> &'a Trainer + Sync,
) -> io::Result<()> {
    let one = |number: usize| {
        let (rule, size) = (round.setting)(number);
        let mut dice = fastrand::Rng::with_seed(round_number << 32 | number as u64);
        let game = player(rule).play_on(rule, size, round.nodes, dice.u64(..));
        player(rule).branch(&game, round.nodes, dice.u64(..)).into_iter().chain([game])
    };
    let file = kept(&folder.join(format!("{round_number}.json")), || {
        println!("round {round_number}: playing {} games", round.games);
        let played: Vec<Lesson> = (0..round.games).into_par_iter().flat_map_iter(one).collect();
        Ok(serde_json::to_vec(&played)?)
    })?;
    if round.forgets {
        lessons.clear();
    }
    lessons.extend(serde_json::from_slice::<Vec<Lesson>>(&file)?);
    Ok(())
}

/// What the pupil becomes by studying these lessons.
fn taught(
    path: &Path,
    pupil: &Trainer,
    lessons: &[Lesson],
    Study { steps, rate }: Study,
    round: u64,
) -> io::Result<Trainer> {
    let weights = kept(path, || {
        let mut trainer = Trainer::from_bytes(&pupil.to_bytes());
        trainer.study(lessons, steps, rate, (round + 1) << 32);
        Ok(trainer.to_bytes())
    })?;
    if weights.len() != pupil.to_bytes().len() {
        return Err(io::Error::other(format!("{} is of another network", path.display())));
    }
    Ok(Trainer::from_bytes(&weights))
}

fn under(rules: &[Rule], lessons: &[Lesson]) -> Vec<Lesson> {
    lessons.iter().filter(|lesson| rules.contains(&lesson.rule())).cloned().collect()
}

fn file_name(rule: Rule) -> String {
    format!("{}.bin", rule.name())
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
