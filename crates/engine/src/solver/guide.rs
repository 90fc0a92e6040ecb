//! The first guesses at the work behind each move. They decide how soon a proof is found, and
//! never whether it holds. The numbers were settled by `examples/proofs.rs`.

use super::{
    node::Move,
    numbers::{Effort, Numbers, UNIT},
};
use crate::{
    cell::{CELLS, Cell},
    network::Judge,
    position::Position,
};

/// A defender's idle four seldom changes the winning move, so one that has won of late is tried
/// early, as killer moves are in the alpha-beta search. The bonus is in natural logarithms.
const KILLER_BONUS: f32 = 3.0;
/// For how many further wins.
const KILLER_LIFE: u32 = 200;
/// A move that is rated further than this below the best counts as no worse.
const WIDEST_GAP: f32 = 12.0;
/// How steeply an attack's handicap rises with its gap.
const ATTACK_STEEPNESS: f32 = 0.7;
/// How much sooner an attack, and a defence, is expected to be refuted for its gap.
const ATTACK_FRAILTY: f32 = 0.5;
const DEFENCE_FRAILTY: f32 = 0.2;
/// The further positions that a proof is expected to take in an even game.
const DOUBT: f32 = 75.0;
const DOUBT_STEEPNESS: f32 = 0.8;
/// The share of that which is put on each defence.
const DEFENCE_SHARE: f32 = 0.2;

pub(super) struct Guide<'a> {
    judge: Judge<'a>,
    /// For each cell, the count of wins when it last won.
    last_wins: Vec<Option<u32>>,
    wins: u32,
}

impl<'a> Guide<'a> {
    pub fn new(judge: Judge<'a>) -> Self {
        Self { judge, last_wins: vec![None; CELLS], wins: 0 }
    }

    pub fn note_win(&mut self, cell: Cell) {
        self.wins += 1;
        self.last_wins[cell.index()] = Some(self.wins);
    }

    pub fn attacks(&mut self, position: &Position, cells: Vec<Cell>) -> Vec<Move> {
        if cells.len() < 2 {
            return cells.into_iter().map(forced).collect();
        }
        let doubt = doubt(self.judge.estimate(position).chance());
        let is_killer = |cell: Cell| {
            self.last_wins[cell.index()].is_some_and(|last| self.wins - last < KILLER_LIFE)
        };
        let mut ratings = self.judge.log_odds(position, &cells);
        for (rating, &cell) in ratings.iter_mut().zip(&cells) {
            *rating += f32::from(is_killer(cell)) * KILLER_BONUS;
        }
        let weigh = |(cell, gap): (Cell, f32)| Move {
            cell,
            numbers: Numbers {
                succeed: effort(1.0 + doubt),
                fail: effort((-gap * ATTACK_FRAILTY).exp()),
            },
            handicap: effort((gap * ATTACK_STEEPNESS).exp_m1()),
        };
        gaps(cells, ratings).map(weigh).collect()
    }

    pub fn defences(&mut self, position: &Position, cells: Vec<Cell>) -> Vec<Move> {
        if cells.len() < 2 {
            return cells.into_iter().map(forced).collect();
        }
        let toughness = 1.0 + doubt(1.0 - self.judge.estimate(position).chance()) * DEFENCE_SHARE;
        let weigh = |(cell, gap): (Cell, f32)| Move {
            cell,
            numbers: Numbers {
                succeed: UNIT,
                fail: effort(toughness * (-gap * DEFENCE_FRAILTY).exp()),
            },
            handicap: effort(gap),
        };
        let ratings = self.judge.log_odds(position, &cells);
        gaps(cells, ratings).map(weigh).collect()
    }
}

const fn forced(cell: Cell) -> Move {
    Move { cell, numbers: Numbers { succeed: UNIT, fail: UNIT }, handicap: 0 }
}

/// How far each move is rated below the best.
fn gaps(cells: Vec<Cell>, ratings: Vec<f32>) -> impl Iterator<Item = (Cell, f32)> {
    let best = ratings.iter().copied().fold(f32::MIN, f32::max);
    cells
        .into_iter()
        .zip(ratings)
        .map(move |(cell, rating)| (cell, (best - rating).min(WIDEST_GAP)))
}

/// The worse the attacker's chance, the longer a proof is expected to take.
fn doubt(chance: f32) -> f32 {
    let chance = chance.clamp(0.001, 0.999);
    DOUBT * ((1.0 - chance) / chance).powf(DOUBT_STEEPNESS)
}

/// Never 0, which would mean that the answer is known.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the cast saturates")]
#[expect(clippy::cast_precision_loss, reason = "the unit is small")]
fn effort(positions: f32) -> Effort {
    ((positions * UNIT as f32) as Effort).max(1)
}
