//! `madang match`.

mod openings;
mod program;
mod sprt;
mod standing;

use std::{
    fs,
    path::PathBuf,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::Duration,
};

use madang_omok::{Game, Outcome, Rule, Size, Stone};

use self::{
    program::{Allowance, Program},
    sprt::Sprt,
    standing::Standing,
};
use crate::Fallible;

const MOST_GAMES: u32 = 1_000_000;

#[derive(Clone, Copy, clap::ValueEnum)]
enum ProtocolRule {
    Freestyle,
    Standard,
    Renju,
}

#[derive(clap::Args)]
pub struct Options {
    /// The program whose score is printed.
    first: PathBuf,
    /// Its opponent.
    second: PathBuf,
    /// One opening a line, black first: "4,6, 1,5" as offsets from the centre, or "h8 i9".
    #[arg(long, value_name = "FILE")]
    openings: PathBuf,
    /// How many games. Each opening is played twice, with the colours swapped [default: all, once]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_GAMES)))]
    games: Option<u32>,
    /// Milliseconds for each move.
    #[arg(long, value_name = "MS", default_value_t = 200)]
    time: u32,
    /// More milliseconds for the second program, if it keeps some of its turn back.
    #[arg(long, value_name = "MS", default_value_t = 0)]
    second_extra: u32,
    /// The rule.
    #[arg(long, value_enum, default_value = "freestyle")]
    rule: ProtocolRule,
    /// The lines on each side of the board, or its width and height, like 20x15.
    #[arg(long, default_value = "15")]
    size: Size,
    /// Stop when a sequential test tells which Elo lead of the first program is nearer the truth,
    /// such as 0,20. Unless --games is given, the openings repeat until then.
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Threads for the first program.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,
    /// Threads for the second.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    second_threads: u8,
    /// How many games to play at once.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    jobs: u8,
}

pub fn run(options: &Options) -> Fallible {
    let rule = match options.rule {
        ProtocolRule::Freestyle => Rule::Freestyle,
        ProtocolRule::Standard => Rule::Standard,
        ProtocolRule::Renju => Rule::Renju,
    };
    let named = |error: &dyn std::error::Error| format!("{}: {error}", options.openings.display());
    let text = fs::read_to_string(&options.openings).map_err(|error| named(&error))?;
    let openings = openings::read(&text, rule, options.size).map_err(|error| named(&error))?;
    let games = options.games.or(options.sprt.map(|_| MOST_GAMES));
    let pairs = games.map_or(Ok(openings.len()), |games| games.div_ceil(2).try_into())?;
    let next = AtomicUsize::new(0);
    let standing = Mutex::new(Standing::default());
    let end = || next.store(pairs, Ordering::Relaxed);
    let is_decided = |it: &Standing| options.sprt.is_some_and(|sprt| sprt.verdict(it).is_some());
    let work = || -> Result<(), program::Error> {
        while let pair = next.fetch_add(1, Ordering::Relaxed)
            && pair < pairs
        {
            let opening = &openings[pair % openings.len()];
            let both = || {
                Ok([play(options, opening, Stone::Black)?, play(options, opening, Stone::White)?])
            };
            let results = both().inspect_err(|_| end())?;
            let mut standing = standing.lock().unwrap_or_else(PoisonError::into_inner);
            // Games that were under way when the test ended do not reopen it.
            if !is_decided(&standing) {
                standing.add(results);
                eprintln!("{standing}");
            }
            if is_decided(&standing) {
                end();
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..options.jobs).map(|_| scope.spawn(work)).collect();
        workers.into_iter().filter_map(|worker| worker.join().ok()).collect::<Result<(), _>>()
    })?;
    let standing = standing.into_inner()?;
    println!("{standing}\n{}", standing.conduct());
    if let Some(sprt) = options.sprt {
        println!("{}", sprt.report(&standing));
    }
    Ok(())
}

/// Each game gets new processes, so that none learns from the game before.
fn play(
    options: &Options,
    opening: &Game,
    first: Stone,
) -> Result<standing::Played, program::Error> {
    let time = Duration::from_millis(options.time.into());
    let extra = Duration::from_millis(options.second_extra.into());
    let mut programs = [
        Program::start(&options.first, opening, Allowance { time, threads: options.threads })?,
        Program::start(
            &options.second,
            opening,
            Allowance { time: time + extra, threads: options.second_threads },
        )?,
    ];
    let mut game = opening.clone();
    let mut forfeit = None;
    while game.outcome().is_none() && game.legal_moves().next().is_some() && forfeit.is_none() {
        let side = usize::from(game.turn() != first);
        if let Err(fault) = programs[side].take_turn(&mut game) {
            eprintln!("{} forfeits: {fault}", [&options.first, &options.second][side].display());
            forfeit = Some(side);
        }
    }
    let winner = match game.outcome() {
        Some(Outcome::Win { winner, .. }) => Some(usize::from(*winner != first)),
        _ => forfeit.map(|side| 1 - side),
    };
    Ok(standing::Played { winner, forfeit, usage: programs.each_ref().map(|it| it.usage) })
}
