//! A small network that judges positions and moves.
//!
//! Each cell has four windows, the nine cells around it along each line. A table gives every
//! window some channels for each player. A cell's activity is the sum over its windows, with what
//! is negative cut off, and the board's is the sum over its cells. One hidden layer turns that into
//! the odds of winning, and into the weights by which a cell's activity rates a move there.

pub(crate) mod inputs;
mod judge;
pub(crate) mod weights;
pub(crate) mod window;

use std::sync::{Arc, LazyLock};

pub(crate) use judge::Judge;
use wide::i16x16;

use self::weights::Weights;

/// The channels of both players, black's first, in fixed point.
type Row = [i16x16; 2];

/// What a [`Row`] counts as one.
const UNIT: f32 = 256.0;

/// Weights, with every window's channels worked out in advance.
pub(crate) struct Network {
    weights: Box<Weights>,
    rows: Box<[Row; window::SLOTS]>,
}

impl Network {
    pub(crate) fn trained() -> Arc<Self> {
        static TRAINED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Arc::new(Network::new(Weights::from_bytes(include_bytes!("weights.bin"))))
        });
        Arc::clone(&TRAINED)
    }

    pub(crate) fn new(weights: Box<Weights>) -> Self {
        let mut rows: Box<[Row; window::SLOTS]> = bytemuck::zeroed_box();
        for (slot, features) in window::all() {
            rows[slot] = features.map(|it| fixed(weights.channels(it), UNIT));
        }
        Self { weights, rows }
    }
}

#[expect(clippy::cast_possible_truncation, reason = "the cast saturates")]
fn fixed(channels: [f32; weights::CHANNELS], unit: f32) -> i16x16 {
    i16x16::from_array(channels.map(|channel| (channel * unit + 0.5_f32.copysign(channel)) as i16))
}
