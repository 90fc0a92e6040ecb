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

pub(crate) mod inputs;
mod judge;
pub(crate) mod trained;
pub(crate) mod weights;
pub(crate) mod window;

use fearless_simd::{Level, dispatch};
use madang_omok::Rule;

pub(crate) use self::judge::Judge;
pub use self::trained::{BadWeights, supply_weights};
use self::{
    weights::{CHANNELS, Weights},
    window::{SLOTS, Windows},
};

/// What [`Channels`] count as one.
pub(crate) const UNIT: f32 = 32.0;

/// What one player sees in a window, as bytes.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(32))]
struct Channels([i8; CHANNELS]);

/// Weights, with every window's channels worked out in advance for one rule.
///
/// A search waits more for memory than for arithmetic, so windows that look alike share channels.
pub(crate) struct Network {
    weights: Box<Weights>,
    /// For each slot, where black's channels are, and white's.
    by_slot: Box<[[u16; 2]; SLOTS]>,
    channels: Box<[Channels; SLOTS]>,
}

impl Network {
    pub(crate) fn new(weights: Box<Weights>, rule: Rule) -> Self {
        let Windows { views, by_slot } = Windows::of(rule);
        let mut channels: Box<[Channels; SLOTS]> = bytemuck::zeroed_box();
        for (channels, view) in channels.iter_mut().zip(&views) {
            *channels = Channels(dispatch!(Level::new(), _ => weights.channels(view)));
        }
        Self { weights, by_slot, channels }
    }
}
