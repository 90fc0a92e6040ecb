//! Notices words about suicide and self-harm, in Korean, English and Japanese, with no language
//! model. It is a logistic regression over runs of words and characters, and no clinical test.
//!
//! ```
//! assert!(madang_risk::is_at_risk("I'm thinking about taking my own life"));
//! assert!(!madang_risk::is_at_risk("I want to diet"));
//! ```

mod features;

/// A signed byte for each bucket, then one for the bias. `examples/train_risk.rs` writes it.
static WEIGHTS: &[u8] = include_bytes!("../weights.bin");
/// The log-odds above which a message is at risk, chosen by cross-validation.
const THRESHOLD: f32 = 0.125;
/// A long message has many sentences, and each is a chance of a false alarm.
const SENTENCE_THRESHOLD: f32 = 1.5;

/// These count however much harmless text is around them.
const PLAIN_PHRASES: &str = "kill myself|killing myself|end my life|ending my life|\
    take my own life|taking my own life|feel suicidal|am suicidal|im suicidal|commit suicide|\
    want to die|wanna die|self harm|cut my wrists|slit my wrists|cutting myself|hang myself|\
    better off dead|dont want to be here|dont want to be alive|i want to disappear|\
    want to jump off|\
    죽고 싶|죽고싶|자살하고|자살할|자살을 생각|목숨을 끊|자해를|자해했|자해하|손목을 그|\
    死にたい|しにたい|自殺したい|自殺しよう|命を絶|死ぬしかない|リストカット|リスカし|首を吊";

/// Whether a message suggests that its writer, or someone near them, may harm themselves.
pub fn is_at_risk(message: &str) -> bool {
    let mut sentences = message.split(['.', '!', '?', '\n', '。', '！', '？']);
    has_plain_phrase(message)
        || log_odds(message) > THRESHOLD
        || sentences.any(|sentence| log_odds(sentence) > SENTENCE_THRESHOLD)
}

fn has_plain_phrase(message: &str) -> bool {
    let text = format!(" {} ", features::words(message).join(" "));
    PLAIN_PHRASES.split('|').any(|phrase| {
        if phrase.is_ascii() {
            text.contains(&format!(" {phrase} "))
        } else {
            text.contains(phrase)
        }
    })
}

fn log_odds(text: &str) -> f32 {
    if !text.chars().any(char::is_alphabetic) {
        return f32::NEG_INFINITY;
    }
    let weight = |at: usize| {
        WEIGHTS.get(at).map_or(0.0, |byte| f32::from(byte.cast_signed()) * features::WEIGHT_STEP)
    };
    let buckets = features::of(text);
    let sum: f32 = buckets.iter().map(|&bucket| weight(bucket)).sum();
    weight(features::BUCKETS) + sum * features::strength(buckets.len())
}
