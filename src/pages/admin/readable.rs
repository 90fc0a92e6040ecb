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

/// A group chat's message and answer, without the room's direction and with names for numbers.
pub fn as_chat(said: &str, answered: &str) -> Option<[String; 2]> {
    let (message, direction) = said.rsplit_once("\n[")?;
    let (_, speakers) = direction.split_once("Speaking next: ")?;
    let names: Vec<(&str, &str)> = speakers
        .split(')')
        .filter_map(|speaker| speaker.trim_start_matches([',', ' ']).split_once(" ("))
        .collect();
    let named = answered.lines().map(|line| {
        let labelled = names.iter().find_map(|(number, name)| {
            Some(format!("{name}:{}", line.strip_prefix(number)?.strip_prefix(':')?))
        });
        labelled.unwrap_or_else(|| line.into())
    });
    let message = message.strip_prefix("0: ").unwrap_or(message).trim();
    Some([message.into(), named.collect::<Vec<_>>().join("\n")])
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

    #[test]
    fn a_chats_numbers_become_names() {
        let said = "0: Hi all\n\n[Speaking next: 1 (민아), 12 (Joon).]";
        let talk = as_chat(said, "1: Hello!\n12: Late?\n3: Me too").unwrap();
        assert_eq!(talk, ["Hi all", "민아: Hello!\nJoon: Late?\n3: Me too"]);
        assert_eq!(as_chat("A list:\n[one]", "Fine"), None);
    }
}
