use crate::{Point, Size, Stone};

const STRIDE: usize = Size::LARGEST.lines() as usize;

/// Stones on a grid, with no rules and no order of play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    cells: [[Option<Stone>; STRIDE]; STRIDE],
}

impl Board {
    /// An empty board.
    pub const fn new(size: Size) -> Self {
        Self { size, cells: [[None; STRIDE]; STRIDE] }
    }

    /// The board's size.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The stone on a point. There is none off the board.
    pub fn get(&self, point: Point) -> Option<Stone> {
        *self.cells.get(usize::from(point.row()))?.get(usize::from(point.column()))?
    }

    /// Puts a stone on a point, or clears it. Off the board it does nothing.
    pub fn set(&mut self, point: Point, stone: Option<Stone>) {
        if self.size.contains(point) {
            self.cells[usize::from(point.row())][usize::from(point.column())] = stone;
        }
    }

    /// Whether the point is on the board and has no stone.
    pub fn is_vacant(&self, point: Point) -> bool {
        self.size.contains(point) && self.get(point).is_none()
    }

    /// Whether no stone is on it.
    pub fn is_empty(&self) -> bool {
        self.stones().next().is_none()
    }

    /// Every stone, row by row from the top left.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Stone)> {
        self.size.points().filter_map(|point| Some((point, self.get(point)?)))
    }
}
