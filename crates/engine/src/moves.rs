//! Which moves are worth trying.

use crate::{cell::Cell, position::Position, threat::Threat};

/// Few positions have more moves near the stones.
const USUAL_MOST: usize = 192;

/// Whether the other player's next move could be an open four.
pub(crate) fn is_threatened(position: &Position) -> bool {
    position.offers(Threat::OpenFour, position.turn().opponent())
}

/// The legal moves near the stones.
pub(crate) fn nearby(position: &Position) -> impl Iterator<Item = Cell> {
    position.surroundings().filter(|&cell| !position.is_foul(cell, position.turn()))
}

/// The legal moves that do not lose at once to an open four.
pub(crate) fn sensible(position: &Position) -> Vec<Cell> {
    let mut cells = Vec::with_capacity(USUAL_MOST);
    if is_threatened(position) {
        cells.extend(answers(position));
    } else {
        position.surroundings().for_each(|cell| cells.push(cell));
    }
    if position.has_fouls(position.turn()) {
        cells.retain(|&cell| !position.is_foul(cell, position.turn()));
    }
    cells
}

/// The moves that spoil every open four of the other player's, and the fours that put them off.
fn answers(position: &Position) -> impl Iterator<Item = Cell> {
    let turn = position.turn();
    let other = position.turn().opponent();
    let dangers: Vec<Cell> = position.legal_with(Threat::OpenFour, other).collect();
    let spoils = move |cell: Cell, danger: Cell| {
        let shares_four = |direction: usize| {
            [cell, danger].iter().all(|&it| position.crossing(it, other).makes_four(direction))
        };
        cell == danger || cell.line_to(danger).is_some_and(shares_four)
    };
    let blocks = position.reaching(Threat::Four, other).filter(move |&cell| {
        position.threat(cell, turn) < Threat::Four && dangers.iter().all(|&it| spoils(cell, it))
    });
    blocks.chain(position.reaching(Threat::Four, turn))
}

#[cfg(test)]
mod tests {
    use madang_omok::Rule;
    use proptest::prelude::*;

    use super::*;
    use crate::{forcing::Forced, position::tests::games};

    proptest! {
        #[test]
        fn no_defence_is_left_out(mut game in games()) {
            // A stone can also defend by making the other's point a foul, which is not looked for.
            while matches!(game.rule(), Rule::Freestyle | Rule::Standard) && game.undo().is_some() {
                let mut position = Position::of(&game);
                if !is_threatened(&position) || !matches!(Forced::of(&position, 0), Forced::Nothing) {
                    continue;
                }
                let listed = sensible(&position);
                for cell in game.legal_moves().map(Cell::of).filter(|it| !listed.contains(it)) {
                    position.play(cell);
                    prop_assert!(matches!(Forced::of(&position, 0), Forced::Result(it) if it.is_win()));
                    position.undo();
                }
            }
        }
    }
}
