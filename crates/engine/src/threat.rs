//! What a stone would make along all four lines together.

use std::sync::LazyLock;

use crate::shape::Shape;

/// How hard a move forces the other player, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, bytemuck::NoUninit)]
#[repr(u8)]
pub(crate) enum Threat {
    #[default]
    Quiet,
    Three,
    /// An open three, with the start of another threat on a second line.
    ThreePlus,
    DoubleThree,
    Four,
    /// A four, with the start of another threat on a second line.
    FourPlus,
    FourThree,
    /// An open four or two fours: more ways to five than can be blocked.
    OpenFour,
    Five,
}

impl Threat {
    pub(crate) const COUNT: usize = Self::Five as usize + 1;
}

/// How many cells offer each threat to one player, in a byte for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally(u64);

impl Tally {
    const fn unit(threat: Threat) -> u64 {
        const UNITS: [u64; Threat::COUNT] =
            [0, 1, 1 << 8, 1 << 16, 1 << 24, 1 << 32, 1 << 40, 1 << 48, 1 << 56];
        UNITS[threat as usize]
    }

    pub(crate) const fn replace(&mut self, old: Threat, new: Threat) {
        self.0 = self.0.wrapping_add(Self::unit(new)).wrapping_sub(Self::unit(old));
    }

    /// The counts from [`Threat::Three`] up.
    pub(crate) const fn counts(self) -> [u8; 8] {
        self.0.to_le_bytes()
    }

    pub(crate) const fn count(self, threat: Threat) -> u8 {
        self.counts()[(threat as usize + 7) % 8]
    }

    pub(crate) const fn reaches(self, threat: Threat) -> bool {
        self.0 >= Self::unit(threat)
    }
}

/// One player's four shapes at a cell, in a hexadecimal digit for each direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Crossing(u16);

/// The threat of every crossing.
pub(crate) struct ThreatTable([Threat; 1 << 16]);

impl ThreatTable {
    pub(crate) fn table() -> &'static Self {
        static TABLE: LazyLock<ThreatTable> = LazyLock::new(|| {
            let mut table = ThreatTable([Threat::Quiet; _]);
            (0..=u16::MAX).for_each(|code| table.0[usize::from(code)] = Crossing(code).threat());
            table
        });
        &TABLE
    }

    pub(crate) const fn of(&self, crossing: Crossing) -> Threat {
        self.0[crossing.0 as usize]
    }
}

impl Crossing {
    pub(crate) const fn with(self, direction: usize, shape: Shape) -> Self {
        Self(self.0 & !(0xf << (4 * direction)) | (shape as u16) << (4 * direction))
    }

    const fn along(self, direction: usize) -> u16 {
        self.0 >> (4 * direction) & 0xf
    }

    fn count(self, shape: Shape) -> usize {
        (0..4).filter(|&direction| self.is(direction, shape)).count()
    }

    pub(crate) const fn is(self, direction: usize, shape: Shape) -> bool {
        self.along(direction) == shape as u16
    }

    pub(crate) fn has(self, shape: Shape) -> bool {
        self.count(shape) > 0
    }

    pub(crate) const fn makes_four(self, direction: usize) -> bool {
        self.along(direction) >= Shape::Four as u16
    }

    /// Whether a line would have three stones of a possible five, open or not.
    pub(crate) fn makes_three(self) -> bool {
        (0..4).any(|direction| self.along(direction) >= Shape::Three as u16)
    }

    /// Whether the shapes could be a foul. The rules have the last word.
    pub(crate) fn is_suspect(self) -> bool {
        /// How many of the two lines of a foul each shape can be.
        const LINES: [u8; 16] = {
            let mut lines = [0; _];
            (lines[Shape::OpenThree as usize], lines[Shape::Four as usize]) = (1, 1);
            (lines[Shape::OpenFour as usize], lines[Shape::Overline as usize]) = (2, 2);
            lines
        };
        (0..4).map(|direction| LINES[usize::from(self.along(direction))]).sum::<u8>() >= 2
    }

    /// A crude measure, in which one long line outweighs several short ones.
    pub(crate) fn size(self) -> u32 {
        (0..4).map(|direction| 1 << self.along(direction)).sum()
    }

    fn threat(self) -> Threat {
        let fours = self.count(Shape::Four) + 2 * self.count(Shape::OpenFour);
        let has_more = self.has(Shape::Three) || self.has(Shape::OpenTwo);
        match (fours, self.count(Shape::OpenThree)) {
            _ if self.has(Shape::Five) => Threat::Five,
            (2.., _) => Threat::OpenFour,
            (1, 1..) => Threat::FourThree,
            (1, 0) if has_more => Threat::FourPlus,
            (1, 0) => Threat::Four,
            (0, 2..) => Threat::DoubleThree,
            (0, 1) if has_more => Threat::ThreePlus,
            (0, 1) => Threat::Three,
            (0, 0) => Threat::Quiet,
        }
    }
}
