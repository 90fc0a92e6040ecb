//! A logged answer, as a person would read it.

use serde_json::{Deserializer, Value};

/// The words of an answer. A tool call's arguments are JSON, of which only the values are kept.
pub fn readable(answer: &str) -> String {
    let start = answer.find('{').unwrap_or(answer.len());
    let (words, calls) = answer.split_at(start);
    let calls: Result<Vec<Value>, _> = Deserializer::from_str(calls).into_iter().collect();
    let Ok(calls) = calls else { return answer.trim().into() };
    let fields = calls.iter().filter_map(Value::as_object).flatten();
    let lines = fields.map(|(name, value)| match value {
        Value::String(text) if name == "text" => text.clone(),
        Value::String(text) => format!("{name}: {text}"),
        other => format!("{name}: {other}"),
    });
    let lines: Vec<String> = [words.trim().to_owned()].into_iter().chain(lines).collect();
    lines.join("\n").trim().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn calls_become_words_and_other_text_stays() {
        assert_eq!(readable(r#"{"text": "I hear\nyou."}"#), "I hear\nyou.");
        assert_eq!(readable(r#"Mine.{"point":"h8"}{"x":1}"#), "Mine.\npoint: h8\nx: 1");
        assert_eq!(readable("1: a {brace} stays"), "1: a {brace} stays");
    }
}
