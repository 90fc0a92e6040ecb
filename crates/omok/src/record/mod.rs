//! Games as other programs save them.

mod psq;
mod sgf;
mod text;

use crate::{Board, Game, Illegal, Point, Rule, Size, Stone};

/// A way to write a game down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// `h8 i9 …`, with neither rule nor size.
    Moves,
    /// The Smart Game Format.
    Sgf,
    /// Piskvork's, which Gomocup uses.
    Psq,
}

/// The main line of a file's first game.
///
/// ```
/// use madang_omok::{Format, Record};
///
/// let record = Record::read(b"(;GM[4]SZ[15];B[hh](;W[ig])(;W[ih]))")?;
/// assert_eq!(record.write(Format::Moves)?, "h8 i9");
/// # Ok::<(), madang_omok::RecordError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    rule: Option<Rule>,
    size: Size,
    /// Black's and white's stones that stand before the first move.
    setup: [Vec<Point>; 2],
    first: Stone,
    moves: Vec<Point>,
}

/// Why a record is refused. Moves count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordError {
    /// It is over [`Record::MAX_BYTES`].
    #[error("the record is over 4 MB")]
    TooLarge,
    /// It holds no game.
    #[error("that is no move text, SGF or .psq in UTF-8")]
    NoGame,
    /// It stops before its end.
    #[error("the record is cut off")]
    CutOff,
    /// Its board is of this size.
    #[error("a board is square, with 15 to 20 lines, not {0}")]
    Size(String),
    /// This move is written like this.
    #[error("move {0}, {1:?}, is no point on the board")]
    NotAPoint(usize, String),
    /// This move is by the wrong colour.
    #[error("move {0} is out of turn")]
    OutOfTurn(usize),
    /// The rules bar this move.
    #[error("move {0} is illegal: {1}")]
    Illegal(usize, Illegal),
    /// Its set-up cannot be had by moves in turn, or is in the middle of the game.
    #[error("the stones that are set up cannot be played in turns")]
    Setup,
}

impl Record {
    /// The largest file.
    pub const MAX_BYTES: usize = 4_000_000;

    /// Reads any of the formats. Only ASCII matters in them, so comments may be in any encoding.
    pub fn read(file: &[u8]) -> Result<Self, RecordError> {
        if file.len() > Self::MAX_BYTES {
            return Err(RecordError::TooLarge);
        }
        let narrow = |c: char| match c {
            '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
            '\r' => '\n',
            '\u{feff}' => ' ',
            _ => c,
        };
        let text = String::from_utf8_lossy(file).to_ascii_lowercase();
        // In SGF, a full-width bracket is a comment's own.
        let mut record = sgf::read(&text).unwrap_or_else(|| {
            let typed = text.chars().map(narrow).collect::<String>().to_ascii_lowercase();
            psq::read(&typed).unwrap_or_else(|| text::read(&typed))
        })?;
        // Where no rule is stated, play that goes on past an overline shows that it did not win.
        if record.rule.is_none()
            && matches!(record.check(), Err(RecordError::Illegal(_, Illegal::GameOver)))
        {
            record.rule = Some(Rule::Standard);
        }
        record.check().map(|()| record)
    }

    /// Only SGF can hold stones that are set up. Move text leaves them out.
    pub fn write(&self, format: Format) -> Result<String, RecordError> {
        Ok(match format {
            Format::Moves => self.moves.iter().map(Point::to_string).collect::<Vec<_>>().join(" "),
            Format::Sgf => sgf::write(self),
            Format::Psq => psq::write(self.rule, self.size, &self.in_turns()?),
        })
    }

    /// The game to play on from. A last move that loses by a foul is left out.
    pub fn game(&self) -> Result<Game, RecordError> {
        let mut game = Game::new(self.rule.unwrap_or(Rule::Freestyle), self.size);
        let points = self.in_turns()?;
        for (index, &point) in points.iter().enumerate() {
            match game.play(point) {
                Err(Illegal::Forbidden(..)) if index + 1 == points.len() => {}
                played => played.map_err(|illegal| {
                    RecordError::Illegal(index + 1 + self.moves.len() - points.len(), illegal)
                })?,
            }
        }
        Ok(game)
    }

    /// The board.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The moves, without any stones that are set up.
    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    /// Whether any stones stand before the first move.
    pub fn has_setup(&self) -> bool {
        self.setup.iter().any(|points| !points.is_empty())
    }

    fn new(rule: Option<Rule>, size: Size, moves: Vec<Point>) -> Self {
        Self { rule, size, setup: Default::default(), first: Stone::Black, moves }
    }

    fn in_turns(&self) -> Result<Vec<Point>, RecordError> {
        let [black, white] = &self.setup;
        (black.len() == white.len() + self.first as usize)
            .then_some(())
            .ok_or(RecordError::Setup)?;
        let setup =
            Game::from_stones(self.rule.unwrap_or(Rule::Freestyle), self.size, black, white);
        Ok([setup.map_err(|_| RecordError::Setup)?.moves(), &self.moves].concat())
    }

    /// Of a position that no game leads to, all that can be said is that no stone lies on another.
    fn check(&self) -> Result<(), RecordError> {
        if self.in_turns().is_ok() {
            return self.game().map(drop);
        }
        let mut board = Board::new(self.size);
        self.setup.iter().flatten().for_each(|&point| board.set(point, Some(Stone::Black)));
        self.moves.iter().zip(1..).try_for_each(|(&point, number)| {
            let is_vacant = board.is_vacant(point);
            board.set(point, Some(Stone::Black));
            is_vacant.then_some(()).ok_or(RecordError::Illegal(number, Illegal::Occupied(point)))
        })
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        Self::new(Some(game.rule()), game.size(), game.moves().into())
    }
}

fn size(text: &str) -> Result<Size, RecordError> {
    let (width, height) = text.split_once([':', 'x']).unwrap_or((text, text));
    let is_square = width.trim() == height.trim();
    let lines = if is_square { width.trim().parse::<u8>().ok() } else { None };
    lines.and_then(|lines| lines.try_into().ok()).ok_or_else(|| RecordError::Size(excerpt(text)))
}

fn rule_named(text: &str) -> Option<Rule> {
    Rule::ALL.into_iter().find(|rule| text.trim().starts_with(rule.name()))
}

fn excerpt(text: &str) -> String {
    text.trim().chars().take(20).collect()
}
