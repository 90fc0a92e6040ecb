//! The engine as a Gomocup brain: it reads commands on stdin, and answers on stdout.

mod brain;
mod command;
mod limits;

use std::io::{self, BufRead, Write};

use brain::Brain;

fn main() -> io::Result<()> {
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
