//! A small network that judges positions and moves. Each rule has its own weights.
//!
//! Each cell has four windows, the nine cells around it along each line. Two layers turn a window
//! into some channels for each player, and there are few enough windows to work them all out in
//! advance. A cell's activity is the sum over its windows, with what is negative cut off, and the
//! board's is the sum over its cells. A move changes only the 36 windows that hold it, which is what
//! makes the network efficiently updatable (an NNUE).
//!
//! Two more layers turn the board's activity into the odds of winning (the value), and into the
//! weights by which a cell's activity rates a move there (the policy).

mod fixed;
pub(crate) mod inputs;
mod judge;
pub(crate) mod trained;
pub(crate) mod weights;
pub(crate) mod window;

use fearless_simd::{i8x32, i16x32, prelude::*};
use fearless_simd_macros::simd;
use madang_omok::Rule;

pub use self::trained::{BadWeights, supply_weights};
pub(crate) use self::{
    fixed::{FixedWeights, LANES, RATING_UNIT},
    judge::Judge,
};
use self::{
    weights::{CHANNELS, Weights},
    window::{SLOTS, Windows},
};

/// How likely a move is to be best. One that is higher by [`RATING_UNIT`] is e times as likely.
pub(crate) type Rating = i16;

/// What one player sees in a window, as bytes.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(32))]
pub(crate) struct Channels(pub(crate) [i8; CHANNELS]);

impl Channels {
    #[simd]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> i16x32<S> {
        let (low, high) = i8x32::load_array_ref(simd, &self.0).widen();
        low.combine(high)
    }
}

/// Weights, with every window's channels worked out in advance for one rule.
///
/// A search waits more for memory than for arithmetic, so windows that look alike share channels.
pub(crate) struct Network {
    weights: Box<FixedWeights>,
    /// For each slot, where black's channels are, and white's.
    by_slot: Box<[[u16; 2]; SLOTS]>,
    channels: Box<[Channels; SLOTS]>,
}

impl Network {
    pub(crate) fn new(weights: &Weights, rule: Rule) -> Self {
        let Windows { views, by_slot } = Windows::of(rule);
        let weights = FixedWeights::new(weights);
        let channels = weights.channels_of(&views);
        Self { weights, by_slot, channels }
    }
}
