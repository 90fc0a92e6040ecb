//! A request's messages. Those that the gate does not rewrite keep every byte.

use madang_catalog::RoomKind;
use serde::{Deserialize, Serialize};
use serde_json::{
    Value, json,
    value::{RawValue, to_raw_value},
};

use crate::refusal::Refusal;

/// The page marks the user's persona like this, within instructions that have to stay.
const OPEN: &str = "<persona>";
const CLOSE: &str = "</persona>";

#[derive(Default, Deserialize, Serialize)]
pub struct Messages(Vec<Box<RawValue>>);

#[derive(Deserialize)]
struct Envelope<'m> {
    role: String,
    #[serde(borrow)]
    content: Option<&'m RawValue>,
}

fn envelope(message: &RawValue) -> Result<Envelope<'_>, Refusal> {
    serde_json::from_str(message.get()).map_err(|_| Refusal::Messages)
}

impl Envelope<'_> {
    fn is_instruction(&self) -> bool {
        self.role == "system" || self.role == "developer"
    }
}

impl Messages {
    /// Puts in the owner's persona. Nothing is taken out, unless it is plainly the user's own.
    pub fn impose(&mut self, persona: &str, room: &str) -> Result<(), Refusal> {
        let envelopes = self.0.iter().map(|message| envelope(message));
        let is_instruction: Vec<bool> =
            envelopes.map(|it| Ok(it?.is_instruction())).collect::<Result<_, Refusal>>()?;
        let first = self.0.first().map_or("null", |message| message.get());
        let mut first: Value = serde_json::from_str(first).map_err(|_| Refusal::Messages)?;
        let has_rules = RoomKind::named(room).is_some_and(RoomKind::has_rules);
        match first["content"].as_str() {
            Some(text) if has_rules || text.contains(OPEN) => {
                // Where there are rules, marks can only come from a bot's text or a user's.
                let marked = if has_rules { None } else { replace_marked(text, persona) };
                first["content"] = marked.unwrap_or_else(|| format!("{persona}\n\n{text}")).into();
                self.0.splice(..1, to_raw_value(&first));
            }
            _ => {
                let mut is_instruction = is_instruction.into_iter();
                self.0.retain(|_| has_rules || is_instruction.next() == Some(false));
                self.0.splice(..0, to_raw_value(&json!({ "role": "system", "content": persona })));
            }
        }
        Ok(())
    }

    /// The user's last message. Content that is no plain text is given as its JSON.
    pub fn last_words(&self) -> String {
        let mut envelopes = self.0.iter().filter_map(|message| envelope(message).ok());
        let content = envelopes.rfind(|it| it.role == "user").and_then(|it| it.content);
        let json = content.map_or("", RawValue::get);
        serde_json::from_str(json).unwrap_or_else(|_| json.into())
    }
}

/// Nothing unless there is exactly one pair of marks.
fn replace_marked(text: &str, persona: &str) -> Option<String> {
    let (before, rest) = text.split_once(OPEN)?;
    let (_, after) = rest.split_once(CLOSE)?;
    let marks = text.matches(OPEN).chain(text.matches(CLOSE)).count();
    (marks == 2).then(|| format!("{before}{persona}{after}"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_persona_takes_nothing_from_a_room_with_rules(
            texts in prop::collection::vec("(<persona>|</persona>|가|a){0,6}", 1..4),
            is_in_parts in any::<bool>(),
        ) {
            let content = |text| if is_in_parts { json!([{ "text": text }]) } else { json!(text) };
            let sent: Value = texts.iter().map(|text| json!({ "role": "system", "content": content(text) })).collect();
            let mut messages: Messages = serde_json::from_str(&sent.to_string()).unwrap();
            messages.impose("An owl.", "chat").unwrap();
            let passed = serde_json::to_string(&messages).unwrap();
            prop_assert!(passed.contains("An owl."));
            prop_assert_eq!(messages.0.len(), texts.len() + usize::from(is_in_parts));
            prop_assert!(texts.iter().all(|text| passed.contains(text)));
        }
    }
}
