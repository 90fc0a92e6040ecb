//! The network in floating point, forwards and backwards.

use super::lesson::Target;
use crate::{
    cell::{CELLS, Cell},
    lines::MIDDLE,
    moves,
    network::{
        inputs,
        weights::{CHANNELS, POOLING, Vector, WIDTH, Weights, add, dot, facing, rectified},
        window::{self, Features, WING},
    },
    position::Position,
    score::chance_of,
};

/// What a mistake about the best move counts for, beside one about the winner.
const POLICY_WEIGHT: f32 = 0.15;

/// Cross-entropies, as means over positions.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Loss {
    /// Of the chance of winning.
    pub value: f32,
    /// Of the best move.
    pub policy: f32,
}

/// The slope of the loss, summed over a batch of positions.
pub(super) struct Gradient {
    windows: Vec<(usize, [Features; 2])>,
    /// By slot. Many cells share a window, so its features are visited once for the batch.
    rows: Vec<Vector>,
    row_slopes: Vec<Vector>,
    /// By cell, for the position in hand.
    activities: Vec<Vector>,
    activity_slopes: Vec<Vector>,
    slopes: Box<Weights>,
    total: Loss,
    positions: u32,
}

impl Gradient {
    pub(super) fn new() -> Self {
        let zeros = |length: usize| vec![[0.0; WIDTH]; length];
        Self {
            windows: window::all().collect(),
            rows: zeros(window::SLOTS),
            row_slopes: zeros(window::SLOTS),
            activities: zeros(CELLS),
            activity_slopes: zeros(CELLS),
            slopes: bytemuck::zeroed_box(),
            total: Loss::default(),
            positions: 0,
        }
    }

    pub(super) fn start(&mut self, weights: &Weights) {
        for &(slot, [black, white]) in &self.windows {
            self.rows[slot] = bytemuck::cast([weights.channels(black), weights.channels(white)]);
        }
        self.slopes.all_mut().fill(0.0);
        (self.total, self.positions) = (Loss::default(), 0);
    }

    pub(super) const fn positions(&self) -> u32 {
        self.positions
    }

    #[expect(clippy::cast_precision_loss, reason = "it is a mean")]
    pub(super) fn loss(&self) -> Loss {
        let count = self.positions.max(1) as f32;
        Loss { value: self.total.value / count, policy: self.total.policy / count }
    }

    pub(super) fn finish(&mut self) -> &mut Weights {
        for &(slot, features) in &self.windows {
            let slopes: [[f32; CHANNELS]; 2] =
                bytemuck::cast(std::mem::take(&mut self.row_slopes[slot]));
            for (features, slope) in
                features.iter().zip(&slopes).filter(|(_, it)| it.iter().any(|&by| by != 0.0))
            {
                for &feature in features {
                    add(&mut self.slopes.features[usize::from(feature)], slope, 1.0);
                }
            }
        }
        &mut self.slopes
    }

    pub(super) fn add(&mut self, weights: &Weights, position: &Position, target: Target) {
        let slot = |cell: Cell, direction: usize| {
            window::slot(position.lines().around(cell, direction) >> (2 * (MIDDLE - WING)))
        };
        let cells = position.size().points().map(Cell::of);
        let cells: Vec<_> =
            cells.map(|it| (it, [slot(it, 0), slot(it, 1), slot(it, 2), slot(it, 3)])).collect();
        let mut pooled = [0.0; WIDTH];
        for (cell, slots) in &cells {
            let mut sum = [0.0; WIDTH];
            for &slot in slots {
                add(&mut sum, &self.rows[slot], 1.0);
            }
            self.activities[cell.index()] = rectified(sum);
            add(&mut pooled, &self.activities[cell.index()], POOLING);
        }
        let pooled_slope = self.through_head(weights, position, &pooled, target);
        for (cell, slots) in &cells {
            let mut slope = std::mem::take(&mut self.activity_slopes[cell.index()]);
            add(&mut slope, &pooled_slope, POOLING);
            let slope = where_active(slope, &self.activities[cell.index()]);
            for &slot in slots {
                add(&mut self.row_slopes[slot], &slope, 1.0);
            }
        }
        self.positions += 1;
    }

