use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// An intersection, written like `h8`: columns a to z, and row 1 at the bottom.
///
/// A point is only well formed. Whether it is on the board is for a [`Size`](crate::Size) to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Point {
    column: u8,
    row: u8,
}

/// The text is not a column letter followed by a row number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a point; write a column letter and a row number, like h8")]
pub struct ParsePointError(pub(crate) String);

impl Point {
    const COLUMNS: u8 = 26;
    const ROWS: u8 = 99;

    /// The point at a zero-based column and row, counted from the bottom left, if it has a name.
    pub const fn new(column: u8, row: u8) -> Option<Self> {
        if column < Self::COLUMNS && row < Self::ROWS { Some(Self { column, row }) } else { None }
    }

    /// For callers that take both numbers from a board's size.
    pub(crate) const fn on_board(column: u8, row: u8) -> Self {
        Self { column, row }
    }

    /// Zero-based, from the left.
    pub const fn column(self) -> u8 {
        self.column
    }

    /// Zero-based, from the bottom.
    pub const fn row(self) -> u8 {
        self.row
    }

    pub(crate) fn offset(self, columns: i8, rows: i8) -> Option<Self> {
        Self::new(self.column.checked_add_signed(columns)?, self.row.checked_add_signed(rows)?)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column), self.row + 1)
    }
}

impl FromStr for Point {
    type Err = ParsePointError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (letter, digits) = text.trim().split_at_checked(1)?;
            let column = letter.bytes().next()?.to_ascii_lowercase().checked_sub(b'a')?;
            // `parse` would take a sign.
            if !digits.starts_with(|c: char| c.is_ascii_digit()) {
                return None;
            }
            let row = digits.parse::<u8>().ok()?;
            Self::new(column, row.checked_sub(1)?)
        };
        parse().ok_or_else(|| ParsePointError(text.to_owned()))
    }
}

impl TryFrom<String> for Point {
    type Error = ParsePointError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Point> for String {
    fn from(point: Point) -> Self {
        point.to_string()
    }
}
