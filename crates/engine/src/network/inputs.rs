//! What the network is told besides the windows, because the position knows it exactly.

use crate::{
    cell::{CELLS, Cell, SIDE},
    moves,
    position::Position,
    threat::Threat,
};

/// Every threat but a five, which is never left to judgement.
const COUNTED: usize = Threat::COUNT - 2;
/// None, one, two, or more.
const COUNTS: usize = 4;
pub(crate) const FACTS: usize = 2 * COUNTED * COUNTS;

/// How many of each threat the player to move has, then the other.
pub(crate) fn facts(position: &Position) -> impl Iterator<Item = usize> + use<> {
    let counts =
        [position.turn(), position.turn().opponent()].map(|it| position.tally(it).counts());
    (0..2 * COUNTED).map(move |kind| {
        kind * COUNTS + usize::from(counts[kind / COUNTED][kind % COUNTED]).min(COUNTS - 1)
    })
}

/// Distances are told apart up to one less than this.
const DISTANCES: usize = 6;
const THREAT_HINTS: usize = 2 * Threat::COUNT * Threat::COUNT;
pub(crate) const HINTS: usize = THREAT_HINTS + 2 * 2 * DISTANCES * DISTANCES;

/// For each difference between two cells' indices, their lesser and greater distance as one number.
#[expect(clippy::cast_possible_truncation, reason = "it is below 36")]
static OFFSETS: [u8; 2 * CELLS] = {
    const fn distance(forwards: usize, period: usize) -> usize {
        let either_way = if 2 * forwards < period { forwards } else { period - forwards };
        if either_way < DISTANCES { either_way } else { DISTANCES - 1 }
    }
    let mut offsets = [0; _];
    let mut apart = 0;
    while apart < offsets.len() {
        let across = distance(apart % SIDE, SIDE);
        let down = distance((apart + SIDE / 2) / SIDE % (2 * SIDE), 2 * SIDE);
        let (lesser, greater) = if across < down { (across, down) } else { (down, across) };
        offsets[apart] = (lesser * DISTANCES + greater) as u8;
        apart += 1;
    }
    offsets
};

/// For any move: the threats that it makes and spoils, and where it lies from the last two moves.
pub(crate) fn hints(position: &Position) -> impl Fn(Cell) -> [usize; 3] {
    let turn = position.turn();
    let is_threatened = usize::from(moves::is_threatened(position));
    let recent = [0, 1].map(|back| position.moves().iter().rev().nth(back).copied());
    let recent = recent.map(Option::unwrap_or_default);
    move |cell| {
        let (own, other) = (position.threat(cell, turn), position.threat(cell, turn.opponent()));
        let offset = |back: usize| {
            let kind = 2 * back + usize::from(own > Threat::Quiet);
            let apart = cell.index().wrapping_sub(recent[back].index()) % OFFSETS.len();
            THREAT_HINTS + kind * DISTANCES * DISTANCES + usize::from(OFFSETS[apart])
        };
        let threats =
            (is_threatened * Threat::COUNT + own as usize) * Threat::COUNT + other as usize;
        [threats, offset(0), offset(1)]
    }
}
