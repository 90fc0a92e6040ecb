//! The generic opponent. It knows nothing of a game but the [`Game`] trait.

mod alpha_beta;
mod monte_carlo;

use fastrand::Rng;

use crate::{Fault, Side, game::Game};

/// The index of a good step.
pub fn choose(game: &impl Game, seed: u64, stop: &mut dyn FnMut() -> bool) -> Result<usize, Fault> {
    let dice = Rng::with_seed(seed);
    match game.lead() {
        _ if game.steps().len() < 2 => Ok(0),
        Some(_) => alpha_beta::choose(game, dice, stop),
        None => monte_carlo::choose(game, dice, stop),
    }
}

/// Whether the player to move should be glad of a draw.
pub fn is_behind(game: &impl Game) -> bool {
    lead_of(game, game.turn()) < -50
}

fn lead_of(game: &impl Game, side: Side) -> i32 {
    game.lead().unwrap_or(0) * if side == Side::First { 1 } else { -1 }
}
