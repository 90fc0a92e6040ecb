//! What the classifier sees of a text: short runs of words, or of characters, as hashed numbers.

use std::hash::Hasher;

use fnv::FnvHasher;

/// How many weights there are. Most are zero, so they compress well; fewer would cost accuracy.
pub const BUCKETS: usize = 1 << 20;
/// A weight is stored as a multiple of this.
pub const WEIGHT_STEP: f32 = 0.25;
const LONGEST_RUN: usize = 3;

/// Lower-case words, with no punctuation.
pub fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['\'', '’'], "");
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(Into::into).collect()
}

/// The buckets of a text's runs, each once.
pub fn of(text: &str) -> Vec<usize> {
    let mut tokens = vec!["^".to_owned()];
    for word in words(text) {
        // Japanese has no spaces, and Korean ones are often left out, so those go by character.
        if word.chars().all(is_latin) {
            tokens.push(word);
        } else {
            tokens.extend(word.chars().map(String::from));
        }
    }
    tokens.push("$".into());
    let runs = (1..=LONGEST_RUN).flat_map(|length| tokens.windows(length));
    let mut buckets: Vec<usize> = runs.map(bucket).collect();
    buckets.sort_unstable();
    buckets.dedup();
    buckets
}

/// What each of this many features counts for, so that long and short texts score alike.
#[expect(clippy::cast_precision_loss, reason = "there are far fewer buckets than an f32 can count")]
pub fn strength(count: usize) -> f32 {
    (count as f32).sqrt().recip()
}

const fn is_latin(c: char) -> bool {
    c < '\u{250}'
}

#[expect(clippy::cast_possible_truncation, reason = "only the low bits are wanted")]
fn bucket(run: &[String]) -> usize {
    let mut hasher = FnvHasher::default();
    hasher.write(run.join(" ").as_bytes());
    let hash = hasher.finish();
    (hash ^ hash >> 32) as usize % BUCKETS
}
