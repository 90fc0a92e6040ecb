//! Positions written out for a teacher, and its answers read back. `teacher.py` is the other end.
//!
//! Numbers are little-endian, and a point is its place in the order of [`Size::points`].
//!
//! [`Size::points`]: madang_omok::Size::points

use std::io::{self, Read};

use madang_omok::Point;

use super::exercise::{DRAWS, Exercise, Target};
use crate::{
    cell::{CELLS, Cell},
    moves,
    position::Position,
    threat::Threat,
};

/// Each threat, and a foul.
const OFFERS: u8 = Threat::Five as u8 + 2;
const OWN_STONE: u8 = 2 * OFFERS * OFFERS;

impl Exercise {
    /// A record for each position: a byte for the rule and the player to move, the search's chance
    /// (`f32`, or NaN) and best move (`i16`, or -1), and a byte for each point.
    pub fn questions(&self) -> Vec<u8> {
        let cells: Vec<Cell> = self.size.points().map(Cell::of).collect();
        let mut bytes = Vec::new();
        let write = |position: &Position, target: &Target| {
            let best = target.best.and_then(|[best, ..]| cells.iter().position(|&it| it == best));
            bytes.push(2 * self.rule as u8 + position.turn() as u8);
            bytes.extend(target.chance.unwrap_or(f32::NAN).to_le_bytes());
            bytes.extend(best.and_then(|at| i16::try_from(at).ok()).unwrap_or(-1).to_le_bytes());
            let codes = codes(position);
            bytes.extend(cells.iter().map(|cell| codes[cell.index()]));
        };
        self.replay(|| true, write);
        bytes
    }

    /// Takes a record for each position: the chance (`f32`), and 16 draws of the best move (`u16`).
    pub fn take_answers(&mut self, answers: &mut impl Read) -> io::Result<()> {
        let points: Vec<Point> = self.size.points().collect();
        for (_, target) in &mut self.targets {
            let (mut chance, mut draws) = ([0; 4], [[0; 2]; DRAWS]);
            answers.read_exact(&mut chance)?;
            answers.read_exact(draws.as_flattened_mut())?;
            let mut best = [Cell::default(); DRAWS];
            for (cell, draw) in best.iter_mut().zip(draws) {
                let point = points.get(usize::from(u16::from_le_bytes(draw)));
                *cell = Cell::of(*point.ok_or(io::ErrorKind::InvalidData)?);
            }
            *target = Target { chance: Some(f32::from_le_bytes(chance)), best: Some(best) };
        }
        Ok(())
    }
}

/// A vacant point's code has three digits: whether it is a sensible move, and what it offers the
/// player to move and the other. The two codes after those are for their stones.
fn codes(position: &Position) -> [u8; CELLS] {
    let turn = position.turn();
    let mut codes = [0; _];
    for cell in position.size().points().map(Cell::of) {
        let [own, other] = [turn, turn.opponent()].map(|stone| {
            let is_foul = position.is_vacant(cell) && position.is_foul(cell, stone);
            if is_foul { OFFERS - 1 } else { position.threat(cell, stone) as u8 }
        });
        codes[cell.index()] = own * OFFERS + other;
    }
    for cell in moves::sensible(position) {
        codes[cell.index()] += OFFERS * OFFERS;
    }
    for (number, cell) in position.moves().iter().enumerate() {
        codes[cell.index()] = OWN_STONE + u8::from(position.mover(number) != turn);
    }
    codes
}

#[cfg(test)]
mod tests {
    use madang_omok::Size;

    use super::*;
    use crate::Trainer;

    #[test]
    fn answers_come_back_to_the_positions_that_were_asked_about() {
        let mut exercise = Exercise::from(&Trainer::untaught(1).play(100, 1));
        let searched = exercise.clone();
        let mut answers = Vec::new();
        for record in exercise.questions().chunks(7 + Size::STANDARD.points().count()) {
            answers.extend(&record[1..5]);
            answers.extend([if record[6] == 0xff { 0 } else { record[5] }, 0].repeat(DRAWS));
        }
        exercise.take_answers(&mut answers.as_slice()).unwrap();
        assert!(exercise.targets.len() > 3);
        for ((_, before), (_, after)) in searched.targets.iter().zip(&exercise.targets) {
            assert_eq!(before.chance, after.chance);
            assert!(before.best.is_none() || before.best == after.best);
        }
        assert!(exercise.take_answers(&mut &answers[1..]).is_err());
    }
}
