//! Runs of fours, as the move that ends a proof and as the threat that narrows a defence.

use crate::{
    budget::{Budget, Stopped},
    cell::Cell,
    forcing::{Breadth, Forced, Fours},
    position::Position,
    threat::Threat,
};

/// The attacker's fours, in order. The defender's blocks are forced, so they are left out.
pub(super) type Run = Vec<Cell>;

/// A winning run of at most this many fours for the player to move. It is quick, and may miss one.
pub(super) fn find_run(
    position: &mut Position,
    mut fours: u8,
    budget: &mut Budget,
) -> Result<Option<Run>, Stopped> {
    let turn = position.turn();
    let is_free = !position.tally(turn.opponent()).reaches(Threat::Five);
    let open_four = position.find(Threat::OpenFour, turn).filter(|_| is_free);
    if let Some(cell) = position.find(Threat::Five, turn).or(open_four) {
        return Ok(Some(vec![cell]));
    }
    let mut search = Fours { position, budget, breadth: Breadth::Wide };
    if is_free {
        let Some(win) = search.win(fours, 0)? else { return Ok(None) };
        let moves = win.moves_to_five().and_then(|moves| u8::try_from(moves).ok());
        fours = fours.min(moves.map_or(fours, |moves| moves - 1));
        // With fours to spare, the run would be padded with ones that do nothing.
        while fours > 1 && search.win(fours - 1, 0)?.is_some() {
            fours -= 1;
        }
    }
    for cell in position.reaching(Threat::Four, turn) {
        if fours > 0
            && !position.is_foul(cell, turn)
            && let Some(mut run) = after_four(position, cell, fours - 1, budget)?
        {
            run.insert(0, cell);
            return Ok(Some(run));
        }
    }
    Ok(None)
}

fn after_four(
    position: &mut Position,
    four: Cell,
    fours: u8,
    budget: &mut Budget,
) -> Result<Option<Run>, Stopped> {
    position.play(four);
    let rest = match Forced::of(position, 0) {
        Forced::Result(score) => Ok(score.is_loss().then(Run::new)),
        Forced::Block(block) => {
            position.play(block);
            let rest = find_run(position, fours, budget);
            position.undo();
            rest
        }
        Forced::Nothing => Ok(None),
    };
    position.undo();
    rest
}

/// Whether a run wins for the player to move, just as it is written. `watch` is shown the
/// position after each four and after each block.
///
/// It is played out under the full rules, so nothing that spoils it can be overlooked: a block
/// that makes a four, or a stone that turns one of its points into a foul.
pub(super) fn wins(
    position: &mut Position,
    run: &[Cell],
    watch: &mut impl FnMut(&Position),
) -> bool {
    let turn = position.turn();
    let Some((&four, rest)) = run.split_first() else { return false };
    if !position.is_vacant(four) || position.is_foul(four, turn) {
        return false;
    }
    position.play(four);
    watch(position);
    let has_won = match Forced::of(position, 0) {
        Forced::Result(score) => score.is_loss(),
        Forced::Block(block) => {
            position.play(block);
            watch(position);
            let has_won = wins(position, rest, watch);
            position.undo();
            has_won
        }
        Forced::Nothing => false,
    };
    position.undo();
    has_won
}
