//! The stones, packed so that any stretch of a row, column or diagonal is one shift away.

use madang_omok::{Size, Stone};

use crate::cell::{Cell, DIRECTIONS, SIDE};

/// Cells along a line, two bits each, the first lowest.
pub(crate) type Stretch = u64;

pub(crate) const VACANT: usize = 0;
pub(crate) const EDGE: usize = 3;
/// Where [`Lines::around`] puts the cell that it is asked about.
pub(crate) const MIDDLE: u8 = 10;

/// The two bits that stand for a stone.
pub(crate) const fn content(stone: Stone) -> usize {
    stone as usize + 1
}

/// The bits of `length` cells, from cell `first` on.
#[expect(clippy::cast_possible_truncation, reason = "no part is longer than sixteen cells")]
pub(crate) const fn part(cells: Stretch, first: u8, length: u8) -> usize {
    (cells >> (2 * first)) as usize & ((1 << (2 * length)) - 1)
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Lines([[Stretch; 2 * SIDE]; DIRECTIONS.len()]);

impl Lines {
    pub(crate) fn new(size: Size) -> Self {
        let mut lines = Self([[Stretch::MAX; _]; _]);
        size.points().for_each(|point| lines.flip(Cell::of(point), EDGE));
        lines
    }

    /// Puts a stone down, or takes it up again.
    pub(crate) fn toggle(&mut self, cell: Cell, stone: Stone) {
        self.flip(cell, content(stone));
    }

    fn flip(&mut self, cell: Cell, bits: usize) {
        for (direction, lines) in self.0.iter_mut().enumerate() {
            let (line, along) = address(cell, direction);
            lines[line] ^= (bits as Stretch) << (2 * along);
        }
    }

    /// The line through a cell, turned so that the cell is at [`MIDDLE`]. What wraps round is edge.
    #[expect(clippy::cast_possible_truncation, reason = "a line has 32 cells")]
    pub(crate) const fn around(&self, cell: Cell, direction: usize) -> Stretch {
        let (line, along) = address(cell, direction);
        self.0[direction][line].rotate_right(2 * (along + SIDE - MIDDLE as usize) as u32)
    }
}

/// Which line of this direction holds a cell, and how far along.
const fn address(cell: Cell, direction: usize) -> (usize, usize) {
    let (row, column) = (cell.row(), cell.column());
    match direction {
        0 => (row, column),
        1 => (column, row),
        2 => (row + SIDE - column, row),
        _ => (row + column, row),
    }
}
