//! Trains the classifier on `data/train.tsv`, and writes `weights.bin`.
//!
//! First it prints a cross-validation on the same file, for choosing the threshold.

#[path = "../src/features.rs"]
mod features;

use std::{error::Error, fs, path::Path};

use fastrand::Rng;
use features::{BUCKETS, WEIGHT_STEP};

const EPOCHS: u8 = 40;
const FIRST_RATE: f32 = 2.0;
/// How hard the weights are pulled towards zero.
const DECAY: f32 = 0.015;
const LEAST_SCALE: f32 = 0.5;
const FOLDS: usize = 5;
const LABELS: [&str; 3] = ["risk", "lookalike", "ordinary"];

struct Sample<'a> {
    label: &'a str,
    buckets: Vec<usize>,
}

struct Classifier {
    weights: Vec<f32>,
    bias: f32,
}

impl Classifier {
    /// Logistic regression, by stochastic gradient descent.
    fn train(mut samples: Vec<&Sample>) -> Self {
        let mut classifier = Self { weights: vec![0.0; BUCKETS], bias: 0.0 };
        let scales = naive_bayes_scales(&samples);
        let mut dice = Rng::with_seed(1);
        for epoch in 0..EPOCHS {
            let rate = FIRST_RATE * f32::from(EPOCHS - epoch) / f32::from(EPOCHS);
            classifier.weights.iter_mut().for_each(|weight| *weight *= 1.0 - rate * DECAY);
            dice.shuffle(&mut samples);
            for sample in &samples {
                let chance = 1.0 / (1.0 + (-classifier.log_odds(sample)).exp());
                let step = rate * (f32::from(sample.label == "risk") - chance);
                let strength = features::strength(sample.buckets.len());
                for &bucket in &sample.buckets {
                    classifier.weights[bucket] += step * strength * scales[bucket].powi(2);
                }
                classifier.bias += step / 100.0;
            }
        }
        classifier
    }

    fn log_odds(&self, sample: &Sample) -> f32 {
        let sum: f32 = sample.buckets.iter().map(|&bucket| self.weights[bucket]).sum();
        self.bias + sum * features::strength(sample.buckets.len())
    }

    #[expect(clippy::cast_possible_truncation, reason = "the cast saturates")]
    fn to_bytes(&self) -> Vec<u8> {
        let byte = |weight: &f32| ((weight / WEIGHT_STEP).round() as i8).cast_unsigned();
        self.weights.iter().chain([&self.bias]).map(byte).collect()
    }
}

/// Lets a run weigh more if it is much commoner under one label (Wang and Manning, 2012).
fn naive_bayes_scales(samples: &[&Sample]) -> Vec<f32> {
    let [risky, harmless] = [true, false].map(|is_risk| {
        let mut counts = vec![1.0_f32; BUCKETS];
        for sample in samples.iter().filter(|sample| (sample.label == "risk") == is_risk) {
            sample.buckets.iter().for_each(|&bucket| counts[bucket] += 1.0);
        }
        let total: f32 = counts.iter().sum();
        counts.into_iter().map(move |count| count / total)
    });
    risky
        .zip(harmless)
        .map(|(risky, harmless)| LEAST_SCALE + (risky / harmless).ln().abs())
        .collect()
}

fn cross_validate(samples: &[Sample]) {
    let mut scores: Vec<(&str, f32)> = Vec::new();
    for fold in 0..FOLDS {
        let others = samples.iter().enumerate().filter(|(index, _)| index % FOLDS != fold);
        let classifier = Classifier::train(others.map(|(_, sample)| sample).collect());
        let held_out = samples.iter().skip(fold).step_by(FOLDS);
        scores.extend(held_out.map(|sample| (sample.label, classifier.log_odds(sample))));
    }
    for threshold in [-0.5, -0.25, 0.0, 0.25, 0.5] {
        let shares = LABELS.map(|label| {
            let own = scores.iter().filter(|(found, _)| *found == label);
            let above = own.clone().filter(|(_, score)| *score > threshold).count();
            format!("{above} of {} {label}", own.count())
        });
        println!("above {threshold:5}: {}", shares.join(", "));
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let table = fs::read_to_string(folder.join("data/train.tsv"))?;
    let mut samples = Vec::new();
    for line in table.lines() {
        match line.split('\t').collect::<Vec<_>>()[..] {
            [_language, label, text] if LABELS.contains(&label) => {
                samples.push(Sample { label, buckets: features::of(text) });
            }
            _ => return Err(format!("not a language, a label and a sentence: {line}").into()),
        }
    }
    cross_validate(&samples);
    fs::write(folder.join("weights.bin"), Classifier::train(samples.iter().collect()).to_bytes())?;
    Ok(())
}
