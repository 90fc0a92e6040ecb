use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Point;

/// The number of lines across a board and down it, each from 15 to 20.
///
/// A square is written as `15`, and any other board with its columns first, as `15x20`. The first
/// is serialised as a number, and the second as a string.
///
/// ```
/// use madang_omok::Size;
///
/// let size: Size = "15x20".parse()?;
/// assert_eq!((size.columns(), size.rows()), (15, 20));
/// assert_eq!(Size::new(19, 19)?.to_string(), "19");
/// # Ok::<(), madang_omok::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    columns: u8,
    rows: u8,
}

/// No board has this size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct SizeError(Cause);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("a board has 15 to 20 lines, not {0}")]
    Lines(u8),
    #[error("a board has 15 to 20 lines, and its size is written like 15 or 15x20")]
    Notation,
}

impl Size {
    /// 15×15, the usual board and the smallest.
    pub const STANDARD: Self = Self::square(15);
    /// 20×20.
    pub const LARGEST: Self = Self::square(20);

    /// A board with this many lines across, and this many down.
    pub fn new(columns: u8, rows: u8) -> Result<Self, SizeError> {
        let allowed = Self::STANDARD.lines()..=Self::LARGEST.lines();
        match [columns, rows].into_iter().find(|lines| !allowed.contains(lines)) {
            Some(lines) => Err(SizeError(Cause::Lines(lines))),
            None => Ok(Self { columns, rows }),
        }
    }

    const fn square(lines: u8) -> Self {
        Self { columns: lines, rows: lines }
    }

    /// Every square size, smallest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (Self::STANDARD.lines()..=Self::LARGEST.lines()).map(Self::square)
    }

    /// The number of columns, which is the width.
    pub const fn columns(self) -> u8 {
        self.columns
    }

    /// The number of rows, which is the height.
    pub const fn rows(self) -> u8 {
        self.rows
    }

    /// Whether it has as many columns as rows.
    pub const fn is_square(self) -> bool {
        self.columns == self.rows
    }

    /// The number of lines on the longer side.
    pub const fn lines(self) -> u8 {
        if self.columns > self.rows { self.columns } else { self.rows }
    }

    pub(crate) const fn transposed(self) -> Self {
        Self { columns: self.rows, rows: self.columns }
    }

    /// Whether the point is on a board of this size.
    pub const fn contains(self, point: Point) -> bool {
        point.column() < self.columns && point.row() < self.rows
    }

    /// The middle point; along an even side, the one just above or right of the middle.
    pub const fn centre(self) -> Point {
        Point::on_board(self.columns / 2, self.rows / 2)
    }

    /// Every point, row by row from the top left.
    pub fn points(self) -> impl Iterator<Item = Point> {
        let row_of = move |row| (0..self.columns).map(move |column| Point::on_board(column, row));
        (0..self.rows).rev().flat_map(row_of)
    }

    /// The point at zero-based `x, y` from the top left, as screens and Gomocup count.
    pub fn point_at(self, x: u8, y: u8) -> Option<Point> {
        (x < self.columns && y < self.rows).then(|| Point::on_board(x, self.rows - 1 - y))
    }

    /// The inverse of [`point_at`](Self::point_at).
    pub fn xy(self, point: Point) -> Option<(u8, u8)> {
        self.contains(point).then(|| (point.column(), self.rows - 1 - point.row()))
    }
}

/// A square.
impl TryFrom<u8> for Size {
    type Error = SizeError;

    fn try_from(lines: u8) -> Result<Self, Self::Error> {
        Self::new(lines, lines)
    }
}

/// The longer side.
impl From<Size> for u8 {
    fn from(size: Size) -> Self {
        size.lines()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.is_square() {
            self.columns.fmt(formatter)
        } else {
            write!(formatter, "{}x{}", self.columns, self.rows)
        }
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (columns, rows) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let lines = |side: &str| side.trim().parse().map_err(|_| SizeError(Cause::Notation));
        Self::new(lines(columns)?, lines(rows)?)
    }
}

impl Size {
    /// A binary format does not say which type comes next, so there a rectangle is one byte too.
    const fn code(self) -> u8 {
        0x80 | (self.columns - Self::STANDARD.columns) << 3 | (self.rows - Self::STANDARD.rows)
    }
}

impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_square() {
            serializer.serialize_u8(self.columns)
        } else if serializer.is_human_readable() {
            serializer.serialize_str(&self.to_string())
        } else {
            serializer.serialize_u8(self.code())
        }
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return deserializer.deserialize_any(SizeVisitor);
        }
        let code = u8::deserialize(deserializer)?;
        let mut coded = Self::all()
            .flat_map(|wide| Self::all().map(move |tall| Self { rows: tall.rows, ..wide }));
        let rectangle = coded.find(|size| size.code() == code);
        rectangle.map_or_else(|| Self::try_from(code), Ok).map_err(de::Error::custom)
    }
}

/// An untagged enum would hide why a size is refused.
struct SizeVisitor;

impl de::Visitor<'_> for SizeVisitor {
    type Value = Size;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a size, like 15 or \"15x20\"")
    }

    fn visit_u64<E: de::Error>(self, lines: u64) -> Result<Size, E> {
        let lines = u8::try_from(lines).map_err(|_| SizeError(Cause::Notation));
        lines.and_then(Size::try_from).map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, lines: i64) -> Result<Size, E> {
        self.visit_u64(lines.cast_unsigned())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Size, E> {
        text.parse().map_err(E::custom)
    }
}
