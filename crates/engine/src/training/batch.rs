//! One batch of positions, shared among the cores.
//!
//! It is always cut into the same shards, and their sums are added in order. So a seed gives the
//! same weights however many cores there are.

use fastrand::Rng;
use rayon::prelude::*;

use super::{
    exercise::Exercise,
    gradient::{Aligned, Channels, Gradient, Model, through_layer, where_active},
};
use crate::network::{
    UNIT,
    weights::{CHANNELS, Weights, add},
    window::{Reading, Windows},
};

const SHARDS: usize = 4;
const POSITIONS_PER_SHARD: u32 = 768;
/// Positions of one game are much alike, so a batch takes only one in this many.
const SPARSENESS: u8 = 3;

impl<'a> Model<'a> {
    /// The channels are rounded as they are in play, so that training makes up for the rounding.
    pub(super) fn new(weights: &'a Weights, windows: &'a Windows) -> Self {
        let views = windows.views.par_iter();
        let channels =
            views.map(|view| Aligned(weights.channels(view).map(|it| f32::from(it) / UNIT)));
        Self { weights, windows, channels: channels.collect() }
    }
}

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
        let below: Vec<Box<Weights>> =
            (0..SHARDS).into_par_iter().map(|part| self.below_channels(model, part)).collect();
        let mut total: Box<Weights> = bytemuck::zeroed_box();
        for part in &below {
            total.all_mut().iter_mut().zip(part.all()).for_each(|(sum, slope)| *sum += slope);
        }
        total
    }

    /// One shard's slopes, with those of the layers below the channels for a share of the views.
    fn below_channels(&self, model: &Model, part: usize) -> Box<Weights> {
        let mut slopes = self.shards[part].slopes.clone();
        for (number, view) in model.windows.views.iter().enumerate().skip(part).step_by(SHARDS) {
            let mut slope = [0.0; CHANNELS];
            self.shards.iter().for_each(|shard| add(&mut slope, &shard.view_slopes[number].0, 1.0));
            if let Some(readings) = view
                && slope.iter().any(|&it| it != 0.0)
            {
                let slope = within_range(slope, &model.channels[number].0);
                through_window(model.weights, &mut slopes, readings, &slope);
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
fn within_range(slope: Channels, channels: &Channels) -> Channels {
    let is_stuck = |at: usize| channels[at].abs() * UNIT >= 127.0 && channels[at] * slope[at] < 0.0;
    std::array::from_fn(|at| if is_stuck(at) { 0.0 } else { slope[at] })
}

fn through_window(
    weights: &Weights,
    slopes: &mut Weights,
    readings: &[Reading; 2],
    slope: &Channels,
) {
    let patterns = readings.each_ref().map(|reading| weights.patterns(reading));
    let mut both = patterns[0];
    add(&mut both, &patterns[1], 1.0);
    let slope = through_layer(&weights.channels, &mut slopes.channels, &both, slope);
    for (reading, patterns) in readings.iter().zip(&patterns) {
        let slope = where_active(slope, patterns);
        for &feature in reading {
            add(&mut slopes.features[usize::from(feature)], &slope, 1.0);
        }
    }
}
