//! The weights as whole numbers, for play. A vector instruction multiplies and adds several times
//! as many of those as of floats, and every processor gets the same result.
//!
//! A weight counts 64 as one, as in the file. Each layer shifts its sums down to the unit that the
//! next one wants.

use std::array;

use fearless_simd::{Level, dispatch, i8x32, i16x32, i32x16, prelude::*};
use fearless_simd_macros::simd;
use madang_omok::Stone;

use super::{
    Channels, Rating,
    inputs::{self, FACTS, HINTS},
    weights::{CHANNEL_BITS, CHANNELS, FILE_UNIT, HINT_SCALE, POOLING_BITS, WEIGHT_BITS, Weights},
    window::{FEATURES, Reading, SLOTS, View},
};
use crate::position::Position;

/// How many numbers one vector holds. Every layer's width is a multiple of it.
pub(crate) const LANES: usize = CHANNELS;

// What each number counts as one, as a power of two.
const ACTIVITY_BITS: u32 = CHANNEL_BITS + POOLING_BITS;
const HIDDEN_BITS: u32 = 8;
const RATING_BITS: u32 = 7;

/// What a [`Rating`] counts as one.
pub(crate) const RATING_UNIT: Rating = 1 << RATING_BITS;
/// From the product of a cell's activity and the attention, to a rating.
pub(super) const TO_RATING: u32 = CHANNEL_BITS + HIDDEN_BITS - RATING_BITS;

/// One vector's worth of numbers, in one cache line.
#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [i16; LANES]);

/// As many sums of products, which need more room.
type Wide<S> = [i32x16<S>; 2];

impl Row {
    /// It runs seldom, and a copy for each caller would make the page's worker much larger.
    #[expect(clippy::cast_possible_truncation, reason = "a file holds whole numbers")]
    #[inline(never)]
    fn of(weight: &dyn Fn(usize) -> f32) -> Self {
        Self(array::from_fn(|at| (weight(at) * FILE_UNIT) as i16))
    }

    #[simd]
    pub(super) fn load<S: Simd>(&self, simd: S) -> i16x32<S> {
        i16x32::load_array_ref(simd, &self.0)
    }
}

/// A square piece of a layer. For each pair of inputs it has every output's two weights side by
/// side, since one instruction multiplies such pairs and adds them.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Block([[Row; 2]; LANES / 2]);

impl Block {
    fn fill(&mut self, weight: &dyn Fn(usize, usize) -> f32) {
        for (number, row) in self.0.as_flattened_mut().iter_mut().enumerate() {
            let (first_input, first_output) = (number / 2 * 2, number % 2 * (LANES / 2));
            *row = Row::of(&|at| weight(first_input + at % 2, first_output + at / 2));
        }
    }

    #[simd]
    fn add_to<S: Simd>(&self, simd: S, mut sums: Wide<S>, input: i16x32<S>) -> Wide<S> {
        let pairs = input.bitcast::<i32x16<S>>().to_array();
        for ([low, high], pair) in self.0.iter().zip(pairs) {
            let pair: i16x32<S> = i32x16::splat(simd, pair).bitcast();
            sums[0] += low.load(simd).pairwise_dot_product(pair);
            sums[1] += high.load(simd).pairwise_dot_product(pair);
        }
        sums
    }
}

/// The fields are those of [`Weights`]. Of two halves, the first is the mover's.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(crate) struct FixedWeights {
    features: [[Row; 2]; FEATURES],
    channels: [Block; 2],
    mixing: [Block; 2],
    facts: [Row; FACTS],
    refining: Block,
    base_refining: Row,
    value: Row,
    attention: [Block; 2],
    base_attention: [Row; 2],
    pub(super) hints: [Rating; HINTS],
}

impl FixedWeights {
    #[expect(clippy::cast_possible_truncation, reason = "a hint is at most 8")]
    pub(crate) fn new(exact: &Weights) -> Box<Self> {
        let mut fixed: Box<Self> = bytemuck::zeroed_box();
        for (half, first) in [0, LANES].into_iter().enumerate() {
            for (rows, exact) in fixed.features.iter_mut().zip(&exact.features) {
                rows[half] = Row::of(&|at| exact[first + at]);
            }
            fixed.channels[half].fill(&|from, to| exact.channels[first + from][to]);
            fixed.mixing[half].fill(&|from, to| exact.mixing[first + from][to]);
            fixed.attention[half].fill(&|from, to| exact.attention[from][first + to]);
            fixed.base_attention[half] = Row::of(&|at| exact.base_attention[first + at]);
        }
        for (row, exact) in fixed.facts.iter_mut().zip(&exact.facts) {
            *row = Row::of(&|at| exact[at]);
        }
        fixed.refining.fill(&|from, to| exact.refining[from][to]);
        fixed.base_refining = Row::of(&|at| exact.base_refining[at]);
        fixed.value = Row::of(&|at| exact.value[at]);
        for (hint, exact) in fixed.hints.iter_mut().zip(&exact.hints) {
            *hint = (exact * HINT_SCALE * f32::from(RATING_UNIT)) as Rating;
        }
        fixed
    }

