//! A small board of plain pieces.

use std::iter;

use crate::{Piece, Side, Spot, View};

/// One of each pair of opposite directions.
pub const AXES: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cells {
    pub width: u8,
    pub height: u8,
    /// A bit for each spot of up to 8×8, for each side.
    owned: [u64; 2],
}

pub const fn bit(Spot(x, y): Spot) -> u64 {
    1 << (y * 8 + x)
}

impl Cells {
    pub const fn new(width: u8, height: u8) -> Self {
        Self { width, height, owned: [0; 2] }
    }

    pub fn get(self, spot: Spot) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.owned[side as usize] & bit(spot) != 0)
    }

    pub fn set(&mut self, spot: Spot, owner: Option<Side>) {
        self.owned = self.owned.map(|bits| bits & !bit(spot));
        if let Some(side) = owner {
            self.owned[side as usize] |= bit(spot);
        }
    }

    pub const fn count(self, side: Side) -> u32 {
        self.owned[side as usize].count_ones()
    }

    pub fn spots(self) -> impl Iterator<Item = Spot> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Spot(x, y)))
    }

    /// The spots beyond one, up to the edge.
    pub fn ray(self, from: Spot, (dx, dy): (i8, i8)) -> impl Iterator<Item = Spot> + Clone {
        let next = move |&Spot(x, y): &Spot| {
            let spot = Spot(x.checked_add_signed(dx)?, y.checked_add_signed(dy)?);
            (spot.0 < self.width && spot.1 < self.height).then_some(spot)
        };
        iter::successors(next(&from), next)
    }

    pub fn view(self, label: impl Fn(Spot) -> &'static str) -> View {
        let piece = |spot| Some(Piece { owner: Some(self.get(spot)?), label: label(spot).into() });
        View::of(self.width, self.height, piece)
    }
}
