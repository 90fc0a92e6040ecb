//! The `madang` command.

mod serve;

use std::process::ExitCode;

use clap::Parser;

/// Play and talk with language models.
#[derive(Parser)]
#[command(name = "madang", version)]
enum Command {
    /// Serve the page, and forward its requests to a model with your key added.
    Serve(serve::Options),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Serve(options) => serve::run(&options),
    };
    result.map_or_else(
        |error| {
            eprintln!("madang: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
