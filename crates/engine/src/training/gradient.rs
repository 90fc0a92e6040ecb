//! The network in floating point, forwards and backwards, from the windows' channels on.

use fearless_simd::{Level, dispatch, f32x16, i16x32, prelude::*};
use fearless_simd_macros::simd;

use super::{
    exercise::Target,
    layers::{add, dot, facing, layer, rectified, through_layer, where_active},
};
use crate::{
    cell::{CELLS, Cell},
    moves,
    network::{
        self, FixedWeights, inputs,
        weights::{
            Activity, CHANNEL_UNIT, CHANNELS, HIDDEN, HINT_SCALE, Hidden, POOLING, WIDTH, Weights,
        },
        window::{self, Windows},
    },
    position::Position,
    score::chance_of,
};

/// What a mistake about the best move counts for, beside one about the winner.
const POLICY_WEIGHT: f32 = 0.2;

pub(super) type Channels = [f32; CHANNELS];

/// Black's and white's view of each of a cell's windows.
type Views = [[u16; 2]; 4];

/// Keeps a vector from straddling more cache lines than it needs.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
pub(super) struct Aligned<T>(pub(super) T);

/// Cross-entropies, as means over positions.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Loss {
    /// Of the chance of winning.
    pub value: f32,
    /// Of the best move.
    pub policy: f32,
}

/// A network under one rule, as it stands for one batch.
pub(super) struct Model<'a> {
    pub(super) weights: &'a Weights,
    pub(super) windows: &'a Windows,
    /// For each view. They are rounded as in play, so that training makes up for the rounding.
    pub(super) channels: Box<[network::Channels; window::SLOTS]>,
}

impl<'a> Model<'a> {
    pub(super) fn new(weights: &'a Weights, windows: &'a Windows) -> Self {
        Self { weights, windows, channels: FixedWeights::new(weights).channels_of(&windows.views) }
    }

    /// That of a cell with these windows.
    #[simd]
    fn activity<S: Simd>(&self, simd: S, views: &Views, activity: &mut Activity) {
        let halves = activity.as_chunks_mut::<16>().0.as_chunks_mut().0;
        for (side, [low, high]) in halves.iter_mut().enumerate() {
            let mut sum = i16x32::splat(simd, 0);
            for view in views {
                sum += self.channels[usize::from(view[side])].load(simd);
            }
            let sums = sum.max(0).widen();
            (sums.0.to_float::<f32x16<S>>() * CHANNEL_UNIT.recip()).store_array(low);
            (sums.1.to_float::<f32x16<S>>() * CHANNEL_UNIT.recip()).store_array(high);
        }
    }
}

/// The slope of the loss, summed over some positions.
pub(super) struct Gradient {
    pub(super) slopes: Box<Weights>,
    /// By view. Many cells share one, so the layers below it are visited once for the batch.
    pub(super) view_slopes: Box<[Aligned<Channels>; window::SLOTS]>,
    pub(super) total: Loss,
    pub(super) positions: u32,
    /// By cell, for the position in hand.
    activities: Box<Aligned<[Activity; CELLS]>>,
    /// The slope by a cell's rating.
    errors: Box<[f32; CELLS]>,
    attention: Activity,
}

impl Gradient {
    pub(super) fn new() -> Self {
        Self {
            slopes: bytemuck::zeroed_box(),
            view_slopes: bytemuck::zeroed_box(),
            total: Loss::default(),
            positions: 0,
            activities: bytemuck::zeroed_box(),
            errors: bytemuck::zeroed_box(),
            attention: [0.0; WIDTH],
        }
    }

    pub(super) fn clear(&mut self, views: usize) {
        self.slopes.all_mut().fill(0.0);
        self.view_slopes[..views].fill(Aligned([0.0; CHANNELS]));
        (self.total, self.positions) = (Loss::default(), 0);
    }

    pub(super) fn add(&mut self, model: &Model, position: &Position, target: &Target) {
        dispatch!(Level::new(), simd => self.through_board(simd, model, position, target));
        self.positions += 1;
    }

    #[simd]
    fn through_board<S: Simd>(
        &mut self,
        simd: S,
        model: &Model,
        position: &Position,
        target: &Target,
    ) {
        let mut in_sight: Vec<(Cell, Views)> = Vec::with_capacity(CELLS);
        let mut pooled = [0.0; WIDTH];
        for cell in position.size().points().map(Cell::of) {
            let slots = window::slots_around(position.lines(), cell);
            let views = slots.map(|slot| model.windows.by_slot[usize::from(slot)]);
            let activity = &mut self.activities.0[cell.index()];
            self.errors[cell.index()] = 0.0;
            if views == [[0; 2]; 4] {
                activity.fill(0.0);
                continue;
            }
            model.activity(simd, &views, activity);
            add(simd, &mut pooled, activity, POOLING);
            in_sight.push((cell, views));
        }
        let pooled_slope = self.through_head(simd, model.weights, position, &pooled, target);
        let pooled_slope = pooled_slope.map(|it| it * POOLING);
        for (cell, views) in in_sight {
            let mut slope = pooled_slope;
            add(simd, &mut slope, &self.attention, self.errors[cell.index()]);
            let slopes: [Channels; 2] =
                bytemuck::cast(where_active(simd, slope, &self.activities.0[cell.index()]));
            for [black, white] in views {
                add(simd, &mut self.view_slopes[usize::from(black)].0, &slopes[0], 1.0);
                add(simd, &mut self.view_slopes[usize::from(white)].0, &slopes[1], 1.0);
            }
        }
    }

