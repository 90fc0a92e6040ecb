//! A manager's side of a conversation with one Gomocup program.

use std::{
    io::{self, BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use madang_omok::{Game, Illegal, Point, Rule};

use super::standing::Usage;

const TIME_TO_START: Duration = Duration::from_secs(30);
/// A move may be this late, since a busy machine is not the program's fault.
const GRACE: Duration = Duration::from_secs(1);
/// Some programs drop a command that comes on the heels of their own move.
const REST: Duration = Duration::from_millis(40);
const MEMORY: u32 = 64 << 20;

#[derive(Debug, thiserror::Error)]
#[error("cannot start {}: {fault}", path.display())]
pub struct Error {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it ran out of time")]
    Late,
    #[error("it stopped running")]
    Gone,
    #[error("it answered {0:?}")]
    Nonsense(String),
    #[error(transparent)]
    Illegal(#[from] Illegal),
}

/// What a program is allowed for each move.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub time: Duration,
    pub threads: u8,
}

pub struct Program {
    child: Child,
    lines: Receiver<String>,
    time: Duration,
    /// None until it has been shown the board.
    last_move: Option<Instant>,
    pub usage: Usage,
}

impl Program {
    pub fn start(path: &Path, game: &Game, allowance: Allowance) -> Result<Self, Error> {
        Self::greet(path, game, allowance).map_err(|fault| Error { path: path.into(), fault })
    }

    fn greet(path: &Path, game: &Game, allowance: Allowance) -> Result<Self, Fault> {
        let Allowance { time, threads } = allowance;
        let mut child = Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(child.stdout.take().ok_or(Fault::Gone)?);
        let (sender, lines) = mpsc::sync_channel(16);
        thread::spawn(move || {
            let mut lines = output.split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).trim().to_owned()))
        });
        let mut program = Self { child, lines, time, last_move: None, usage: Usage::default() };
        let rule = match game.rule() {
            Rule::Standard => 1,
            Rule::Renju => 4,
            _ => 0,
        };
        let start = match game.size() {
            size if size.is_square() => format!("START {}", size.columns()),
            size => format!("RECTSTART {},{}", size.columns(), size.rows()),
        };
        let millis = time.as_millis();
        let settings = format!(
            "INFO rule {rule}\nINFO timeout_turn {millis}\nINFO timeout_match 0\n\
             INFO max_memory {MEMORY}\nINFO thread_num {threads}"
        );
        // The second answer shows that the settings were taken in before any clock starts.
        for command in [&start, &format!("{settings}\n{start}")] {
            let answer = program.ask(command, TIME_TO_START)?;
            if !answer.eq_ignore_ascii_case("ok") {
                return Err(Fault::Nonsense(answer));
            }
        }
        Ok(program)
    }

    pub fn take_turn(&mut self, game: &mut Game) -> Result<(), Fault> {
        let xy = |&point: &Point| game.size().xy(point).map(|(x, y)| format!("{x},{y}"));
        let moves: Vec<String> = game.moves().iter().filter_map(xy).collect();
        let command = match moves.last() {
            None => "BEGIN".into(),
            Some(last) if self.last_move.is_some() => format!("TURN {last}"),
            Some(_) => {
                let stone = |(number, at)| format!("{at},{}\n", 1 + (moves.len() - number) % 2);
                format!(
                    "BOARD\n{}DONE",
                    moves.iter().enumerate().map(stone).collect::<Vec<_>>().concat()
                )
            }
        };
        thread::sleep(
            self.last_move.map_or(Duration::ZERO, |at| REST.saturating_sub(at.elapsed())),
        );
        let asked = Instant::now();
        let answer = self.ask(&command, self.time + GRACE)?;
        self.last_move = Some(Instant::now());
        self.usage.add(Usage::of_move(asked.elapsed()));
        let point = answer.split_once(',').and_then(|(x, y)| {
            game.size().point_at(x.trim().parse().ok()?, y.trim().parse().ok()?)
        });
        Ok(game.play(point.ok_or(Fault::Nonsense(answer))?)?)
    }

    fn ask(&mut self, command: &str, patience: Duration) -> Result<String, Fault> {
        let deadline = Instant::now() + patience;
        let input = self.child.stdin.as_mut().ok_or(Fault::Gone)?;
        input.write_all(format!("{command}\n").as_bytes()).map_err(|_| Fault::Gone)?;
        loop {
            let left = deadline.checked_duration_since(Instant::now()).ok_or(Fault::Late)?;
            let line = self.lines.recv_timeout(left).map_err(|error| match error {
                RecvTimeoutError::Timeout => Fault::Late,
                RecvTimeoutError::Disconnected => Fault::Gone,
            })?;
            let word = line.split(' ').next().unwrap_or_default().to_ascii_lowercase();
            if !["", "message", "debug", "info"].contains(&word.as_str()) {
                return Ok(line);
            }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // It may be gone already, or deaf, so neither outcome matters.
        self.ask("END", Duration::from_millis(200)).ok();
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
