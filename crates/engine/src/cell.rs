//! Points as indices into a padded grid, so that looking along a line needs no edge test.

use madang_omok::Point;

use crate::shape::REACH;

const STRIDE: u16 = 32;
const MARGIN: u16 = REACH as u16;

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
}
