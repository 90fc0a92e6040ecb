use std::fmt;

use crate::{Game, Point, Size, Stone, Symmetry};

/// One of the 26 ways to play the first three stones in renju.
///
/// It displays as its number in the Renju International Federation's list: D1 to D13 for the
/// direct openings, and I1 to I13 for the indirect ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening(usize);

/// The name of each, and its third stone as columns to the right and rows up from the centre.
const OPENINGS: [(&str, (i8, i8)); 26] = [
    ("Kansei", (0, 2)),
    ("Keigetsu", (1, 2)),
    ("Sosei", (2, 2)),
    ("Kagetsu", (1, 1)),
    ("Zangetsu", (2, 1)),
    ("Ugetsu", (1, 0)),
    ("Kinsei", (2, 0)),
    ("Shogetsu", (0, -1)),
    ("Kyugetsu", (1, -1)),
    ("Shingetsu", (2, -1)),
    ("Zuisei", (0, -2)),
    ("Sangetsu", (1, -2)),
    ("Yusei", (2, -2)),
    ("Chosei", (2, 2)),
    ("Kyogetsu", (2, 1)),
    ("Kosei", (2, 0)),
    ("Suigetsu", (2, -1)),
    ("Ryusei", (2, -2)),
    ("Ungetsu", (1, 0)),
    ("Hogetsu", (1, -1)),
    ("Rangetsu", (1, -2)),
    ("Gingetsu", (0, -1)),
    ("Myojo", (0, -2)),
    ("Shagetsu", (-1, -1)),
    ("Meigetsu", (-1, -2)),
    ("Suisei", (-2, -2)),
];
const OF_EACH_KIND: usize = OPENINGS.len() / 2;

impl Opening {
    /// All of them, the direct ones first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..OPENINGS.len()).map(Self)
    }

    /// The one that a game began with, however it is turned or mirrored.
    pub fn of(game: &Game) -> Option<Self> {
        let size = game.size();
        let [first, second, third] = *game.moves().first_chunk()?;
        if game.mover(0) != Stone::Black || game.setup().next().is_some() {
            return None;
        }
        // An even board has four middle points, and a symmetry may take one to another.
        let seen = |symmetry: Symmetry| [first, second, third].map(|it| symmetry.apply(size, it));
        Self::all().find(|opening| {
            Symmetry::all().any(|it| opening.moves(it.size_after(size)) == seen(it))
        })
    }

    /// Its place in [`Self::all`].
    pub const fn index(self) -> usize {
        self.0
    }

    /// Its Japanese name, in Latin letters.
    pub const fn name(self) -> &'static str {
        OPENINGS[self.0].0
    }

    /// Whether white's stone is beside the centre, and not diagonal to it.
    pub const fn is_direct(self) -> bool {
        self.0 < OF_EACH_KIND
    }

    /// Its three stones, as the books draw them.
    pub fn moves(self, size: Size) -> [Point; 3] {
        let centre = size.centre();
        let second = if self.is_direct() { (0, 1) } else { (1, 1) };
        let point = |(right, up): (i8, i8)| centre.offset(right, up).unwrap_or(centre);
        [centre, point(second), point(OPENINGS[self.0].1)]
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let kind = if self.is_direct() { 'D' } else { 'I' };
        write!(formatter, "{kind}{}", self.0 % OF_EACH_KIND + 1)
    }
}
