//! Nine cells along a line: where their channels are kept, and what those are made of.

use std::array;

use madang_omok::{Rule, Stone};

use crate::{
    cell::{Cell, DIRECTIONS},
    lines::{self, EDGE, Lines, MIDDLE, Stretch, VACANT},
    shape::{Reader, Shape},
};

/// How many cells a window has on each side of its centre.
const WING: u8 = 4;
const LENGTH: u8 = 2 * WING + 1;
/// How many ways a wing can be filled, given that only edge lies past an edge.
const WINGS: u16 = 121;
/// There is a slot for every `u16`, so a look-up needs no bounds check.
pub(crate) const SLOTS: usize = 1 << 16;

const RUNS: usize = LENGTH as usize - 2;
/// Each run of three cells can be filled in this many ways.
const FILLINGS: usize = 4 * 4 * 4;
/// A shape, with what is at the centre.
const SHAPES: usize = 3 * Shape::COUNT;
/// One for each rule, and one more for white under renju.
const ROLES: usize = Rule::ALL.len() + 1;
pub(crate) const FEATURES: usize = RUNS * FILLINGS + 2 * SHAPES + ROLES;

/// What one player sees in a window, read from one end: each run of three cells, the shapes that
/// both players would make, and the rules that this player is under.
pub(crate) type Reading = [u16; RUNS + 3];

/// The readings from both ends. A window with no stone has none, and so no channels: that is why
/// the size of the board does not matter.
pub(crate) type View = Option<[Reading; 2]>;

/// The contents of a window's cells.
type Contents = [usize; LENGTH as usize];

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
const fn slot(cells: Stretch) -> u16 {
    let wings =
        BEFORE[lines::part(cells, 0, WING)] * WINGS + AFTER[lines::part(cells, WING + 1, WING)];
    wings * 4 + lines::part(cells, WING, 1) as u16
}

/// The slots of the windows that are centred on a cell.
pub(crate) fn slots_around(lines: &Lines, cell: Cell) -> [u16; DIRECTIONS.len()] {
    array::from_fn(|direction| slot(lines.around(cell, direction) >> (2 * (MIDDLE - WING))))
}

/// A slot for a window that is centred off the board. It has no channels, whatever it comes to hold.
pub(crate) const OFF_BOARD: u16 = slot(Stretch::MAX);

/// One of the windows along a line that hold a cell.
#[derive(Clone, Copy)]
pub(crate) struct Holder {
    /// From that cell to the window's centre.
    pub(crate) steps: i16,
    /// A slot's number has a digit for each cell, so a stone always adds the same to it.
    slot_gains: [u16; 2],
}

impl Holder {
    pub(crate) const fn slot_gain(self, stone: Stone) -> u16 {
        self.slot_gains[stone as usize]
    }
}

pub(crate) const HOLDERS: [Holder; LENGTH as usize] = {
    const fn gain(stone: Stone, at: u8) -> u16 {
        slot((lines::content(stone) as Stretch) << (2 * at)) - slot(0)
    }
    let mut holders = [Holder { steps: 0, slot_gains: [0; 2] }; _];
    let mut at = 0;
    while at < LENGTH {
        let slot_gains = [gain(Stone::Black, at), gain(Stone::White, at)];
        holders[at as usize] = Holder { steps: WING as i16 - at as i16, slot_gains };
        at += 1;
    }
    holders
};

/// Every window, as each player sees it under one rule.
pub(crate) struct Windows {
    /// The first is that of a window with no stone.
    pub(crate) views: Vec<View>,
    /// For each slot, the numbers of black's view and of white's.
    pub(crate) by_slot: Box<[[u16; 2]; SLOTS]>,
}

impl Windows {
    /// Mirror images share a view. So do swapped colours, where both players have the same rules.
    pub(crate) fn of(rule: Rule) -> Self {
        let reader = Reader::new(rule);
        let mut windows = Self { views: vec![None], by_slot: bytemuck::zeroed_box() };
        let mut numbers = vec![[0; ROLES]; SLOTS];
        for contents in all_with_stones() {
            let shapes = reader.read(stretch(contents) << 2);
            for stone in Stone::BOTH {
                let role = rule as usize + usize::from(rule == Rule::Renju) * stone as usize;
                let shapes = [stone, stone.opponent()].map(|it| shapes[it as usize]);
                let seen = contents.map(|it| as_seen_by(stone, it));
                let mut mirrored = seen;
                mirrored.reverse();
                let number =
                    &mut numbers[usize::from(slot(stretch(seen).min(stretch(mirrored))))][role];
                if *number == 0 {
                    *number = u16::try_from(windows.views.len()).unwrap_or_default();
                    windows.views.push(Some([seen, mirrored].map(|it| read(it, shapes, role))));
                }
                windows.by_slot[usize::from(slot(stretch(contents)))][stone as usize] = *number;
            }
        }
        windows
    }
}

/// Every window that is centred on the board and holds a stone.
fn all_with_stones() -> impl Iterator<Item = Contents> {
    let windows = (0..1 << (2 * LENGTH))
        .map(|cells: Stretch| array::from_fn(|at| lines::part(cells >> (2 * at), 0, 1)));
    windows.filter(|contents: &Contents| {
        let is_edge = contents.map(|content| content == EDGE);
        let (before, after) = is_edge.split_at(WING.into());
        let is_real = !after[0] && after.is_sorted() && before.iter().rev().is_sorted();
        is_real && contents.iter().any(|content| ![VACANT, EDGE].contains(content))
    })
}

fn stretch(contents: Contents) -> Stretch {
    contents.iter().rev().fold(0, |cells, &content| cells << 2 | content as Stretch)
}

/// White sees the colours swapped, so that both players share the weights.
const fn as_seen_by(stone: Stone, content: usize) -> usize {
    match stone {
        Stone::Black => content,
        Stone::White => [VACANT, 2, 1, EDGE][content],
    }
}

#[expect(clippy::cast_possible_truncation, reason = "there are a few hundred features")]
fn read(seen: Contents, shapes: [Shape; 2], role: usize) -> Reading {
    let centre = seen[usize::from(WING)];
    let feature = |at: usize| match at.checked_sub(RUNS) {
        None => seen[at..at + 3].iter().fold(at, |number, content| number * 4 + content),
        Some(side @ 0..2) => {
            RUNS * FILLINGS + side * SHAPES + centre * Shape::COUNT + shapes[side] as usize
        }
        Some(_) => RUNS * FILLINGS + 2 * SHAPES + role,
    };
    array::from_fn(|at| feature(at) as u16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_window_has_a_slot_of_its_own() {
        let windows = Windows::of(Rule::Freestyle);
        let without_stones = 5 * 5;
        let filled = windows.by_slot.iter().filter(|&&views| views != [0, 0]).count();
        assert_eq!(filled, 3 * 121 * 121 - without_stones);
    }

    #[test]
    fn colours_share_their_views_except_under_renju() {
        let [standard, renju] = [Rule::Standard, Rule::Renju].map(|it| Windows::of(it).views.len());
        assert_eq!(renju - 1, 2 * (standard - 1));
    }
}
