//! Nine cells along a line: where their channels are kept, and what those are made of.

use madang_omok::{Rule, Stone};

use crate::{
    lines::{self, EDGE, Stretch, VACANT},
    shape::{Reader, Shape},
};

/// How many cells a window has on each side of its centre.
pub(crate) const WING: u8 = 4;
const LENGTH: u8 = 2 * WING + 1;
/// How many ways a wing can be filled, given that only edge lies past an edge.
const WINGS: u16 = 121;
/// There is a slot for every `u16`, so a look-up needs no bounds check.
pub(crate) const SLOTS: usize = 1 << 16;

/// Runs of five cells start at three distances from an end of the window.
const RUN_FEATURES: usize = 3 << 10;
pub(crate) const FEATURES: usize = RUN_FEATURES + 3 * Shape::COUNT * Shape::COUNT;

/// What one player sees in a window: three runs read from each end, and both players' shapes.
pub(crate) type Features = [u16; 7];

const BEFORE: [u16; 1 << 8] = wing_numbers(true);
const AFTER: [u16; 1 << 8] = wing_numbers(false);

/// Numbers the wings, reading from the outside in. An edge hides whatever lies beyond it.
#[expect(clippy::cast_possible_truncation, reason = "a cell has two bits")]
const fn wing_numbers(starts_outside: bool) -> [u16; 1 << 8] {
    let mut numbers = [0; _];
    let mut wing = 0;
    while wing < numbers.len() {
        let mut step = 0;
        while step < WING {
            let at = if starts_outside { step } else { WING - 1 - step };
            numbers[wing] = match lines::part(wing as Stretch, at, 1) {
                EDGE => 0,
                content => 3 * numbers[wing] + content as u16 + 1,
            };
            step += 1;
        }
        wing += 1;
    }
    numbers
}

/// The slot of the window that starts at the first of these cells.
#[expect(clippy::cast_possible_truncation, reason = "a cell has two bits")]
pub(crate) const fn slot(cells: Stretch) -> usize {
    let wings =
        BEFORE[lines::part(cells, 0, WING)] * WINGS + AFTER[lines::part(cells, WING + 1, WING)];
    (wings * 4 + lines::part(cells, WING, 1) as u16) as usize
}

/// Every window that is centred on the board and holds a stone, with each player's features.
/// The others have no channels, so the size of the board does not matter.
pub(crate) fn all() -> impl Iterator<Item = (usize, [Features; 2])> {
    let reader = Reader::new(Rule::Freestyle);
    (0..1 << (2 * LENGTH)).filter_map(move |cells: Stretch| {
        let contents: [usize; LENGTH as usize] =
            std::array::from_fn(|at| lines::part(cells >> (2 * at), 0, 1));
        let is_edge = contents.map(|content| content == EDGE);
        let (before, after) = is_edge.split_at(WING.into());
        let is_real = !after[0] && after.is_sorted() && before.iter().rev().is_sorted();
        let has_stone = contents.iter().any(|content| ![VACANT, EDGE].contains(content));
        (is_real && has_stone).then(|| {
            let shapes = reader.read(cells << 2);
            (slot(cells), Stone::BOTH.map(|stone| features(contents, shapes, stone)))
        })
    })
}

#[expect(clippy::cast_possible_truncation, reason = "there are a few thousand features")]
fn features(contents: [usize; LENGTH as usize], shapes: [Shape; 2], stone: Stone) -> Features {
    // White sees the colours swapped, so that both players share the weights.
    let seen = contents.map(|it| if stone == Stone::White { [0, 2, 1, 3][it] } else { it });
    let mut mirrored = seen;
    mirrored.reverse();
    let run = |cells: &[usize], start: usize| {
        cells[start..start + 5].iter().fold(start, |number, content| number * 4 + content)
    };
    let (own, other) =
        (shapes[stone as usize] as usize, shapes[stone.opponent() as usize] as usize);
    let shapes =
        RUN_FEATURES + (seen[usize::from(WING)] * Shape::COUNT + own) * Shape::COUNT + other;
    std::array::from_fn(|at| match at {
        0..3 => run(&seen, at) as u16,
        3..6 => run(&mirrored, at - 3) as u16,
        _ => shapes as u16,
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_window_has_a_slot_of_its_own() {
        let slots: BTreeSet<_> = all().map(|(slot, _)| slot).collect();
        let without_stones = 5 * 5;
        assert_eq!(slots.len(), 3 * 121 * 121 - without_stones);
    }
}