    /// Returns the slope by the board's activity.
    #[simd]
    fn through_head<S: Simd>(
        &mut self,
        simd: S,
        weights: &Weights,
        position: &Position,
        pooled: &Activity,
        target: &Target,
    ) -> Activity {
        let (pooled, facts) = (facing(position.turn(), pooled), inputs::facts(position));
        let mut known = [0.0; HIDDEN];
        for fact in facts {
            add(simd, &mut known, &weights.facts[fact], 1.0);
        }
        let hidden = rectified(simd, layer(simd, known, &weights.mixing, &pooled));
        let mut slope = self.through_value(simd, weights, &hidden, target.chance);
        if let Some(best) = target.best {
            add(
                simd,
                &mut slope,
                &self.through_policy(simd, weights, position, &hidden, best),
                1.0,
            );
        }
        let slope = where_active(simd, slope, &hidden);
        for fact in facts {
            add(simd, &mut self.slopes.facts[fact], &slope, 1.0);
        }
        let slope = through_layer(simd, &weights.mixing, &mut self.slopes.mixing, &pooled, &slope);
        facing(position.turn(), &slope)
    }

    /// Returns the slope by the hidden layer.
    #[simd]
    fn through_value<S: Simd>(
        &mut self,
        simd: S,
        weights: &Weights,
        hidden: &Hidden,
        chance: f32,
    ) -> Hidden {
        let refined =
            rectified(simd, layer(simd, weights.base_refining, &weights.refining, hidden));
        let said = chance_of(dot(simd, &refined, &weights.value)).clamp(1e-6, 1.0 - 1e-6);
        self.total.value -= chance * said.ln() + (1.0 - chance) * (1.0 - said).ln();
        add(simd, &mut self.slopes.value, &refined, said - chance);
        let slope = where_active(simd, weights.value.map(|it| it * (said - chance)), &refined);
        add(simd, &mut self.slopes.base_refining, &slope, 1.0);
        through_layer(simd, &weights.refining, &mut self.slopes.refining, hidden, &slope)
    }

    /// Returns the slope by the hidden layer.
    #[simd]
    fn through_policy<S: Simd>(
        &mut self,
        simd: S,
        weights: &Weights,
        position: &Position,
        hidden: &Hidden,
        best: Cell,
    ) -> Hidden {
        let choices = moves::sensible(position);
        if !choices.contains(&best) {
            return [0.0; HIDDEN];
        }
        let hints = inputs::hints(position);
        let attention = layer(simd, weights.base_attention, &weights.attention, hidden);
        self.attention = facing(position.turn(), &attention);
        let mut ratings = Vec::with_capacity(choices.len());
        for &cell in &choices {
            let hinted: f32 = hints(cell).iter().map(|&hint| weights.hints[hint]).sum();
            let seen = dot(simd, &self.attention, &self.activities.0[cell.index()]);
            ratings.push(seen + hinted * HINT_SCALE);
        }
        let mut attention_slope = [0.0; WIDTH];
        for (&cell, said) in choices.iter().zip(softmax(ratings)) {
            if cell == best {
                self.total.policy -= said.ln();
            }
            let error = POLICY_WEIGHT * (said - f32::from(cell == best));
            for hint in hints(cell) {
                self.slopes.hints[hint] += error * HINT_SCALE;
            }
            add(simd, &mut attention_slope, &self.activities.0[cell.index()], error);
            self.errors[cell.index()] = error;
        }
        let slope = facing(position.turn(), &attention_slope);
        add(simd, &mut self.slopes.base_attention, &slope, 1.0);
        through_layer(simd, &weights.attention, &mut self.slopes.attention, hidden, &slope)
    }
}

fn softmax(mut ratings: Vec<f32>) -> Vec<f32> {
    let top = ratings.iter().copied().fold(f32::MIN, f32::max);
    for it in &mut ratings {
        *it = (*it - top).max(-25.0).exp();
    }
    let sum: f32 = ratings.iter().sum();
    ratings.into_iter().map(|odds| odds / sum).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        network::{Judge, Network, trained::built_in},
        position::tests::games,
    };

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(12))]

        #[test]
        fn the_network_in_play_is_the_one_that_was_trained(game in games(), back in 0..9_usize) {
            let mut position = Position::of(&game);
            let mut judge = Judge::new(Network::trained(game.rule()), game.size());
            judge.estimate(&position);
            (0..back).for_each(|_| position.undo());
            let choices = moves::sensible(&position);
            let (weights, windows) = (Weights::from_bytes(built_in(game.rule())), Windows::of(game.rule()));
            let target = Target { chance: 1.0, best: choices.first().copied() };
            let mut gradient = Gradient::new();
            gradient.add(&Model::new(&weights, &windows), &position, &target);
            let chance = judge.estimate(&position).chance();
            prop_assert!(((-gradient.total.value).exp() - chance).abs() < 0.01);
            let odds = softmax(judge.log_odds(&position, &choices)).first().copied().unwrap_or(1.0);
            prop_assert!((gradient.total.policy + odds.ln()).abs() < 0.2);
        }
    }
}
