//! JSON among a model's words.

use std::ops::Range;

use serde_json::{Deserializer, Value};

/// Bounds the work on a reply that is full of braces and holds no JSON.
const MAX_BRACES_TRIED: usize = 200;

/// What `read` makes of each JSON object in a text, and where each stands. An object that it
/// makes nothing of is searched for others inside.
pub fn json_objects<T>(text: &str, read: impl Fn(&Value) -> Option<T>) -> Vec<(Range<usize>, T)> {
    let mut found = Vec::new();
    let mut from = 0;
    for _ in 0..MAX_BRACES_TRIED {
        let Some(start) = text[from..].find('{').map(|brace| from + brace) else { break };
        let mut values = Deserializer::from_str(&text[start..]).into_iter::<Value>();
        let item = values.next().and_then(Result::ok).and_then(|value| read(&value));
        from = start + if item.is_some() { values.byte_offset() } else { 1 };
        found.extend(item.map(|item| (start..from, item)));
    }
    found
}
