//! Trains the engine's networks from nothing, by rounds of self-play and study.
//!
//! `cargo run --release -p madang-engine --example train FOLDER [--teacher]`
//!
//! Each round leaves its games and weights in the folder, and a second run carries on from there.
//! The last files, one for each rule, are the ones for `weights/`.

mod plan;
mod teacher;

use std::{
    env,
    error::Error,
    fs, io,
    path::{Path, PathBuf},
    time::Instant,
};

use madang_engine::{Exercise, Lesson, Trainer};
use madang_omok::Rule;
use rayon::prelude::*;

use self::{
    plan::{ROUNDS, Round},
    teacher::Teacher,
};

const USAGE: &str = "name a folder for the results, and after it --teacher or nothing";
/// How many of a round's games and branches the network is tried on, before it has studied them.
const TRIED: usize = 3_000;

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

struct Course {
    folder: PathBuf,
    has_teacher: bool,
    trainer: Trainer,
    /// The games of each round so far.
    played: Vec<Vec<Exercise>>,
    started: Instant,
}

fn main() -> Fallible {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let (folder, has_teacher) = match arguments.as_slice() {
        [folder] => (PathBuf::from(folder), false),
        [folder, flag] if flag == "--teacher" => (PathBuf::from(folder), true),
        _ => return Err(USAGE.into()),
    };
    fs::create_dir_all(&folder)?;
    let (trainer, started) = (Trainer::untaught(0), Instant::now());
    let mut course = Course { folder, has_teacher, trainer, played: Vec::new(), started };
    ROUNDS.iter().try_for_each(|round| course.take(round))
}

impl Course {
    fn take(&mut self, round: &Round) -> Fallible {
        let number = self.played.len();
        let weights = self.folder.join(format!("{number}.bin"));
        if weights.exists() {
            self.games(round)?;
            self.trainer = Trainer::from_bytes(&fs::read(weights)?);
            return Ok(());
        }
        let mut exercises = self.played[round.since.min(number)..].concat();
        let mut teacher = None;
        if let Some(teaching) = round.teaching.filter(|_| self.has_teacher) {
            exercises.extend(self.side_lines(&exercises, teaching.side_lines));
            teacher = Some(Teacher::start(&self.folder, &exercises, teaching.steps, number)?);
            self.report("the teacher has its questions");
        }
        self.games(round)?;
        teacher.map(|teacher| teacher.finish(&mut exercises)).transpose()?;
        let all: Vec<&Exercise> = exercises.iter().chain(&self.played[number]).collect();
        self.trainer.practise(&all, round.steps, round.rate, self.seed(0));
        self.report("studied");
        if number + 1 == ROUNDS.len() {
            self.specialise(&all)?;
        }
        Ok(save(&weights, &self.trainer.to_bytes())?)
    }

    /// Adds the round's games to those played. They are read from the folder if they are there.
    fn games(&mut self, round: &Round) -> Fallible {
        let file = self.folder.join(format!("{}.json", self.played.len()));
        let lessons: Vec<Lesson> = if file.exists() {
            serde_json::from_slice(&fs::read(file)?)?
        } else {
            let games = (0..round.games).into_par_iter().with_max_len(8);
            let lessons: Vec<Lesson> = games.flat_map_iter(|game| self.play(round, game)).collect();
            save(&file, &serde_json::to_vec(&lessons)?)?;
            let loss = self.trainer.loss(&lessons[..TRIED.min(lessons.len())]);
            self.report(&format!("played {} games, and on them {loss:?}", round.games));
            lessons
        };
        self.played.push(lessons.par_iter().map(Exercise::from).collect());
        Ok(())
    }

    /// One game, and its branches.
    fn play(&self, round: &Round, number: usize) -> Vec<Lesson> {
        let (rule, size) = plan::setting(number);
        let mut dice = fastrand::Rng::with_seed(self.seed(number));
        let game = self.trainer.play_on(rule, size, round.nodes, dice.u64(..));
        let exercise = Exercise::from(&game);
        let branches = (0..plan::BRANCHES)
            .filter_map(|_| self.trainer.branch(&exercise, round.nodes, dice.u64(..)));
        branches.chain([game]).collect()
    }

    fn side_lines(&self, games: &[Exercise], each: u64) -> Vec<Exercise> {
        let of_one = |(number, game)| {
            let mut dice = fastrand::Rng::with_seed(!self.seed(number));
            (0..each).map(move |_| self.trainer.side_line(game, dice.u64(..)))
        };
        games.par_iter().enumerate().flat_map_iter(of_one).collect()
    }

    fn specialise(&self, exercises: &[&Exercise]) -> io::Result<()> {
        for rule in Rule::ALL {
            let own: Vec<&Exercise> =
                exercises.iter().copied().filter(|it| it.rule() == rule).collect();
            let mut trainer = Trainer::from_bytes(&self.trainer.to_bytes());
            trainer.practise(&own, plan::STEPS_FOR_ONE_RULE, plan::RATE_FOR_ONE_RULE, self.seed(1));
            save(&self.folder.join(format!("{}.bin", rule.name())), &trainer.to_bytes())?;
            self.report(&format!("studied {} alone", rule.name()));
        }
        Ok(())
    }

    /// Another for each round and each number.
    fn seed(&self, number: usize) -> u64 {
        (self.played.len() as u64) << 32 | number as u64
    }

    fn report(&self, news: &str) {
        println!("{:>5} s  {news}", self.started.elapsed().as_secs());
    }
}

/// A run that is cut off leaves no half of a file for the next one to trust.
fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let unfinished = path.with_extension("part");
    fs::write(&unfinished, bytes)?;
    fs::rename(unfinished, path)
}
