//! The network's numbers, and the layers that are the same in play and in training.
//!
//! The layers are always inlined, so that they are compiled for the caller's instruction set.
#![expect(clippy::inline_always)]

use bytemuck::{Pod, Zeroable};
use madang_omok::Stone;

use super::{
    UNIT,
    inputs::{self, FACTS, HINTS},
    window::{FEATURES, Reading, View},
};
use crate::position::Position;

/// The width of the layer between a window and its channels.
pub(crate) const PATTERNS: usize = 64;
/// For each player.
pub(crate) const CHANNELS: usize = 32;
/// Both players' channels together.
pub(crate) const WIDTH: usize = 2 * CHANNELS;
/// The width of the layers after the board's activity.
pub(crate) const HIDDEN: usize = 32;
/// Brings a sum over the board near the size of the other inputs.
pub(crate) const POOLING: f32 = 1.0 / 32.0;
/// A hint can decide a move alone, so it needs a wider range than other weights have.
pub(crate) const HINT_SCALE: f32 = 4.0;
/// What the file, a list of signed bytes, counts as one.
const FILE_UNIT: f32 = 64.0;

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

    #[inline(always)]
    pub(crate) fn patterns(&self, reading: &Reading) -> Patterns {
        let mut sum = [0.0; PATTERNS];
        for &feature in reading {
            add(&mut sum, &self.features[usize::from(feature)], 1.0);
        }
        rectified(sum)
    }

    /// Both readings count alike, so a window and its mirror image have the same channels.
    #[inline(always)]
    pub(crate) fn channels(&self, view: &View) -> [i8; CHANNELS] {
        let mut channels = [0; CHANNELS];
        if let Some([forwards, backwards]) = view {
            let mut patterns = self.patterns(forwards);
            add(&mut patterns, &self.patterns(backwards), 1.0);
            let exact = layer([0.0; CHANNELS], &self.channels, &patterns);
            for (channel, exact) in channels.iter_mut().zip(exact) {
                *channel = byte(exact * UNIT);
            }
        }
        channels
    }

    /// `activity` is the board's, pooled, with the channels of the player to move first.
    #[inline(always)]
    pub(crate) fn hidden(&self, activity: &Activity, position: &Position) -> Hidden {
        let mut known = [0.0; HIDDEN];
        for fact in inputs::facts(position) {
            add(&mut known, &self.facts[fact], 1.0);
        }
        rectified(layer(known, &self.mixing, activity))
    }

    #[inline(always)]
    pub(crate) fn refined(&self, hidden: &Hidden) -> Hidden {
        rectified(layer(self.base_refining, &self.refining, hidden))
    }

    #[inline(always)]
    pub(crate) fn log_odds(&self, hidden: &Hidden) -> f32 {
        dot(&self.refined(hidden), &self.value)
    }

    #[inline(always)]
    pub(crate) fn attention(&self, hidden: &Hidden) -> Activity {
        layer(self.base_attention, &self.attention, hidden)
    }
}

/// Turns black-first channels into mover-first ones, and back.
#[inline(always)]
pub(crate) fn facing(turn: Stone, activity: Activity) -> Activity {
    let halves: [[f32; CHANNELS]; 2] = bytemuck::cast(activity);
    bytemuck::cast([halves[turn as usize], halves[turn.opponent() as usize]])
}

#[inline(always)]
fn layer<const IN: usize, const OUT: usize>(
    mut sum: [f32; OUT],
    weights: &[[f32; OUT]; IN],
    input: &[f32; IN],
) -> [f32; OUT] {
    // Four rows at a time, so that fewer additions have to wait for the one before.
    for ([a, b, c, d], by) in weights.as_chunks().0.iter().zip(input.as_chunks::<4>().0) {
        for at in 0..OUT {
            sum[at] += (a[at] * by[0] + b[at] * by[1]) + (c[at] * by[2] + d[at] * by[3]);
        }
    }
    sum
}

#[inline(always)]
pub(crate) fn add<const N: usize>(sum: &mut [f32; N], vector: &[f32; N], times: f32) {
    for at in 0..N {
        sum[at] += vector[at] * times;
    }
}

#[inline(always)]
pub(crate) fn rectified<const N: usize>(mut vector: [f32; N]) -> [f32; N] {
    for it in &mut vector {
        *it = if *it > 0.0 { *it } else { 0.0 };
    }
    vector
}

/// The order of the additions is fixed, so every instruction set gives the same result.
#[inline(always)]
pub(crate) fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        for at in 0..8 {
            lanes[at] += left[at] * right[at];
        }
    }
    let [a, b, c, d]: [f32; 4] = std::array::from_fn(|at| lanes[at] + lanes[at + 4]);
    (a + c) + (b + d)
}

#[expect(clippy::cast_possible_truncation, reason = "the cast saturates")]
#[inline(always)]
fn byte(number: f32) -> i8 {
    number.round_ties_even() as i8
}
