//! Teaches the network from the engine's games against itself.

mod batch;
mod exercise;
mod gradient;
mod layers;
mod lesson;

use std::sync::{Arc, OnceLock};

use fastrand::Rng;
use madang_omok::{Rule, Size};
use rayon::prelude::*;

use self::{
    batch::Batch,
    exercise::Exercise,
    gradient::{Gradient, Model},
    lesson::SelfPlay,
};
pub use self::{gradient::Loss, lesson::Lesson};
use crate::network::{Network, weights::Weights, window::Windows};

/// The most moves by which a branch leaves its game, and the most that it then plays.
const BRANCH: usize = 6;
const WARM_UP_STEPS: f32 = 100.0;
const WEIGHT_DECAY: f32 = 0.02;

/// A network in training. One set of weights can learn every rule.
pub struct Trainer {
    weights: Box<Weights>,
    /// By rule, the weights as they were when the last study ended.
    networks: [OnceLock<Arc<Network>>; Rule::ALL.len()],
}

impl Trainer {
    /// A network that knows nothing.
    pub fn untaught(seed: u64) -> Self {
        let mut weights = Weights::from_bytes(&[]);
        let mut dice = Rng::with_seed(seed);
        let mut scatter = |numbers: &mut [f32], width: f32| {
            numbers.fill_with(|| (dice.f32() - 0.5) * width);
        };
        // Features that never occur stay at nothing, which keeps the file small when compressed.
        let views = Windows::of(Rule::Renju).views;
        let mut features: Vec<u16> = views.into_iter().flatten().flatten().flatten().collect();
        features.sort_unstable();
        features.dedup();
        for feature in features {
            scatter(&mut weights.features[usize::from(feature)], 0.4);
        }
        scatter(weights.channels.as_flattened_mut(), 0.3);
        scatter(weights.mixing.as_flattened_mut(), 0.3);
        scatter(weights.refining.as_flattened_mut(), 0.6);
        scatter(weights.attention.as_flattened_mut(), 0.1);
        scatter(&mut weights.value, 0.4);
        Self::from_bytes(&weights.as_file())
    }

    /// Carries on from [`Self::to_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self { weights: Weights::from_bytes(bytes), networks: Default::default() }
    }

    /// The weights, in the form that the engine is built with.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.weights.as_file()
    }

    /// Plays one freestyle game against itself, searching this many positions for each move.
    pub fn play(&self, nodes: u64, seed: u64) -> Lesson {
        self.play_on(Rule::Freestyle, Size::STANDARD, nodes, seed)
    }

    /// The same under any rule, on any board.
    pub fn play_on(&self, rule: Rule, size: Size, nodes: u64, seed: u64) -> Lesson {
        SelfPlay::new(self.network(rule), nodes, seed).whole_game(rule, size)
    }

    /// Leaves a game by a few moves such as a search would try, and plays a few more in earnest.
    /// The network is asked about such positions far more often than about those of good games.
    pub fn branch(&self, game: &Lesson, nodes: u64, seed: u64) -> Option<Lesson> {
        let (network, mut dice) = (self.network(game.rule), Rng::with_seed(seed));
        let start = Exercise::from(game).side_line(network, dice.usize(1..=BRANCH), &mut dice)?;
        Some(SelfPlay::new(network, nodes, seed).carry_on(start, BRANCH))
    }

    /// How far the network is from what these games teach.
    #[expect(clippy::cast_precision_loss, reason = "it is a mean")]
    pub fn loss(&self, lessons: &[Lesson]) -> Loss {
        let mut gradient = Gradient::new();
        for rule in Rule::ALL {
            let windows = Windows::of(rule);
            let model = Model::new(&self.weights, &windows);
            for lesson in lessons.iter().filter(|lesson| lesson.rule == rule) {
                Exercise::from(lesson)
                    .replay(|| true, |at, target| gradient.add(&model, at, target));
            }
        }
        let (total, count) = (gradient.total, gradient.positions.max(1) as f32);
        Loss { value: total.value / count, policy: total.policy / count }
    }

    /// Takes this many steps of Adam, at a rate that falls from `rate` to nothing. Each step is under
    /// one rule, drawn by its share of the lessons.
    pub fn study(&mut self, lessons: &[Lesson], steps: u16, rate: f32, seed: u64) {
        let exercises: Vec<Exercise> = lessons.par_iter().map(Exercise::from).collect();
        let by_rule = Rule::ALL.map(|rule| {
            let own = exercises.iter().filter(|exercise| exercise.rule == rule);
            (Windows::of(rule), own.collect::<Vec<_>>())
        });
        let mut dice = Rng::with_seed(seed);
        let mut batch = Batch::new();
        let mut moments = vec![Moments::default(); Weights::COUNT];
        for step in 1..=steps {
            let Some(drawn) = dice.choice(&exercises) else { break };
            let (windows, exercises) = &by_rule[drawn.rule as usize];
            // The slopes are those of the weights as a file holds them, which are what will play.
            let rounded = Weights::from_bytes(&self.to_bytes());
            let slopes = batch.slopes(&Model::new(&rounded, windows), exercises, &mut dice);
            let warmth = (f32::from(step) / WARM_UP_STEPS).min(1.0);
            let rate = rate * warmth * (1.0 - f32::from(step - 1) / f32::from(steps));
            let weights = self.weights.all_mut().iter_mut();
            for ((weight, &slope), moments) in weights.zip(slopes.all()).zip(&mut moments) {
                *weight -= rate * (moments.follow(slope) + WEIGHT_DECAY * *weight);
                *weight = weight.clamp(-Weights::LARGEST, Weights::LARGEST);
            }
        }
        *self = Self::from_bytes(&self.to_bytes());
    }

    fn network(&self, rule: Rule) -> &Arc<Network> {
        let build = || Arc::new(Network::new(&self.weights, rule));
        self.networks[rule as usize].get_or_init(build)
    }
}

