//! Runs `teacher.py`, and passes it positions through files.

use std::{
    fs::{self, File},
    io::{self, BufReader, BufWriter, Write},
    path::{Path, PathBuf},
    process::{Child, Command},
};

use madang_engine::Exercise;
use madang_omok::Size;
use rayon::prelude::*;

use crate::plan::SIZES;

const PROGRAM: &str = include_str!("teacher.py");
/// How many exercises are written out at a time, which bounds the memory that they take.
const CHUNK: usize = 1 << 14;

/// A teacher at work.
pub struct Teacher {
    folder: PathBuf,
    process: Child,
}

impl Teacher {
    /// It learns from the searched positions among the exercises, and then judges them all.
    pub fn start(
        folder: &Path,
        exercises: &[Exercise],
        steps: u32,
        round: usize,
    ) -> io::Result<Self> {
        for size in SIZES {
            let mut out = BufWriter::new(File::create(file(folder, "questions", size))?);
            for chunk in exercises.chunks(CHUNK) {
                let own = chunk.par_iter().filter(|exercise| exercise.size() == size);
                let questions: Vec<Vec<u8>> = own.map(Exercise::questions).collect();
                questions.iter().try_for_each(|bytes| out.write_all(bytes))?;
            }
            out.flush()?;
        }
        let mut python = Command::new("python3");
        python.args(["-c", PROGRAM]).arg(folder).args([round.to_string(), steps.to_string()]);
        Ok(Self { folder: folder.into(), process: python.spawn()? })
    }

    /// Waits for its judgements, and makes them the targets of the same exercises.
    pub fn finish(mut self, exercises: &mut [Exercise]) -> io::Result<()> {
        if !self.process.wait()?.success() {
            return Err(io::Error::other("the teacher failed"));
        }
        for size in SIZES {
            let mut answers = BufReader::new(File::open(file(&self.folder, "answers", size))?);
            let mut own = exercises.iter_mut().filter(|exercise| exercise.size() == size);
            own.try_for_each(|exercise| exercise.take_answers(&mut answers))?;
            for kind in ["questions", "answers"] {
                fs::remove_file(file(&self.folder, kind, size))?;
            }
        }
        Ok(())
    }
}

fn file(folder: &Path, kind: &str, size: Size) -> PathBuf {
    folder.join(format!("{kind}-{}", size.lines()))
}
