//! What a stone would make along all four lines together.

use crate::shape::Shape;

/// How hard a move forces the other player, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Threat {
    #[default]
    Quiet,
    Three,
    DoubleThree,
    Four,
    FourThree,
    /// An open four or two fours: more ways to five than can be blocked.
    OpenFour,
    Five,
}

impl Threat {
    pub(crate) const COUNT: usize = Self::Five as usize + 1;
}

/// What a vacant cell offers one player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Prospect {
    pub(crate) threat: Threat,
    /// Whether the shapes could be a foul. The rules have the last word.
    pub(crate) suspect: bool,
    pub(crate) value: i16,
}

impl Prospect {
    pub(crate) fn of(shapes: [Shape; 4]) -> Self {
        // One hexadecimal digit counts each kind of shape.
        let tally: u64 = shapes.iter().map(|&shape| 1 << (4 * shape as u32)).sum();
        let count = |shape: Shape| (tally >> (4 * shape as u32)) & 0xf;
        let (fours, threes) = (count(Shape::Four), count(Shape::OpenThree));
        let threat = match (fours + 2 * count(Shape::OpenFour), threes) {
            _ if count(Shape::Five) > 0 => Threat::Five,
            (2.., _) => Threat::OpenFour,
            (1, 1..) => Threat::FourThree,
            (1, 0) => Threat::Four,
            (0, 2..) => Threat::DoubleThree,
            (0, 1) => Threat::Three,
            (0, 0) => Threat::Quiet,
        };
        let suspect = threat == Threat::OpenFour || threes >= 2 || count(Shape::Overline) > 0;
        Self { threat, suspect, value: value(shapes) }
    }

    /// Whether this is a four with next to nothing on its other lines.
    pub(crate) const fn is_bare_four(self) -> bool {
        matches!(self.threat, Threat::Four) && self.value < 2 * WORTH[Shape::Four as usize]
    }
}

/// Lines that cross are worth more than the same lines apart, so each pair adds its product.
fn value(shapes: [Shape; 4]) -> i16 {
    const PAIR_DIVISOR: i16 = 4;
    let [a, b, c, d] = shapes.map(|shape| WORTH[shape as usize]);
    a + b + c + d + (a * b + (a + b) * (c + d) + c * d) / PAIR_DIVISOR
}

/// The worth of each [`Shape`], in its order.
const WORTH: [i16; 11] = [0, 0, 0, 0, 1, 3, 4, 11, 12, 24, 40];
