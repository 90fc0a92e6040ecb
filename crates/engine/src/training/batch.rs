//! One batch of positions, shared among the cores.
//!
//! It is always cut into the same shards, and their sums are added in order. So a seed gives the
//! same weights however many cores there are.

use fastrand::Rng;
use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;
use rayon::prelude::*;

use super::{
    exercise::Exercise,
    gradient::{Channels, Gradient, Model},
    layers::{add, rectified, through_layer, where_active},
};
use crate::network::{
    weights::{CHANNELS, PATTERNS, Weights},
    window::Reading,
};

const SHARDS: usize = 4;
const POSITIONS_PER_SHARD: u32 = 768;
/// Positions of one game are much alike, so a batch takes only one in this many.
const SPARSENESS: u8 = 3;

pub(super) struct Batch {
    shards: Vec<Gradient>,
}

impl Batch {
    pub(super) fn new() -> Self {
        Self { shards: (0..SHARDS).map(|_| Gradient::new()).collect() }
    }

    /// The slope of the loss over positions drawn from these exercises.
    pub(super) fn slopes(
        &mut self,
        model: &Model,
        exercises: &[&Exercise],
        dice: &mut Rng,
    ) -> Box<Weights> {
        let all_dice: Vec<Rng> = (0..SHARDS).map(|_| dice.fork()).collect();
        self.shards.par_iter_mut().zip(all_dice).for_each(|(shard, dice)| {
            fill(shard, model, exercises, dice);
        });
        let below = |part| dispatch!(Level::new(), simd => self.below_channels(simd, model, part));
        let below: Vec<Box<Weights>> = (0..SHARDS).into_par_iter().map(below).collect();
        let mut total: Box<Weights> = bytemuck::zeroed_box();
        for part in &below {
            total.all_mut().iter_mut().zip(part.all()).for_each(|(sum, slope)| *sum += slope);
        }
        total
    }

    /// One shard's slopes, with those of the layers below the channels for a share of the views.
    #[simd]
    fn below_channels<S: Simd>(&self, simd: S, model: &Model, part: usize) -> Box<Weights> {
        let mut slopes = self.shards[part].slopes.clone();
        for (number, view) in model.windows.views.iter().enumerate().skip(part).step_by(SHARDS) {
            let mut slope = [0.0; CHANNELS];
            for shard in &self.shards {
                add(simd, &mut slope, &shard.view_slopes[number].0, 1.0);
            }
            if let Some(readings) = view
                && slope.iter().any(|&it| it != 0.0)
            {
                let slope = within_range(slope, &model.channels[number].0);
                through_window(simd, model.weights, &mut slopes, readings, &slope);
            }
        }
        slopes
    }
}

fn fill(shard: &mut Gradient, model: &Model, exercises: &[&Exercise], mut dice: Rng) {
    shard.clear(model.windows.views.len());
    // Bounded, since exercises may hold no position at all.
    for _ in 0..POSITIONS_PER_SHARD {
        let Some(exercise) = dice.choice(exercises) else { return };
        if shard.positions >= POSITIONS_PER_SHARD {
            return;
        }
        exercise.replay(|| dice.u8(..SPARSENESS) == 0, |at, target| shard.add(model, at, target));
    }
}

/// A channel that has reached the end of a byte's range is pushed no further.
fn within_range(slope: Channels, channels: &[i8; CHANNELS]) -> Channels {
    let is_stuck =
        |at: usize| channels[at].unsigned_abs() >= 127 && f32::from(channels[at]) * slope[at] < 0.0;
    std::array::from_fn(|at| if is_stuck(at) { 0.0 } else { slope[at] })
}

#[simd]
fn through_window<S: Simd>(
    simd: S,
    weights: &Weights,
    slopes: &mut Weights,
    readings: &[Reading; 2],
    slope: &Channels,
) {
    let (mut patterns, mut both) = ([[0.0; PATTERNS]; 2], [0.0; PATTERNS]);
    for (reading, patterns) in readings.iter().zip(&mut patterns) {
        let mut sum = [0.0; PATTERNS];
        for &feature in reading {
            add(simd, &mut sum, &weights.features[usize::from(feature)], 1.0);
        }
        *patterns = rectified(simd, sum);
        add(simd, &mut both, patterns, 1.0);
    }
    let slope = through_layer(simd, &weights.channels, &mut slopes.channels, &both, slope);
    for (reading, patterns) in readings.iter().zip(&patterns) {
        let slope = where_active(simd, slope, patterns);
        for &feature in reading {
            add(simd, &mut slopes.features[usize::from(feature)], &slope, 1.0);
        }
    }
}
