//! What a stone would make along one line, read from a table of every possible surrounding.

use std::{array, sync::LazyLock};

use madang_omok::{Rule, Stone};

use crate::lines::{self, Stretch};

/// Enough to see a five through a cell, and the cell past it that could make it an overline.
pub(crate) const REACH: u8 = 5;

/// A cell's neighbours along a line as one player sees them: a base-3 number, a digit for each.
type Window = u16;

/// The place value of each digit of a [`Window`].
const PLACES: [Window; 10] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683];
const WINDOWS: Window = 59049;

const VACANT: Window = 0;
/// The digit for the player's own stone.
const OWN: Window = 1;
/// The digit for the other player's stone, or the edge.
const BLOCKED: Window = 2;

/// Each shape is named for what it can become: one more stone makes an open two an open three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    #[default]
    Dead,
    /// Six or more, where that does not win.
    Overline,
    One,
    OpenOne,
    Two,
    OpenTwo,
    Three,
    OpenThree,
    Four,
    /// Two ways to make five.
    OpenFour,
    Five,
}

impl Shape {
    pub(crate) const COUNT: usize = Self::Five as usize + 1;

    /// The shape that is one stone short of this one.
    const fn weaker(self) -> Self {
        match self {
            Self::Five => Self::Four,
            Self::OpenFour => Self::OpenThree,
            Self::Four => Self::Three,
            Self::OpenThree => Self::OpenTwo,
            Self::Three => Self::Two,
            Self::OpenTwo => Self::OpenOne,
            Self::Two => Self::One,
            Self::OpenOne | Self::One | Self::Overline | Self::Dead => Self::Dead,
        }
    }
}

/// Reads both players' shapes from the board, under one rule.
#[derive(Clone, Copy)]
pub(crate) struct Reader {
    shapes: [&'static Shapes; 2],
    /// For each way to fill one side of a cell, its part of each player's window.
    sides: &'static [[[Window; 2]; Self::SIDES]; 2],
}

impl Reader {
    const SIDES: usize = 1 << (2 * REACH);

    pub(crate) fn new(rule: Rule) -> Self {
        static SIDES: LazyLock<[[[Window; 2]; Reader::SIDES]; 2]> = LazyLock::new(|| {
            let (before, after) = PLACES.split_at(REACH.into());
            [before, after].map(|places| {
                array::from_fn(|side| Stone::BOTH.map(|stone| window(side as u64, places, stone)))
            })
        });
        Self { shapes: Stone::BOTH.map(|it| Shapes::table(rule.overline_wins(it))), sides: &SIDES }
    }

    /// What each player would make in the middle of the first eleven cells.
    pub(crate) fn read(self, cells: Stretch) -> [Shape; 2] {
        let before = self.sides[0][lines::part(cells, 0, REACH)];
        let after = self.sides[1][lines::part(cells, REACH + 1, REACH)];
        [self.shapes[0].of(before[0] + after[0]), self.shapes[1].of(before[1] + after[1])]
    }
}

fn window(cells: Stretch, places: &[Window], stone: Stone) -> Window {
    let digit = |at: u8| match lines::part(cells, at, 1) {
        lines::VACANT => VACANT,
        content if content == lines::content(stone) => OWN,
        _ => BLOCKED,
    };
    (0..).zip(places).map(|(at, place)| digit(at) * place).sum()
}

/// The shape of every window. It has a slot for every `u16`, so a look-up needs no bounds check.
struct Shapes([Shape; 1 << 16]);

impl Shapes {
    fn table(overline_wins: bool) -> &'static Self {
        static EXACTLY_FIVE: LazyLock<Shapes> = LazyLock::new(|| Shapes::build(Shape::Overline));
        static FIVE_OR_MORE: LazyLock<Shapes> = LazyLock::new(|| Shapes::build(Shape::Five));
        if overline_wins { &FIVE_OR_MORE } else { &EXACTLY_FIVE }
    }

    fn of(&self, window: Window) -> Shape {
        self.0[usize::from(window)]
    }

    /// Adding a stone raises a window's number, so counting down finds its successors done.
    #[expect(clippy::large_stack_arrays, reason = "built once, then kept in a static")]
    fn build(overline: Shape) -> Self {
        let mut shapes = Self([Shape::Dead; 1 << 16]);
        for window in (0..WINDOWS).rev() {
            shapes.0[usize::from(window)] = match run_length(window) {
                5 => Shape::Five,
                6.. => overline,
                _ => shapes.by_successors(window),
            };
        }
        shapes
    }

    fn by_successors(&self, window: Window) -> Shape {
        let within_a_five = &PLACES[1..PLACES.len() - 1];
        let successors = within_a_five
            .iter()
            .filter(|&&place| digit(window, place) == VACANT)
            .map(|place| self.of(window + place * OWN));
        if successors.clone().filter(|&shape| shape == Shape::Five).count() >= 2 {
            Shape::OpenFour
        } else {
            successors.max().unwrap_or_default().weaker()
        }
    }
}

const fn digit(window: Window, place: Window) -> Window {
    window / place % 3
}

fn run_length(window: Window) -> usize {
    let is_own = |place: &&Window| digit(window, **place) == OWN;
    let (before, after) = PLACES.split_at(REACH.into());
    before.iter().rev().take_while(is_own).count() + 1 + after.iter().take_while(is_own).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shape(picture: &str, overline_wins: bool) -> Shape {
        let digits = picture.chars().filter(|&c| c != '*').map(|c| match c {
            'x' => OWN,
            'o' => BLOCKED,
            _ => VACANT,
        });
        Shapes::table(overline_wins).of(digits.zip(PLACES).map(|(d, place)| d * place).sum())
    }

    #[test]
    fn lines_are_named_for_what_they_can_become() {
        for (picture, expected) in [
            (".....*.....", Shape::OpenOne),
            ("....x*.....", Shape::OpenTwo),
            ("...ox*.....", Shape::Two),
            ("..x.x*.....", Shape::OpenThree),
            (".o.xx*.o...", Shape::Three),
            (".oxxx*.....", Shape::Four),
            ("..xxx*.....", Shape::OpenFour),
            ("..x.x*x.x..", Shape::OpenFour),
            ("...xx*xx...", Shape::Five),
            ("..oxx*xo...", Shape::Dead),
        ] {
            assert_eq!(shape(picture, false), expected, "{picture}");
        }
    }

    #[test]
    fn an_overline_counts_only_where_it_wins() {
        assert_eq!(shape("..xxx*xx...", true), Shape::Five);
        assert_eq!(shape("..xxx*xx...", false), Shape::Overline);
        assert_eq!(shape(".oxxx*.x...", true), Shape::Four);
        assert_eq!(shape(".oxxx*.x...", false), Shape::Dead);
    }
}