    /// Returns the slope by the board's activity.
    fn through_head(
        &mut self,
        weights: &Weights,
        position: &Position,
        pooled: &Vector,
        Target { chance, best }: Target,
    ) -> Vector {
        let pooled = facing(position.turn(), *pooled);
        let hidden = weights.hidden(&pooled, position);
        let said = chance_of(dot(&hidden, &weights.value)).clamp(1e-6, 1.0 - 1e-6);
        self.total.value -= chance * said.ln() + (1.0 - chance) * (1.0 - said).ln();
        add(&mut self.slopes.value, &hidden, said - chance);
        let mut slope =
            best.map_or([0.0; WIDTH], |best| self.through_policy(weights, position, &hidden, best));
        add(&mut slope, &weights.value, said - chance);
        let slope = where_active(slope, &hidden);
        inputs::facts(position).for_each(|fact| add(&mut self.slopes.facts[fact], &slope, 1.0));
        self.slopes.mixing.iter_mut().zip(pooled).for_each(|(row, by)| add(row, &slope, by));
        facing(position.turn(), std::array::from_fn(|at| dot(&weights.mixing[at], &slope)))
    }

    /// Returns the slope by the hidden layer.
    fn through_policy(
        &mut self,
        weights: &Weights,
        position: &Position,
        hidden: &Vector,
        best: Cell,
    ) -> Vector {
        let choices = moves::sensible(position);
        let hints = inputs::hints(position);
        if !choices.contains(&best) {
            return [0.0; WIDTH];
        }
        let attention = facing(position.turn(), weights.attention(hidden));
        let rate = |&cell: &Cell| {
            let hinted: f32 = hints(cell).iter().map(|&hint| weights.hints[hint]).sum();
            dot(&attention, &self.activities[cell.index()]) + hinted
        };
        let mut odds: Vec<f32> = choices.iter().map(rate).collect();
        let top = odds.iter().copied().fold(f32::MIN, f32::max);
        for it in &mut odds {
            *it = (*it - top).max(-30.0).exp();
        }
        let sum = odds.iter().sum::<f32>();
        let mut attention_slope = [0.0; WIDTH];
        for (&cell, odds) in choices.iter().zip(odds) {
            if cell == best {
                self.total.policy -= (odds / sum).ln();
            }
            let error = POLICY_WEIGHT * (odds / sum - f32::from(cell == best));
            for hint in hints(cell) {
                self.slopes.hints[hint] += error;
            }
            add(&mut attention_slope, &self.activities[cell.index()], error);
            add(&mut self.activity_slopes[cell.index()], &attention, error);
        }
        let slope = facing(position.turn(), attention_slope);
        add(&mut self.slopes.base_attention, &slope, 1.0);
        self.slopes.attention.iter_mut().zip(hidden).for_each(|(row, &by)| add(row, &slope, by));
        std::array::from_fn(|at| dot(&weights.attention[at], &slope))
    }
}

fn where_active(mut slope: Vector, activity: &Vector) -> Vector {
    slope.iter_mut().zip(activity).for_each(|(it, &by)| *it = if by > 0.0 { *it } else { 0.0 });
    slope
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        network::{Judge, Network},
        position::tests::games,
    };

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(12))]

        #[test]
        fn the_network_in_play_is_the_one_that_was_trained(game in games(), back in 0..9_usize) {
            let weights = Weights::from_bytes(include_bytes!("../network/weights.bin"));
            let network = Network::trained();
            let mut position = Position::of(&game);
            let mut judge = Judge::new(&network, game.size());
            judge.estimate(&position);
            (0..back).for_each(|_| position.undo());
            let mut gradient = Gradient::new();
            gradient.start(&weights);
            gradient.add(&weights, &position, Target { chance: 1.0, best: None });
            let exact = (-gradient.loss().value).exp();
            let quick = judge.estimate(&position).chance();
            prop_assert!((exact - quick).abs() < 0.03, "{exact} {quick}");
        }
    }
}
