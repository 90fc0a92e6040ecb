//! The network's layers in floating point, which keeps the small steps that training takes.
//!
//! Every length is a whole number of vectors, and the order of the additions is fixed, so every
//! instruction set gives the same result.

use fearless_simd::{f32x16, prelude::*};
use fearless_simd_macros::simd;
use madang_omok::Stone;

use crate::network::weights::{Activity, CHANNELS};

const LANES: usize = 16;

/// Turns black-first channels into mover-first ones, and back.
pub(super) fn facing(turn: Stone, activity: &Activity) -> Activity {
    let halves: &[[f32; CHANNELS]; 2] = bytemuck::cast_ref(activity);
    bytemuck::cast([halves[turn as usize], halves[turn.opponent() as usize]])
}

#[simd]
pub(super) fn layer<S: Simd, const IN: usize, const OUT: usize>(
    simd: S,
    mut sum: [f32; OUT],
    weights: &[[f32; OUT]; IN],
    input: &[f32; IN],
) -> [f32; OUT] {
    for (row, &by) in weights.iter().zip(input) {
        add(simd, &mut sum, row, by);
    }
    sum
}

/// Adds to the slopes of a layer's weights, and returns the slope by its input.
#[simd]
pub(super) fn through_layer<S: Simd, const IN: usize, const OUT: usize>(
    simd: S,
    weights: &[[f32; OUT]; IN],
    weight_slopes: &mut [[f32; OUT]; IN],
    input: &[f32; IN],
    slope: &[f32; OUT],
) -> [f32; IN] {
    let mut input_slope = [0.0; IN];
    for at in 0..IN {
        add(simd, &mut weight_slopes[at], slope, input[at]);
        input_slope[at] = dot(simd, &weights[at], slope);
    }
    input_slope
}

#[simd]
pub(super) fn add<S: Simd, const N: usize>(
    simd: S,
    sum: &mut [f32; N],
    vector: &[f32; N],
    times: f32,
) {
    for (sum, part) in sum.as_chunks_mut::<LANES>().0.iter_mut().zip(vector.as_chunks().0) {
        (load(simd, sum) + load(simd, part) * times).store_array(sum);
    }
}

#[simd]
pub(super) fn dot<S: Simd, const N: usize>(simd: S, left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut sum = f32x16::splat(simd, 0.0);
    for (left, right) in left.as_chunks().0.iter().zip(right.as_chunks().0) {
        sum += load(simd, left) * load(simd, right);
    }
    let (low, high) = sum.split();
    let (low, high) = (low + high).split();
    let [a, b, c, d] = (low + high).to_array();
    (a + c) + (b + d)
}

#[simd]
pub(super) fn rectified<S: Simd, const N: usize>(simd: S, vector: [f32; N]) -> [f32; N] {
    where_active(simd, vector, &vector)
}

#[simd]
pub(super) fn where_active<S: Simd, const N: usize>(
    simd: S,
    mut slope: [f32; N],
    activity: &[f32; N],
) -> [f32; N] {
    let nothing = f32x16::splat(simd, 0.0);
    for (slope, by) in slope.as_chunks_mut::<LANES>().0.iter_mut().zip(activity.as_chunks().0) {
        load(simd, by).simd_gt(nothing).select(load(simd, slope), nothing).store_array(slope);
    }
    slope
}

#[simd]
fn load<S: Simd>(simd: S, part: &[f32; LANES]) -> f32x16<S> {
    f32x16::load_array_ref(simd, part)
}
