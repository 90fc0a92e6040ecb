//! Points as indices into a padded grid, so that looking along a line needs no edge test.

use madang_omok::Point;

use crate::shape::REACH;

const STRIDE: u16 = 32;
const MARGIN: u16 = REACH as u16;

/// The length of a row or a column of the padded grid.
pub(crate) const SIDE: usize = STRIDE as usize;

/// The length of an array with a slot for every cell.
pub(crate) const CELLS: usize = (STRIDE * STRIDE) as usize;

/// One step along a row, a column and each diagonal.
pub(crate) const DIRECTIONS: [i16; 4] = {
    let row = STRIDE.cast_signed();
    [1, row, row + 1, row - 1]
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell(u16);

impl Cell {
    pub(crate) fn of(point: Point) -> Self {
        Self((u16::from(point.row()) + MARGIN) * STRIDE + u16::from(point.column()) + MARGIN)
    }

    pub(crate) fn point(self) -> Option<Point> {
        let unpad = |padded: u16| u8::try_from(padded.checked_sub(MARGIN)?).ok();
        Point::new(unpad(self.0 % STRIDE)?, unpad(self.0 / STRIDE)?)
    }

    /// The remainder changes nothing, and lets the compiler drop bounds checks.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % CELLS
    }

    pub(crate) const fn shifted(self, by: i16) -> Self {
        Self(self.0.wrapping_add_signed(by))
    }

    #[expect(clippy::cast_possible_truncation, reason = "the remainder fits")]
    pub(crate) const fn at(index: usize) -> Self {
        Self((index % CELLS) as u16)
    }

    pub(crate) const fn row(self) -> usize {
        self.index() / SIDE
    }

    pub(crate) const fn column(self) -> usize {
        self.index() % SIDE
    }

    /// The direction in which both cells could be part of one five.
    pub(crate) const fn line_to(self, other: Self) -> Option<usize> {
        let across = self.column().abs_diff(other.column());
        match (across, self.row().abs_diff(other.row())) {
            (1..=4, 0) => Some(0),
            (0, 1..=4) => Some(1),
            (1..=4, down) if down == across => {
                Some(if (self.row() < other.row()) == (self.column() < other.column()) {
                    2
                } else {
                    3
                })
            }
            _ => None,
        }
    }
}

/// A set of cells, with one bit for each. Iterating empties it.
#[derive(Clone)]
pub(crate) struct Cells {
    rows: [u32; SIDE],
    /// One bit for each row that has a cell.
    filled: u32,
}

impl Cells {
    /// From the bits of each row of a board with this many lines.
    pub(crate) fn by_row(lines: u8, mut bits: impl FnMut(usize) -> u32) -> Self {
        let mut cells = Self { rows: [0; SIDE], filled: 0 };
        for row in (usize::from(MARGIN)..SIDE).take(lines.into()) {
            cells.rows[row] = bits(row);
            cells.filled |= u32::from(cells.rows[row] != 0) << row;
        }
        cells
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self { rows: [0; SIDE], filled: 0 };
        for cell in cells {
            set.rows[cell.row()] |= 1 << cell.column();
            set.filled |= 1 << cell.row();
        }
        set
    }
}

impl Iterator for Cells {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let row = self.filled.trailing_zeros() as usize;
        let bits = self.rows.get_mut(row)?;
        let column = bits.trailing_zeros() as usize;
        *bits &= bits.wrapping_sub(1);
        self.filled ^= u32::from(*bits == 0) << row;
        Some(Cell::at(row * SIDE + column))
    }

    /// The same cells, with the row in hand kept out of memory.
    fn fold<T, F: FnMut(T, Cell) -> T>(self, mut so_far: T, mut add: F) -> T {
        let mut filled = self.filled;
        while filled != 0 {
            let row = filled.trailing_zeros() as usize;
            let mut bits = self.rows[row];
            while bits != 0 {
                so_far = add(so_far, Cell::at(row * SIDE + bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
            filled &= filled - 1;
        }
        so_far
    }
}
