use crate::{Point, Size};

/// One of the eight ways to turn and mirror a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry {
    /// Left and right change places first.
    is_mirrored: bool,
    /// Then it is turned clockwise.
    quarter_turns: u8,
}

impl Symmetry {
    /// All of them, starting with the one that changes nothing.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|number| Self { is_mirrored: number >= 4, quarter_turns: number % 4 })
    }

    /// This, and then a quarter turn clockwise.
    #[must_use]
    pub const fn rotated(self) -> Self {
        Self { quarter_turns: (self.quarter_turns + 1) % 4, ..self }
    }

    /// This, and then left and right change places.
    #[must_use]
    pub const fn flipped(self) -> Self {
        Self { is_mirrored: !self.is_mirrored, quarter_turns: (4 - self.quarter_turns) % 4 }
    }

    /// The one that undoes this.
    #[must_use]
    pub const fn inverse(self) -> Self {
        let back = (4 - self.quarter_turns) % 4;
        if self.is_mirrored { self } else { Self { quarter_turns: back, ..self } }
    }

    /// The size of a board afterwards. A quarter turn makes columns of its rows, so only four of
    /// the eight take a board that is not square to itself.
    pub const fn size_after(self, size: Size) -> Size {
        if self.quarter_turns.is_multiple_of(2) { size } else { size.transposed() }
    }

    /// Where it takes a point, on the board of [`Self::size_after`]. One that is off the board
    /// stays.
    pub fn apply(self, mut size: Size, point: Point) -> Point {
        if !size.contains(point) {
            return point;
        }
        let mut column = point.column();
        let mut row = point.row();
        if self.is_mirrored {
            column = size.columns() - 1 - column;
        }
        for _ in 0..self.quarter_turns {
            (column, row) = (row, size.columns() - 1 - column);
            size = size.transposed();
        }
        Point::on_board(column, row)
    }
}
