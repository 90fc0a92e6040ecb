//! The lines of the Gomocup protocol.

use std::str::FromStr;

use madang_omok::{Illegal, SizeError};

/// Zero-based, from the top left.
pub type Xy = (u8, u8);

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    Start(u8),
    Restart,
    Begin,
    Turn(Xy),
    TakeBack(Xy),
    /// Opens a list of stones. `BOARD` wants a move after it, and `YXBOARD` does not.
    Board {
        wants_move: bool,
    },
    /// A line of that list.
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
            "start" => {
                // Yixin Board gives the width and the height.
                let square = rest.trim().split_once(' ').filter(|(width, height)| width == height);
                Self::Start(numbers::<1>(square.map_or(rest, |(width, _)| width))?[0])
            }
            "restart" => Self::Restart,
            "begin" => Self::Begin,
            "turn" => Self::Turn(numbers(rest)?.into()),
            "takeback" => Self::TakeBack(numbers(rest)?.into()),
            "board" | "yxboard" => Self::Board { wants_move: word == "board" },
            "done" => Self::Done,
            "info" => info(rest).unwrap_or(Self::Nothing),
            "yxshowforbid" => Self::ShowForbidden,
            "about" => Self::About,
            _ if word.starts_with(|c: char| c.is_ascii_digit()) => {
                let [x, y, owner] = numbers(&line)?;
                Self::Stone { at: (x, y), is_own: owner == 1 }
            }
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
