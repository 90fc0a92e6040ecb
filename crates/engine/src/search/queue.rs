//! Moves, to be taken best first. Most searches want only a few, so they are not sorted.

use fearless_simd::{Level, dispatch, i16x32, prelude::*};
use fearless_simd_macros::simd;

use crate::{
    cell::Cell,
    network::{LANES, Rating},
};

/// In place of the rating of a move that was taken.
const TAKEN: Rating = Rating::MIN;

pub(super) struct Queue {
    cells: Vec<Cell>,
    /// Padded to whole vectors.
    ratings: Vec<Rating>,
}

impl Queue {
    pub(super) fn new(cells: Vec<Cell>, mut ratings: Vec<Rating>) -> Self {
        ratings.resize(cells.len().next_multiple_of(LANES), TAKEN);
        Self { cells, ratings }
    }
}

impl Iterator for Queue {
    type Item = (Cell, Rating);

    fn next(&mut self) -> Option<Self::Item> {
        let at = dispatch!(Level::new(), simd => best(simd, self.ratings.as_chunks().0))?;
        Some((self.cells[at], std::mem::replace(&mut self.ratings[at], TAKEN)))
    }
}

/// The place of the highest rating that is not taken.
#[simd]
fn best<S: Simd>(simd: S, ratings: &[[Rating; LANES]]) -> Option<usize> {
    let mut highest = i16x32::splat(simd, TAKEN);
    for part in ratings {
        highest = highest.max(i16x32::load_array_ref(simd, part));
    }
    let highest = Some(highest.reduce_max()).filter(|&it| it != TAKEN)?;
    for (number, part) in ratings.iter().enumerate() {
        let lanes = i16x32::load_array_ref(simd, part).simd_eq(highest).to_bitmask();
        if lanes != 0 {
            return Some(number * LANES + lanes.trailing_zeros() as usize);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn moves_come_out_as_a_stable_sort_gives_them(ratings in prop::collection::vec(-50..50_i16, 0..400)) {
            let cells: Vec<_> = (0..ratings.len()).map(Cell::at).collect();
            let mut sorted: Vec<_> = cells.iter().copied().zip(ratings.clone()).collect();
            sorted.sort_by_key(|&(_, rating)| Reverse(rating));
            prop_assert_eq!(Queue::new(cells, ratings).collect::<Vec<_>>(), sorted);
        }
    }
}
