//! `madang perft`.

use madang_games::{BuiltIn, Job, Query, Report, Rules};

use crate::Fallible;

#[derive(clap::Args)]
pub struct Options {
    /// The game
    #[arg(ignore_case = true)]
    game: Game,
    /// How many moves each sequence has
    #[arg(value_parser = clap::value_parser!(u8).range(..=20))]
    depth: u8,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Game {
    TicTacToe,
    ConnectFour,
    Othello,
    Checkers,
    Chess,
    Shogi,
}

pub fn run(options: &Options) -> Fallible {
    let rules = Rules::BuiltIn(match options.game {
        Game::TicTacToe => BuiltIn::TicTacToe,
        Game::ConnectFour => BuiltIn::ConnectFour,
        Game::Othello => BuiltIn::Othello,
        Game::Checkers => BuiltIn::Checkers,
        Game::Chess => BuiltIn::Chess,
        Game::Shogi => BuiltIn::Shogi,
    });
    let job = Job { rules, moves: Vec::new(), task: Query::Count(options.depth) };
    if let Report::Count(count) = job.run(&mut || false)? {
        println!("{count}");
    }
    Ok(())
}
