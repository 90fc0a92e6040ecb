use serde::{Deserialize, Serialize};

use crate::Point;

/// The number of lines on each side of a square board, from 15 to 20.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Size(u8);

/// No board has this many lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board has 15 to 20 lines, not {0}")]
pub struct SizeError(u8);

impl Size {
    /// 15×15, the usual board and the smallest.
    pub const STANDARD: Self = Self(15);
    /// 20×20.
    pub const LARGEST: Self = Self(20);

    /// Every size, smallest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (Self::STANDARD.0..=Self::LARGEST.0).map(Self)
    }

    /// The number of lines.
    pub const fn lines(self) -> u8 {
        self.0
    }

    /// Whether the point is on a board of this size.
    pub const fn contains(self, point: Point) -> bool {
        point.column() < self.0 && point.row() < self.0
    }

    /// The middle point; on an even board, the one just above and right of the middle.
    pub const fn centre(self) -> Point {
        Point::on_board(self.0 / 2, self.0 / 2)
    }

    /// Every point, row by row from the top left.
    pub fn points(self) -> impl Iterator<Item = Point> {
        let row_of = move |row| (0..self.0).map(move |column| Point::on_board(column, row));
        (0..self.0).rev().flat_map(row_of)
    }

    /// The point at zero-based `x, y` from the top left, as screens and Gomocup count.
    pub fn point_at(self, x: u8, y: u8) -> Option<Point> {
        (x < self.0 && y < self.0).then(|| Point::on_board(x, self.0 - 1 - y))
    }

    /// The inverse of [`point_at`](Self::point_at).
    pub fn xy(self, point: Point) -> Option<(u8, u8)> {
        self.contains(point).then(|| (point.column(), self.0 - 1 - point.row()))
    }
}

impl TryFrom<u8> for Size {
    type Error = SizeError;

    fn try_from(lines: u8) -> Result<Self, Self::Error> {
        Self::all().find(|size| size.0 == lines).ok_or(SizeError(lines))
    }
}

impl From<Size> for u8 {
    fn from(size: Size) -> Self {
        size.0
    }
}
