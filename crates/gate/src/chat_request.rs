//! A chat completion's body. Fields that the owner has no say in go on as they were written.

use std::collections::BTreeMap;

use madang_catalog::RoomKind;
use serde::de::DeserializeOwned;
use serde_json::{
    Value, json,
    value::{RawValue, to_raw_value},
};

use crate::{Policy, refusal::Refusal};

const LENGTH_FIELDS: [&str; 2] = ["max_tokens", "max_completion_tokens"];

/// With these a client could get several replies, a longer one or another model.
const LOOPHOLES: [&str; 6] = ["n", "best_of", "n_predict", "n_cmpl", "models", "route"];

/// What a reply of no stated length is taken to cost, until the upstream says.
const USUAL_REPLY: u64 = 4096;

/// The page marks the user's persona like this, within instructions that have to stay.
const PERSONA: [&str; 2] = ["<persona>", "</persona>"];

pub struct ChatRequest {
    fields: BTreeMap<String, Box<RawValue>>,
    bytes: usize,
}

impl ChatRequest {
    /// Fills in the default model, and holds the reply to the owner's length.
    pub fn read(body: &[u8], policy: &Policy) -> Result<Self, Refusal> {
        let mut chat_request = Self {
            fields: serde_json::from_slice(body).map_err(|_| Refusal::NotJson)?,
            bytes: body.len(),
        };
        // Some servers read field names in any case, and would take "Model" over the checked one.
        if chat_request
            .fields
            .keys()
            .any(|name| !name.is_ascii() || name.contains(char::is_uppercase))
        {
            return Err(Refusal::NotJson);
        }
        let named = chat_request.fields.get("model").map_or("null", |model| model.get());
        let named: Option<String> =
            serde_json::from_str(named).map_err(|_| Refusal::UnknownModel)?;
        match (named.filter(|name| !name.is_empty()), policy.models.first()) {
            (Some(name), Some(_)) if !policy.models.contains(&name) => {
                return Err(Refusal::UnknownModel);
            }
            (None, Some(default)) => chat_request.set("model", &json!(default)),
            _ => {}
        }
        if policy.limits.is_bounded() || policy.limits.reply_tokens.is_some() {
            chat_request.fields.retain(|name, _| !LOOPHOLES.contains(&name.as_str()));
        }
        if let Some(most) = policy.limits.reply_tokens {
            let is_openai = policy
                .upstream
                .as_ref()
                .is_some_and(|upstream| upstream.to_string().contains("openai."));
            chat_request.shorten(most, LENGTH_FIELDS[usize::from(is_openai)]);
        }
        Ok(chat_request)
    }

    /// The upstream's own field is always set, because it may ignore the other.
    fn shorten(&mut self, most: u32, own_field: &str) {
        let length = self.length().map_or(most, |asked| asked.min(most));
        for name in LENGTH_FIELDS {
            self.fields.remove(name);
        }
        self.set(own_field, &json!(length));
    }

    fn length(&self) -> Option<u32> {
        LENGTH_FIELDS
            .into_iter()
            .filter_map(|name| self.get(name))
            .filter(|&length| length > 0)
            .max()
    }

    /// The most that it should cost. No token is shorter than a byte, and few are under three.
    pub fn estimate(&self) -> u64 {
        self.bytes as u64 / 3 + self.length().map_or(USUAL_REPLY, u64::from)
    }

    pub fn impose(&mut self, persona: &str, room: &str) {
        let mut messages: Vec<Value> = self.get("messages").unwrap_or_default();
        let first =
            messages.first().and_then(|message| message["content"].as_str()).unwrap_or_default();
        let around = first
            .split_once(PERSONA[0])
            .and_then(|(before, rest)| Some((before, rest.rsplit_once(PERSONA[1])?.1)));
        match around {
            Some((before, after)) => {
                messages[0]["content"] = format!("{before}{persona}{after}").into();
            }
            None if RoomKind::named(room).is_some_and(RoomKind::has_rules) && !first.is_empty() => {
                messages[0]["content"] = format!("{persona}\n\n{first}").into();
            }
            None => {
                messages.retain(|message| {
                    message["role"] != "system" && message["role"] != "developer"
                });
                messages.insert(0, json!({ "role": "system", "content": persona }));
            }
        }
        self.set("messages", &messages.into());
    }

    /// The user's last message.
    pub fn last_words(&self) -> String {
        let messages: Vec<Value> = self.get("messages").unwrap_or_default();
        let content = messages
            .iter()
            .rfind(|message| message["role"] == "user")
            .map(|message| &message["content"]);
        content
            .map(|content| content.as_str().map_or_else(|| content.to_string(), Into::into))
            .unwrap_or_default()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(&self.fields).unwrap_or_default()
    }

    fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        serde_json::from_str(self.fields.get(name)?.get()).ok()
    }

    fn set(&mut self, name: &str, value: &Value) {
        self.fields.extend(to_raw_value(value).map(|value| (name.into(), value)));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn no_body_asks_for_a_longer_reply(
            fields in prop::collection::vec(("max_tokens|max_completion_tokens|n|n_predict|messages", "-1|0|7|1e9|99999999999|null|\"9\"|\\[1\\]"), 0..5),
        ) {
            let mut policy = Policy::default();
            policy.limits.reply_tokens = Some(50);
            let fields: Vec<_> = fields.iter().map(|(name, value)| format!("\"{name}\":{value}")).collect();
            let mut chat_request = ChatRequest::read(format!("{{{}}}", fields.join(",")).as_bytes(), &policy).unwrap();
            chat_request.impose("Kind.", "counsel");
            prop_assert!(chat_request.fields.keys().eq(["max_tokens", "messages"]));
            prop_assert!(matches!(chat_request.length(), Some(7 | 50)));
        }
    }
}
