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
const FACTS_OF_ONE: usize = COUNTED * COUNTS;
/// For the player to move and the other, each with and without fouls.
pub(crate) const FACTS: usize = 2 * 2 * FACTS_OF_ONE;

/// How many of each threat the player to move has, then the other.
#[inline]
pub(crate) fn facts(position: &Position) -> [usize; 2 * COUNTED] {
    let mut facts = [0; _];
    for (side, stone) in [position.turn(), position.turn().opponent()].into_iter().enumerate() {
        let first = (2 * side + usize::from(position.has_fouls(stone))) * FACTS_OF_ONE;
        let counts = position.tally(stone).counts();
        for kind in 0..COUNTED {
            let count = usize::from(counts[kind]).min(COUNTS - 1);
            facts[side * COUNTED + kind] = first + kind * COUNTS + count;
        }
    }
    facts
}

/// Distances are told apart up to one less than this.
const DISTANCES: usize = 6;
/// Whether the player to move is threatened, and whether each player has fouls.
const SITUATIONS: usize = 2 * 2 * 2;
const THREAT_HINTS: usize = SITUATIONS * Threat::COUNT * Threat::COUNT;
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
    let situation = usize::from(moves::is_threatened(position)) << 2
        | usize::from(position.has_fouls(turn)) << 1
        | usize::from(position.has_fouls(turn.opponent()));
    let recent = [0, 1].map(|back| position.moves().iter().rev().nth(back).copied());
    let recent = recent.map(Option::unwrap_or_default);
    move |cell| {
        let (own, other) = (position.threat(cell, turn), position.threat(cell, turn.opponent()));
        let offset = |back: usize| {
            let kind = 2 * back + usize::from(own > Threat::Quiet);
            let apart = cell.index().wrapping_sub(recent[back].index()) % OFFSETS.len();
            THREAT_HINTS + kind * DISTANCES * DISTANCES + usize::from(OFFSETS[apart])
        };
        let threats = (situation * Threat::COUNT + own as usize) * Threat::COUNT + other as usize;
        [threats, offset(0), offset(1)]
    }
}
