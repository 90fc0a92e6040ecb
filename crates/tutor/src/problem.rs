//! A position with something to find in it.

use madang_engine::{Attack, Engine, Level};
use madang_omok::{Game, Point, Size, Stone, Symmetry};
use serde::{Deserialize, Serialize};

use crate::{
    Ruling, judge,
    prove::{self, THOROUGH},
    ruling,
};

/// What the player to move has to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// Win by continuous fours.
    Vcf,
    /// Win by continuous threats.
    Vct,
    /// Leave the other side no win of either kind.
    Defend,
}

impl Goal {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Vcf, Self::Vct, Self::Defend];

    /// Its name in files and links.
    pub const fn name(self) -> &'static str {
        ["vcf", "vct", "defend"][self as usize]
    }

    /// The goal of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|goal| goal.name() == name)
    }

    pub(crate) const fn attack(self) -> Option<Attack> {
        match self {
            Self::Vcf => Some(Attack::Fours),
            Self::Vct => Some(Attack::Threats),
            Self::Defend => None,
        }
    }
}

/// Names the stones of a problem, however they are turned and in whatever order they came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ProblemId(u64);

impl ProblemId {
    /// The id of a position.
    pub fn of(game: &Game) -> Self {
        Self::of_stones(game.size(), &game.board().stones().collect::<Vec<_>>())
    }

    /// Ids are stored, so this must never change. It keeps to the 53 bits that JSON holds exactly.
    pub(crate) fn of_stones(size: Size, stones: &[(Point, Stone)]) -> Self {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let code = |point: Point, stone: Stone| {
            let number =
                u64::from_le_bytes([point.column(), point.row(), stone as u8, 1, 0, 0, 0, 0]);
            (0..3).fold(number, |mixed, _| (mixed ^ mixed >> 29).wrapping_mul(GOLDEN))
        };
        let seen = |symmetry: Symmetry| {
            stones
                .iter()
                .fold(0, |all, &(point, stone)| all ^ code(symmetry.apply(size, point), stone))
        };
        let symmetries = Symmetry::all().filter(|it| it.size_after(size) == size);
        Self(symmetries.map(seen).min().unwrap_or_default() >> 11)
    }
}

/// A position whose goal is proved to be in reach.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Problem {
    /// The position.
    pub game: Game,
    /// What to do in it.
    pub goal: Goal,
    /// A solution: the quickest win against the longest resistance, or the one defending move.
    pub line: Vec<Point>,
    /// A guess at its difficulty, on the scale of players' ratings.
    pub rating: u16,
}

impl Problem {
    /// Solves a position. Nothing if the goal cannot be proved to be in reach.
    pub fn pose(game: Game, goal: Goal) -> Option<Self> {
        let (first, length) = if let Some(attack) = goal.attack() {
            let proof = prove::shortest_win(&game, attack, THOROUGH)?;
            (*proof.line().first()?, proof.line().len())
        } else {
            let (_, threat) = prove::plainest_win(&game.passed(), THOROUGH)?;
            (ruling::defence(&game)?, threat.line().len())
        };
        let rating = rating(&game, goal, first, length.div_ceil(2));
        let mut line = vec![first];
        loop {
            let (&point, before) = line.split_last()?;
            match judge(&game.with(before).ok()?, goal, point) {
                Ruling::Solved => return Some(Self { game, goal, line, rating }),
                Ruling::Continues { reply, hint } => line.extend([reply, hint?]),
                _ => return None,
            }
        }
    }

    /// Names it.
    pub fn id(&self) -> ProblemId {
        ProblemId::of(&self.game)
    }

    /// How many moves the solver makes in its line.
    pub const fn length(&self) -> usize {
        self.line.len().div_ceil(2)
    }
}

/// It rises with the moves that have to be read, and is higher if the first is not the one that
/// a weak engine would play. Nobody's results have gone into it.
fn rating(game: &Game, goal: Goal, first: Point, moves: usize) -> u16 {
    let moves = u16::try_from(moves.min(12)).unwrap_or_default();
    let by_length = match goal {
        Goal::Vcf => 450 + 130 * moves,
        Goal::Vct => 600 + 150 * moves,
        Goal::Defend if moves == 1 => 600,
        Goal::Defend => 900 + 130 * moves,
    };
    let glance = Engine::new(1 << 12).play(game, Level::Easy, 0, &mut || false);
    by_length + if glance == Some(first) || moves == 1 { 0 } else { 150 }
}
