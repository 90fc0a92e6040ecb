//! The lines of the Gomocup protocol.

use std::str::FromStr;

use madang_omok::{Illegal, Point, Rule, Size, SizeError};

/// Zero-based, from the top left.
pub type Xy = (u8, u8);

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    /// The width and the height.
    Start(u8, u8),
    Restart,
    Begin,
    Turn(Xy),
    TakeBack(Xy),
    /// Opens a list of stones. `BOARD` wants a move after it, and `YXBOARD` does not.
    Board {
        wants_move: bool,
    },
    /// Opens a list of the stones of a Swap2 opening.
    Swap2Board,
    /// A line of a Swap2 list.
    Move(Xy),
    /// A line of the other lists.
    Stone {
        at: Xy,
        is_own: bool,
    },
    Done,
    Info {
        key: String,
        value: u64,
    },
    ShowForbidden,
    About,
    /// A blank line, or a setting that is no number and means nothing here.
    Nothing,
}

/// Each displays as the line that the manager is sent.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("UNKNOWN command")]
    Unknown,
    #[error("ERROR cannot read the numbers")]
    Numbers,
    #[error("ERROR send START first")]
    NotStarted,
    #[error("ERROR that point is off the board")]
    OffBoard,
    #[error("ERROR that is not the last move")]
    NotLastMove,
    #[error("ERROR those stones cannot come from taking turns")]
    Uneven,
    #[error("ERROR a Swap2 opening is asked about after 0, 3 or 5 stones")]
    NoSwap2,
    #[error("ERROR rule {0} is not played; send 0 (freestyle), 1 (exactly five) or 4 (renju)")]
    Rule(u64),
    #[error("ERROR {0}")]
    Size(#[from] SizeError),
    #[error("ERROR {0}")]
    Illegal(#[from] Illegal),
}

impl FromStr for Command {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self, Error> {
        let line = line.trim().to_ascii_lowercase();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        Ok(match word {
            "" => Self::Nothing,
            // Yixin Board gives the width and the height, with a space between.
            "start" | "rectstart" => match rest.trim().split_once([',', ' ']) {
                Some((width, height)) => Self::Start(
                    numbers::<1>(width)?[0],
                    numbers::<1>(height.trim_start_matches([',', ' ']))?[0],
                ),
                None => numbers(rest).map(|[lines]| Self::Start(lines, lines))?,
            },
            "restart" => Self::Restart,
            "begin" => Self::Begin,
            "turn" => Self::Turn(numbers(rest)?.into()),
            "takeback" => Self::TakeBack(numbers(rest)?.into()),
            "board" | "yxboard" => Self::Board { wants_move: word == "board" },
            "swap2board" => Self::Swap2Board,
            "done" => Self::Done,
            "info" => info(rest).unwrap_or(Self::Nothing),
            "yxshowforbid" => Self::ShowForbidden,
            "about" => Self::About,
            _ if word.starts_with(|c: char| c.is_ascii_digit()) => match numbers(&line) {
                Ok([x, y, owner]) => Self::Stone { at: (x, y), is_own: owner == 1 },
                Err(_) => Self::Move(numbers(&line)?.into()),
            },
            _ => return Err(Error::Unknown),
        })
    }
}

fn numbers<const N: usize>(text: &str) -> Result<[u8; N], Error> {
    let numbers: Option<Vec<u8>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or(Error::Numbers)
}

fn info(text: &str) -> Option<Command> {
    let (key, value) = text.trim().split_once(char::is_whitespace)?;
    // The time left goes below zero after an overrun.
    let value = value.trim().parse::<i64>().ok()?.try_into().unwrap_or(0);
    Some(Command::Info { key: key.into(), value })
}

/// `INFO rule` is a sum of flags: 1 for exactly five, 2 for a game that goes on after a five, 4 for
/// renju and 8 for caro.
pub const fn rule(flags: u64) -> Result<Rule, Error> {
    match flags {
        0 => Ok(Rule::Freestyle),
        1 => Ok(Rule::Standard),
        4 | 5 => Ok(Rule::Renju),
        _ => Err(Error::Rule(flags)),
    }
}

pub fn point(size: Size, (x, y): Xy) -> Result<Point, Error> {
    size.point_at(x, y).ok_or(Error::OffBoard)
}

pub fn written(size: Size, point: Point) -> Option<String> {
    size.xy(point).map(|(x, y)| format!("{x},{y}"))
}