/// Adam's running means of one weight's slope, and of its square.
#[derive(Clone, Copy, Default)]
struct Moments {
    mean: f32,
    square: f32,
}

impl Moments {
    /// The direction to move against, at a size of about one.
    fn follow(&mut self, slope: f32) -> f32 {
        // The small constants keep numbers that fade away from turning subnormal and slow.
        self.mean += 0.1 * (slope - self.mean) + 1e-20;
        self.square += 0.01 * (slope * slope - self.square) + 1e-6;
        self.mean / self.square.sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn studied(lessons: &[Lesson], steps: u16, threads: usize) -> Trainer {
        let mut trainer = Trainer::untaught(1);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| trainer.study(lessons, steps, 0.03, 1));
        trainer
    }

    #[test]
    fn study_brings_the_network_nearer_to_its_lessons() {
        let untaught = Trainer::untaught(1);
        let lessons = Rule::ALL.map(|rule| untaught.play_on(rule, Size::STANDARD, 300, 1));
        let (before, after) = (untaught.loss(&lessons), studied(&lessons, 30, 2).loss(&lessons));
        assert!(after.value < before.value && after.policy < before.policy - 0.5, "{after:?}");
    }

    #[test]
    fn a_seed_gives_the_same_weights_on_any_number_of_cores() {
        let lessons = [Trainer::untaught(1).play(100, 2)];
        let [one, three] = [1, 3].map(|threads| studied(&lessons, 10, threads).to_bytes());
        assert!(one == three && one != Trainer::untaught(1).to_bytes());
    }

    #[test]
    fn a_branch_leaves_its_game_under_the_same_rule() {
        let trainer = Trainer::untaught(1);
        let game = trainer.play_on(Rule::Renju, Size::LARGEST, 200, 3);
        let branch = (0..9).find_map(|seed| trainer.branch(&game, 200, seed)).unwrap();
        assert_eq!((branch.rule, branch.size), (game.rule, game.size));
        assert!(branch.opening.starts_with(&game.opening) && branch.opening != game.opening);
        assert!((1..=BRANCH).contains(&branch.turns.len()));
    }

    #[test]
    fn a_lesson_that_names_no_rule_is_freestyle() {
        let saved =
            r#"{"opening":["h8"],"turns":[{"played":"i9","best":{"point":"i9","score":-40}}]}"#;
        let lesson: Lesson = serde_json::from_str(saved).unwrap();
        assert_eq!((lesson.rule, lesson.size), (Rule::Freestyle, Size::STANDARD));
    }
}
