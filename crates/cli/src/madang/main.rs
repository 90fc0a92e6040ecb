//! The `madang` command.

mod bench;
mod convert;
mod drive;
mod duel;
mod key_file;
mod model;
mod perft;
mod public;
mod score;
mod serve;

use std::process::ExitCode;

use clap::Parser;

/// A command's error is only ever printed.
type Fallible = Result<(), Box<dyn std::error::Error>>;

/// Play and talk with language models.
#[derive(Parser)]
#[command(name = "madang", version)]
enum Command {
    /// Serve the page, and forward its requests to a model with your key added.
    Serve(Box<serve::Options>),
    /// Put a model through a fixed set of tasks from each room, and print its scorecard.
    Score(score::Options),
    /// Let a model drive the simulated robot, and print the totals.
    Drive(drive::Options),
    /// Count the sequences of legal moves from the start of a board game.
    Perft(perft::Options),
    /// Print an omok record in another format.
    Convert(convert::Options),
    /// Play two Gomocup programs against each other, and print the score with an Elo interval.
    Match(duel::Options),
    /// Search some fixed omok positions, and print the node count and the speed.
    Bench,
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Serve(options) => serve::run(&options).map_err(Into::into),
        Command::Score(options) => score::run(&options),
        Command::Drive(options) => drive::run(&options),
        Command::Perft(options) => perft::run(&options),
        Command::Convert(options) => convert::run(&options),
        Command::Match(options) => duel::run(&options),
        Command::Bench => bench::run(),
    };
    result.map_or_else(
        |error| {
            eprintln!("madang: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Ctrl-C ends the work and not the program, which can then print what it has.
async fn until_stopped(work: impl Future<Output = Fallible>) -> Fallible {
    tokio::select! {
        ending = work => ending,
        _ = tokio::signal::ctrl_c() => Err("stopped".into()),
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_is_well_formed_and_every_option_explained() {
        Command::command().debug_assert();
        for command in Command::command().get_subcommands() {
            assert!(command.get_about().is_some(), "{command}");
            assert!(command.get_arguments().all(|it| it.get_help().is_some()), "{command}");
        }
    }
}
