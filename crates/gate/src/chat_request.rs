//! A chat completion's body. Fields that the owner has no say in go on as they were written.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{
    json,
    value::{RawValue, to_raw_value},
};

use crate::{
    Limits, Policy,
    dialect::{Dialect, MAX_COMPLETION_TOKENS, MAX_TOKENS, STREAM_OPTIONS},
    messages::Messages,
    refusal::Refusal,
};

/// All that passes once a limit is set. Other fields could buy several replies, a longer one,
/// another model, a dearer tier or a paid search.
const SAFE_FIELDS: [&str; 26] = [
    "model",
    "messages",
    "stream",
    STREAM_OPTIONS,
    MAX_TOKENS,
    MAX_COMPLETION_TOKENS,
    "temperature",
    "top_p",
    "top_k",
    "min_p",
    "seed",
    "stop",
    "frequency_penalty",
    "presence_penalty",
    "repeat_penalty",
    "repetition_penalty",
    "tools",
    "tool_choice",
    "parallel_tool_calls",
    "functions",
    "function_call",
    "response_format",
    "grammar",
    "reasoning_effort",
    "verbosity",
    "user",
];

/// Under a budget, unless the owner sets a length. A longer one could shut everyone else out.
pub const LONGEST_REPLY: u32 = 32_768;

type Fields = BTreeMap<String, Box<RawValue>>;

pub struct ChatRequest {
    fields: Fields,
    limits: Limits,
    /// How long the prompt is, near enough.
    pub bytes: usize,
}

impl ChatRequest {
    /// Fills in the owner's default model, and leaves out what could get round a limit.
    pub fn read(body: &[u8], policy: &Policy) -> Result<Self, Refusal> {
        let fields: Fields = serde_json::from_slice(body).map_err(|_| Refusal::NotJson)?;
        // Some servers read field names in any case, and would take "Model" over the checked one.
        if fields.keys().any(|name| !name.is_ascii() || name.contains(char::is_uppercase)) {
            return Err(Refusal::NotJson);
        }
        let mut request = Self { fields, limits: policy.limits, bytes: body.len() };
        if request.has("model") && request.get::<String>("model").is_none() {
            return Err(Refusal::UnknownModel);
        }
        match (request.model(), policy.models.first()) {
            (Some(name), Some(_)) if !policy.models.contains(&name) => {
                return Err(Refusal::UnknownModel);
            }
            (None, Some(default)) => request.set_model(default),
            _ => {}
        }
        if policy.limits.is_bounded() || policy.limits.reply_tokens.is_some() {
            request.fields.retain(|name, _| SAFE_FIELDS.contains(&name.as_str()));
            request.keep_only_functions();
        }
        Ok(request)
    }

    /// Any other kind of tool runs at the service, which charges for it.
    fn keep_only_functions(&mut self) {
        #[derive(Deserialize)]
        struct Tool {
            r#type: String,
        }

        let mut tools: Vec<Box<RawValue>> = self.get("tools").unwrap_or_default();
        tools.retain(|tool| {
            serde_json::from_str(tool.get()).is_ok_and(|tool: Tool| tool.r#type == "function")
        });
        if !tools.is_empty() {
            self.set("tools", &tools);
        } else if self.fields.remove("tools").is_some() {
            self.fields.remove("tool_choice");
        }
    }

    pub fn model(&self) -> Option<String> {
        self.get("model").filter(|name: &String| !name.is_empty())
    }

    pub fn set_model(&mut self, name: &str) {
        self.set("model", &name);
    }

    /// The longest reply that is asked for and allowed.
    pub fn length(&self) -> Option<u32> {
        let asked = [MAX_TOKENS, MAX_COMPLETION_TOKENS].map(|name| self.get::<u32>(name));
        let asked = asked.into_iter().flatten().filter(|&length| length > 0).max();
        match (self.limits.reply_tokens, self.limits.daily_tokens) {
            (Some(most), _) => Some(asked.unwrap_or(most).min(most)),
            (None, Some(_)) => asked.map(|asked| asked.min(LONGEST_REPLY)),
            (None, None) => asked,
        }
    }

    /// Whether the upstream is asked for a count that the client has not asked for.
    pub fn hides_usage(&self) -> bool {
        let options: serde_json::Value = self.get(STREAM_OPTIONS).unwrap_or_default();
        self.needs_usage() && options["include_usage"] != true
    }

    fn needs_usage(&self) -> bool {
        self.limits.daily_tokens.is_some() && self.get("stream") == Some(true)
    }

    pub fn impose(&mut self, persona: &str, room: &str) -> Result<(), Refusal> {
        let mut messages = self.messages()?;
        messages.impose(persona, room)?;
        self.set("messages", &messages);
        self.bytes += persona.len();
        Ok(())
    }

    /// The user's last message.
    pub fn last_words(&self) -> String {
        self.messages().map(|messages| messages.last_words()).unwrap_or_default()
    }

    fn messages(&self) -> Result<Messages, Refusal> {
        if self.has("messages") {
            self.get("messages").ok_or(Refusal::Messages)
        } else {
            Ok(Messages::default())
        }
    }

    /// The body for the upstream. Under a limit on tokens it states its length in the field that
    /// the upstream obeys, and under a budget it asks for the count.
    pub fn to_bytes(&self, dialect: Dialect) -> Vec<u8> {
        let length = self.length().and_then(|length| to_raw_value(&length).ok());
        let usage_option = to_raw_value(&json!({ "include_usage": true })).ok();
        let mut fields: BTreeMap<&str, Option<&RawValue>> =
            self.fields.iter().map(|(name, value)| (name.as_str(), Some(&**value))).collect();
        if self.limits.daily_tokens.or(self.limits.reply_tokens).is_some() {
            fields.extend([(MAX_TOKENS, None), (MAX_COMPLETION_TOKENS, None)]);
            fields.insert(dialect.length_field, length.as_deref());
        }
        if self.needs_usage() {
            let option = if dialect.takes_stream_options { usage_option.as_deref() } else { None };
            fields.insert(STREAM_OPTIONS, option);
        }
        fields.retain(|_, value| value.is_some());
        serde_json::to_vec(&fields).unwrap_or_default()
    }

    fn has(&self, name: &str) -> bool {
        self.fields.get(name).is_some_and(|value| value.get() != "null")
    }

    fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        serde_json::from_str(self.fields.get(name)?.get()).ok()
    }

    fn set(&mut self, name: &str, value: &impl Serialize) {
        self.fields.extend(to_raw_value(value).map(|value| (name.into(), value)));
    }
}

#[cfg(test)]
mod tests {
    use madang_llm::Service;
    use proptest::prelude::*;
    use serde_json::Value;

    use super::*;

    proptest! {
        #[test]
        fn no_body_asks_for_a_longer_reply(
            fields in prop::collection::vec(("max_tokens|max_completion_tokens|n|n_predict|tools", "-1|0|7|1e9|99999999999|null|\"9\"|\\[1\\]"), 0..5),
        ) {
            let mut policy = Policy::default();
            policy.limits.reply_tokens = Some(50);
            let fields: Vec<_> = fields.iter().map(|(name, value)| format!("\"{name}\":{value}")).collect();
            let request = ChatRequest::read(format!("{{{}}}", fields.join(",")).as_bytes(), &policy).unwrap();
            let sent: Value = serde_json::from_slice(&request.to_bytes(Dialect::of(Service::Other))).unwrap();
            let allowed = [7, 50].map(|length| json!({ "max_tokens": length }));
            prop_assert!(allowed.contains(&sent), "{}", sent);
        }
    }
}
