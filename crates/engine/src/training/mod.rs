//! Teaches the network from the engine's games against itself.

mod gradient;
mod lesson;

use std::sync::Arc;

use fastrand::Rng;

use self::gradient::Gradient;
pub use self::{gradient::Loss, lesson::Lesson};
use crate::network::{Network, weights::Weights, window};

const BATCH: u32 = 1024;
/// Positions of one game are much alike, so a batch takes only one in this many.
const SPARSENESS: u8 = 4;

/// A network in training.
pub struct Trainer {
    weights: Box<Weights>,
    /// The weights as they were when the last study ended.
    network: Arc<Network>,
}

impl Trainer {
    /// A network that knows nothing.
    pub fn untaught(seed: u64) -> Self {
        let mut weights = Weights::from_bytes(&[]);
        let mut dice = Rng::with_seed(seed);
        let mut scatter = |numbers: &mut [f32], width: f32| {
            numbers.fill_with(|| (dice.f32() - 0.5) * width);
        };
        // Runs start at nothing, so that a rare one adds no noise.
        for (_, [features, _]) in window::all() {
            let [.., shapes] = features;
            scatter(&mut weights.features[usize::from(shapes)], 0.5);
        }
        scatter(weights.mixing.as_flattened_mut(), 0.5);
        scatter(weights.attention.as_flattened_mut(), 0.1);
        scatter(&mut weights.value, 0.2);
        Self::from_bytes(&weights.as_file())
    }

    /// Carries on from [`Self::to_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let network = Arc::new(Network::new(Weights::from_bytes(bytes)));
        Self { weights: Weights::from_bytes(bytes), network }
    }

    /// The weights, in the form that the engine is built with.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.weights.as_file()
    }

    /// Plays one game against itself, searching this many positions for each move.
    pub fn play(&self, nodes: u64, seed: u64) -> Lesson {
        Lesson::play(&self.network, nodes, seed)
    }

    /// How far the network is from what these games teach.
    pub fn loss(&self, lessons: &[Lesson]) -> Loss {
        let mut gradient = Gradient::new();
        gradient.start(&self.weights);
        for lesson in lessons {
            lesson.replay(|position, target| gradient.add(&self.weights, position, target));
        }
        gradient.loss()
    }

    /// Takes this many steps of Adam, at a rate that falls from `rate` to nothing.
    pub fn study(&mut self, lessons: &[Lesson], steps: u16, rate: f32, seed: u64) {
        let mut dice = Rng::with_seed(seed);
        let mut gradient = Gradient::new();
        let mut moments = vec![(0.0_f32, 0.0_f32); self.weights.all_mut().len()];
        for step in 1..=steps {
            gradient.start(&self.weights);
            for _ in 0..BATCH {
                let Some(lesson) = dice.choice(lessons) else { break };
                if gradient.positions() >= BATCH {
                    break;
                }
                lesson.replay(|position, target| {
                    if dice.u8(..SPARSENESS) == 0 {
                        gradient.add(&self.weights, position, target);
                    }
                });
            }
            let warmth = (f32::from(step) / 100.0).min(1.0);
            let rate = rate * warmth * (1.0 - f32::from(step - 1) / f32::from(steps));
            let slopes = gradient.finish().all_mut().iter();
            for ((weight, slope), (mean, square)) in
                self.weights.all_mut().iter_mut().zip(slopes).zip(&mut moments)
            {
                // The small constants keep numbers that fade away from turning subnormal and slow.
                *mean += 0.1 * (slope - *mean) + 1e-20;
                *square += 0.01 * (slope * slope - *square) + 1e-6;
                *weight -= rate * (*mean / square.sqrt() + 0.01 * *weight);
            }
        }
        self.network = Arc::new(Network::new(Weights::from_bytes(&self.to_bytes())));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn study_brings_the_network_nearer_to_its_lessons() {
        let mut trainer = Trainer::untaught(1);
        let lessons: Vec<_> = (0..4).map(|seed| trainer.play(300, seed)).collect();
        let before = trainer.loss(&lessons);
        trainer.study(&lessons, 40, 0.02, 1);
        let after = trainer.loss(&lessons);
        assert!(after.value < before.value && after.policy < before.policy - 0.5, "{after:?}");
    }
}