    /// The channels of each of these views.
    pub(crate) fn channels_of(&self, views: &[View]) -> Box<[Channels; SLOTS]> {
        let level = Level::new();
        let mut all: Box<[Channels; SLOTS]> = bytemuck::zeroed_box();
        for (channels, view) in all.iter_mut().zip(views) {
            if let Some(readings) = view {
                channels.0 = dispatch!(level, simd => self.channels(simd, readings));
            }
        }
        all
    }

    /// Both readings count alike, so a window and its mirror image have the same channels.
    #[simd]
    fn channels<S: Simd>(&self, simd: S, readings: &[Reading; 2]) -> [i8; CHANNELS] {
        let mut sums = [i32x16::splat(simd, 0); 2];
        for (half, block) in self.channels.iter().enumerate() {
            let mut patterns = i16x32::splat(simd, 0);
            for reading in readings {
                let mut sum = i16x32::splat(simd, 0);
                for &feature in reading {
                    sum += self.features[usize::from(feature)][half].load(simd);
                }
                patterns += sum.max(0);
            }
            sums = block.add_to(simd, sums, patterns);
        }
        let (low, high) = narrowed(simd, sums, 2 * WEIGHT_BITS - CHANNEL_BITS).split();
        i8x32::to_array(low.saturating_narrow(high))
    }

    /// `activity` is the board's, for black and for white.
    #[simd]
    pub(super) fn hidden<S: Simd>(
        &self,
        simd: S,
        activity: [i16x32<S>; 2],
        position: &Position,
    ) -> i16x32<S> {
        let mut known = i16x32::splat(simd, 0);
        for fact in inputs::facts(position) {
            known += self.facts[fact].load(simd);
        }
        let mut sums = widened(simd, known, ACTIVITY_BITS);
        for (stone, activity) in Stone::BOTH.into_iter().zip(activity) {
            sums = self.mixing[usize::from(stone != position.turn())].add_to(simd, sums, activity);
        }
        narrowed(simd, sums, ACTIVITY_BITS + WEIGHT_BITS - HIDDEN_BITS).max(0)
    }

    #[expect(clippy::cast_precision_loss, reason = "the last digits do not matter")]
    #[simd]
    pub(super) fn log_odds<S: Simd>(&self, simd: S, hidden: i16x32<S>) -> f32 {
        let refined = layer(simd, &self.base_refining, &self.refining, hidden).max(0);
        let sum = refined.pairwise_dot_product(self.value.load(simd)).reduce_sum();
        sum as f32 / (1 << (HIDDEN_BITS + WEIGHT_BITS)) as f32
    }

    /// The worth to the player to move of black's channels in a cell, and of white's.
    #[simd]
    pub(super) fn attention<S: Simd>(
        &self,
        simd: S,
        hidden: i16x32<S>,
        turn: Stone,
    ) -> [i16x32<S>; 2] {
        let mut attention = [hidden; 2];
        for (stone, attention) in Stone::BOTH.into_iter().zip(&mut attention) {
            let half = usize::from(stone != turn);
            *attention = layer(simd, &self.base_attention[half], &self.attention[half], hidden);
        }
        attention
    }
}

#[simd]
fn layer<S: Simd>(simd: S, base: &Row, block: &Block, hidden: i16x32<S>) -> i16x32<S> {
    let sums = block.add_to(simd, widened(simd, base.load(simd), HIDDEN_BITS), hidden);
    narrowed(simd, sums, WEIGHT_BITS)
}

#[simd]
fn widened<S: Simd>(_: S, numbers: i16x32<S>, bits: u32) -> Wide<S> {
    let (low, high) = numbers.widen();
    [low << bits, high << bits]
}

/// Rounded to the nearest.
#[simd]
fn narrowed<S: Simd>(_: S, [low, high]: Wide<S>, bits: u32) -> i16x32<S> {
    let half = 1 << (bits - 1);
    ((low + half) >> bits).saturating_narrow((high + half) >> bits)
}
