//! The network's numbers, as a file holds them and as training adjusts them.

use bytemuck::{Pod, Zeroable};

use super::{
    inputs::{FACTS, HINTS},
    window::FEATURES,
};

/// The width of the layer between a window and its channels.
pub(crate) const PATTERNS: usize = 64;
/// For each player.
pub(crate) const CHANNELS: usize = 32;
/// Both players' channels together.
pub(crate) const WIDTH: usize = 2 * CHANNELS;
/// The width of the layers after the board's activity.
pub(crate) const HIDDEN: usize = 32;
/// A hint can decide a move alone, so it needs a wider range than other weights have.
pub(crate) const HINT_SCALE: f32 = 4.0;

// These scales are powers of two, so that play can shift where training multiplies.
pub(super) const WEIGHT_BITS: u32 = 6;
pub(super) const CHANNEL_BITS: u32 = 5;
pub(super) const POOLING_BITS: u32 = 5;
/// What the file, a list of signed bytes, counts as one.
pub(super) const FILE_UNIT: f32 = (1_u8 << WEIGHT_BITS) as f32;
/// What a window's channels, which are bytes too, count as one.
pub(crate) const CHANNEL_UNIT: f32 = (1_u8 << CHANNEL_BITS) as f32;
/// Brings a sum over the board near the size of the other inputs.
pub(crate) const POOLING: f32 = 1.0 / (1_u8 << POOLING_BITS) as f32;

pub(crate) type Patterns = [f32; PATTERNS];
pub(crate) type Activity = [f32; WIDTH];
pub(crate) type Hidden = [f32; HIDDEN];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Weights {
    /// From what a player sees in a window to its patterns.
    pub(crate) features: [Patterns; FEATURES],
    /// From those to its channels.
    pub(crate) channels: [[f32; CHANNELS]; PATTERNS],
    /// From the board's activity, and the counts of threats, to the hidden layer.
    pub(crate) mixing: [Hidden; WIDTH],
    pub(crate) facts: [Hidden; FACTS],
    /// From the hidden layer, through one more, to the odds of winning.
    pub(crate) refining: [Hidden; HIDDEN],
    pub(crate) base_refining: Hidden,
    pub(crate) value: Hidden,
    /// From the hidden layer to the worth of each channel in a move.
    pub(crate) attention: [Activity; HIDDEN],
    pub(crate) base_attention: Activity,
    /// Padded to whole cache lines.
    pub(crate) hints: [f32; HINTS.next_multiple_of(16)],
}

impl Weights {
    pub(crate) const COUNT: usize = size_of::<Self>() / size_of::<f32>();
    /// No weight in a file is further from nothing.
    pub(crate) const LARGEST: f32 = 127.0 / FILE_UNIT;

    pub(crate) fn from_bytes(bytes: &[u8]) -> Box<Self> {
        let mut weights: Box<Self> = bytemuck::zeroed_box();
        for (weight, byte) in weights.all_mut().iter_mut().zip(bytes) {
            *weight = f32::from(byte.cast_signed()) / FILE_UNIT;
        }
        weights
    }

    pub(crate) fn as_file(&self) -> Vec<u8> {
        self.all().iter().map(|weight| byte(weight * FILE_UNIT).cast_unsigned()).collect()
    }

    pub(crate) fn all(&self) -> &[f32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    pub(crate) fn all_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

#[expect(clippy::cast_possible_truncation, reason = "the cast saturates")]
fn byte(number: f32) -> i8 {
    number.round_ties_even() as i8
}
