//! The engine as a Gomocup brain: it reads commands on stdin, and answers on stdout.

mod brain;
mod command;
mod limits;
mod swap2;

use std::io::{self, BufRead, Write};

use brain::Brain;
use clap::Parser;

/// Madang's omok engine, for Piskvork, Yixin Board and `madang match`.
///
/// It speaks the Gomocup protocol on stdin and stdout. Try: START 15, BEGIN, TURN 8,8, END.
#[derive(Parser)]
#[command(name = "pbrain-madang", version)]
struct Arguments;

fn main() -> io::Result<()> {
    Arguments::parse();
    let mut brain = Brain::default();
    for line in io::stdin().lock().split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        if line.trim().eq_ignore_ascii_case("end") {
            break;
        }
        if let Some(answer) = brain.hear(&line) {
            writeln!(io::stdout(), "{answer}")?;
        }
    }
    Ok(())
}
