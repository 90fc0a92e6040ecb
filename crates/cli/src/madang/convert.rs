//! `madang convert`.

use std::{fs::File, io::Read, path::PathBuf};

use madang_omok::{Format, Record};

use crate::Fallible;

#[derive(clap::Args)]
pub struct Options {
    /// An omok game, as move text, SGF or .psq
    file: PathBuf,
    /// The format to print
    #[arg(long, ignore_case = true)]
    to: Target,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    Moves,
    Sgf,
    Psq,
}

pub fn run(Options { file, to }: &Options) -> Fallible {
    let mut bytes = Vec::new();
    let reading = File::open(file)
        .and_then(|file| file.take(Record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
    reading.map_err(|error| format!("cannot read {}: {error}", file.display()))?;
    let format = match to {
        Target::Moves => Format::Moves,
        Target::Sgf => Format::Sgf,
        Target::Psq => Format::Psq,
    };
    let record = Record::read(&bytes)?;
    if format == Format::Moves && record.has_setup() {
        eprintln!("warning: move text leaves out the stones that are set up; --to sgf keeps them");
    }
    println!("{}", record.write(format)?);
    Ok(())
}
