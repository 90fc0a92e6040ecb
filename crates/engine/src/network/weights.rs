//! The network's numbers, and the layers that are the same in play and in training.

use bytemuck::{Pod, Zeroable};
use madang_omok::Stone;

use super::{
    inputs::{self, FACTS, HINTS},
    window::{FEATURES, Features},
};
use crate::position::Position;

/// For each player.
pub(crate) const CHANNELS: usize = 16;
/// The length of both players' channels together, and of the hidden layer.
pub(crate) const WIDTH: usize = 2 * CHANNELS;
/// Brings a sum over the board near the size of the other inputs.
pub(crate) const POOLING: f32 = 1.0 / 16.0;
/// What the file, a list of little-endian `i16`, counts as one.
const FILE_UNIT: f32 = 1024.0;

pub(crate) type Vector = [f32; WIDTH];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Weights {
    pub(crate) features: [[f32; CHANNELS]; FEATURES],
    /// From the board's activity to the hidden layer.
    pub(crate) mixing: [Vector; WIDTH],
    pub(crate) facts: [Vector; FACTS],
    /// From the hidden layer to the odds of winning.
    pub(crate) value: Vector,
    /// From the hidden layer to the worth of each channel in a move.
    pub(crate) attention: [Vector; WIDTH],
    pub(crate) base_attention: Vector,
    pub(crate) hints: [f32; HINTS],
}

impl Weights {
    pub(crate) fn from_bytes(bytes: &[u8]) -> Box<Self> {
        let mut weights: Box<Self> = bytemuck::zeroed_box();
        for (weight, &pair) in weights.all_mut().iter_mut().zip(bytes.as_chunks().0) {
            *weight = f32::from(i16::from_le_bytes(pair)) / FILE_UNIT;
        }
        weights
    }

    #[expect(clippy::cast_possible_truncation, reason = "the cast saturates")]
    pub(crate) fn as_file(&self) -> Vec<u8> {
        let all: &[f32] = bytemuck::cast_slice(std::slice::from_ref(self));
        all.iter().flat_map(|weight| ((weight * FILE_UNIT).round() as i16).to_le_bytes()).collect()
    }

    pub(crate) fn all_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    pub(crate) fn channels(&self, features: Features) -> [f32; CHANNELS] {
        let mut sum = [0.0; CHANNELS];
        for it in features {
            add(&mut sum, &self.features[usize::from(it)], 1.0);
        }
        sum
    }

    /// `activity` is the board's, pooled, with the channels of the player to move first.
    pub(crate) fn hidden(&self, activity: &Vector, position: &Position) -> Vector {
        let mut sum = [0.0; WIDTH];
        inputs::facts(position).for_each(|fact| add(&mut sum, &self.facts[fact], 1.0));
        self.mixing.iter().zip(activity).for_each(|(row, &by)| add(&mut sum, row, by));
        rectified(sum)
    }

    pub(crate) fn attention(&self, hidden: &Vector) -> Vector {
        let mut sum = self.base_attention;
        self.attention.iter().zip(hidden).for_each(|(row, &by)| add(&mut sum, row, by));
        sum
    }
}

/// Turns black-first channels into mover-first ones, and back.
pub(crate) fn facing(turn: Stone, vector: Vector) -> Vector {
    let halves: [[f32; CHANNELS]; 2] = bytemuck::cast(vector);
    bytemuck::cast([halves[turn as usize], halves[turn.opponent() as usize]])
}

#[expect(clippy::inline_always, reason = "a sum then stays in registers through a whole layer")]
#[inline(always)]
pub(crate) fn add<const N: usize>(sum: &mut [f32; N], vector: &[f32; N], times: f32) {
    sum.iter_mut().zip(vector).for_each(|(sum, part)| *sum += part * times);
}

pub(crate) fn rectified(mut vector: Vector) -> Vector {
    for it in &mut vector {
        *it = if *it > 0.0 { *it } else { 0.0 };
    }
    vector
}

pub(crate) fn dot(left: &Vector, right: &Vector) -> f32 {
    let [left, right]: [[wide::f32x8; 4]; 2] = bytemuck::cast([*left, *right]);
    (left[0] * right[0] + left[1] * right[1] + left[2] * right[2] + left[3] * right[3]).reduce_add()
}
