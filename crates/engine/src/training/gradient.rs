//! The network in floating point, forwards and backwards, from the windows' channels on.

use super::exercise::Target;
use crate::{
    cell::{CELLS, Cell},
    lines::MIDDLE,
    moves,
    network::{
        inputs,
        weights::{
            Activity, CHANNELS, HIDDEN, HINT_SCALE, Hidden, POOLING, WIDTH, Weights, add, dot,
            facing, rectified,
        },
        window::{self, WING, Windows},
    },
    position::Position,
    score::chance_of,
};

/// What a mistake about the best move counts for, beside one about the winner.
const POLICY_WEIGHT: f32 = 0.2;

pub(super) type Channels = [f32; CHANNELS];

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
    /// For each view.
    pub(super) channels: Vec<Aligned<Channels>>,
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
        let mut in_sight = Vec::with_capacity(CELLS);
        let mut pooled = [0.0; WIDTH];
        for cell in position.size().points().map(Cell::of) {
            let views: [[u16; 2]; 4] = std::array::from_fn(|direction| {
                let cells = position.lines().around(cell, direction) >> (2 * (MIDDLE - WING));
                model.windows.by_slot[window::slot(cells)]
            });
            if views == [[0; 2]; 4] {
                self.activities.0[cell.index()] = [0.0; WIDTH];
                continue;
            }
            let mut sum = [[0.0; CHANNELS]; 2];
            for [black, white] in views {
                add(&mut sum[0], &model.channels[usize::from(black)].0, 1.0);
                add(&mut sum[1], &model.channels[usize::from(white)].0, 1.0);
            }
            let activity = rectified(bytemuck::cast(sum));
            add(&mut pooled, &activity, POOLING);
            self.activities.0[cell.index()] = activity;
            in_sight.push((cell, views));
        }
        self.errors.fill(0.0);
        let pooled_slope = self.through_head(model.weights, position, &pooled, target);
        let pooled_slope = pooled_slope.map(|it| it * POOLING);
        for (cell, views) in in_sight {
            let mut slope = pooled_slope;
            add(&mut slope, &self.attention, self.errors[cell.index()]);
            let slopes: [Channels; 2] =
                bytemuck::cast(where_active(slope, &self.activities.0[cell.index()]));
            for [black, white] in views {
                add(&mut self.view_slopes[usize::from(black)].0, &slopes[0], 1.0);
                add(&mut self.view_slopes[usize::from(white)].0, &slopes[1], 1.0);
            }
        }
        self.positions += 1;
    }

    /// Returns the slope by the board's activity.
    fn through_head(
        &mut self,
        weights: &Weights,
        position: &Position,
        pooled: &Activity,
        &Target { chance, best }: &Target,
    ) -> Activity {
        let pooled = facing(position.turn(), *pooled);
        let hidden = weights.hidden(&pooled, position);
        let mut slope = self.through_value(weights, &hidden, chance);
        if let Some(best) = best {
            add(&mut slope, &self.through_policy(weights, position, &hidden, best), 1.0);
        }
        let slope = where_active(slope, &hidden);
        for fact in inputs::facts(position) {
            add(&mut self.slopes.facts[fact], &slope, 1.0);
        }
        let slope = through_layer(&weights.mixing, &mut self.slopes.mixing, &pooled, &slope);
        facing(position.turn(), slope)
    }

    /// Returns the slope by the hidden layer.
    fn through_value(&mut self, weights: &Weights, hidden: &Hidden, chance: f32) -> Hidden {
        let refined = weights.refined(hidden);
        let said = chance_of(dot(&refined, &weights.value)).clamp(1e-6, 1.0 - 1e-6);
        self.total.value -= chance * said.ln() + (1.0 - chance) * (1.0 - said).ln();
        add(&mut self.slopes.value, &refined, said - chance);
        let slope = where_active(weights.value.map(|it| it * (said - chance)), &refined);
        add(&mut self.slopes.base_refining, &slope, 1.0);
        through_layer(&weights.refining, &mut self.slopes.refining, hidden, &slope)
    }

    /// Returns the slope by the hidden layer.
    fn through_policy(
        &mut self,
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
        let attention = facing(position.turn(), weights.attention(hidden));
        let rate = |&cell: &Cell| {
            let hinted: f32 = hints(cell).iter().map(|&hint| weights.hints[hint]).sum();
            dot(&attention, &self.activities.0[cell.index()]) + hinted * HINT_SCALE
        };
        let odds = softmax(choices.iter().map(rate).collect());
        let mut attention_slope = [0.0; WIDTH];
        for (&cell, said) in choices.iter().zip(odds) {
            if cell == best {
                self.total.policy -= said.ln();
            }
            let error = POLICY_WEIGHT * (said - f32::from(cell == best));
            for hint in hints(cell) {
                self.slopes.hints[hint] += error * HINT_SCALE;
            }
            add(&mut attention_slope, &self.activities.0[cell.index()], error);
            self.errors[cell.index()] = error;
        }
        self.attention = attention;
        let slope = facing(position.turn(), attention_slope);
        add(&mut self.slopes.base_attention, &slope, 1.0);
        through_layer(&weights.attention, &mut self.slopes.attention, hidden, &slope)
    }
}

/// Adds to the slopes of a layer's weights, and returns the slope by its input.
pub(super) fn through_layer<const IN: usize, const OUT: usize>(
    weights: &[[f32; OUT]; IN],
    weight_slopes: &mut [[f32; OUT]; IN],
    input: &[f32; IN],
    slope: &[f32; OUT],
) -> [f32; IN] {
    weight_slopes.iter_mut().zip(input).for_each(|(row, &by)| add(row, slope, by));
    std::array::from_fn(|at| dot(&weights[at], slope))
}

pub(super) fn where_active<const N: usize>(mut slope: [f32; N], activity: &[f32; N]) -> [f32; N] {
    slope.iter_mut().zip(activity).for_each(|(it, &by)| *it = if by > 0.0 { *it } else { 0.0 });
    slope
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
            let odds = softmax(judge.rate(&position, &choices)).first().copied().unwrap_or(1.0);
            prop_assert!((gradient.total.policy + odds.ln()).abs() < 0.2);
        }
    }
}
