//! What a service's list of models offers, and which of them to start with.

use std::{
    cmp::Reverse,
    time::{Duration, UNIX_EPOCH},
};

use serde_json::Value;

use crate::Service;

/// Services list these beside their chat models.
const NOT_FOR_CHAT: [&str; 17] = [
    "embed",
    "rerank",
    "whisper",
    "tts",
    "transcribe",
    "audio",
    "realtime",
    "image",
    "dall-e",
    "sora",
    "moderation",
    "guard",
    "search",
    "codex",
    "computer-use",
    "babbage",
    "davinci",
];

/// Where services state a model's context length. What a server has loaded comes first, because it
/// can be far less than what the model could take.
const CONTEXT_FIELDS: [&str; 7] = [
    "/loaded_context_length",
    "/meta/n_ctx",
    "/context_length",
    "/context_window",
    "/max_model_len",
    "/max_input_tokens",
    "/max_context_length",
];

/// A model that a service offers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListedModel {
    /// What the service calls it.
    pub name: String,
    /// The tokens that a prompt and its reply may have together, if the service says.
    pub context_length: Option<u32>,
    /// Whether Madang's proxy says that a runtime for local models serves it.
    pub is_local: bool,
    /// Whether a day has been set for its shutdown.
    is_retiring: bool,
}

/// The models of a service that are not retired, in the service's order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ModelList(Vec<ListedModel>);

impl ModelList {
    /// Reads the answer to `GET /models`, at this time since the Unix epoch.
    pub fn read(list: &Value, now: Duration) -> Option<Self> {
        let offered = entries(list)?.filter_map(|entry| {
            let shutdown = shutdown(entry);
            if entry["active"] == false || shutdown.is_some_and(|time| time <= now) {
                return None;
            }
            Some(ListedModel {
                name: entry["id"].as_str()?.into(),
                context_length: context_length(entry),
                is_local: entry["local_runtime"] == true,
                is_retiring: shutdown.is_some(),
            })
        });
        Some(Self(offered.collect()))
    }

    /// Each of them.
    pub fn models(&self) -> &[ListedModel] {
        &self.0
    }

    /// All of them, from the best to start with. Chat models that are cheap and new come first.
    pub fn ranked(&self, service: Service) -> Vec<&ListedModel> {
        let favourites = favourites(service);
        let mut models: Vec<&ListedModel> = self.0.iter().collect();
        models.sort_by_cached_key(|model| {
            let name = model.name.to_ascii_lowercase();
            let is_other_kind = NOT_FOR_CHAT.iter().any(|part| name.contains(part));
            let favourite = favourites.iter().position(|part| name.contains(part));
            // The shortest name is the alias that follows updates, and not a dated snapshot.
            let within_family =
                favourite.map(|_| (name.contains("preview"), Reverse(version(&name)), name.len()));
            let family = favourite.unwrap_or(favourites.len());
            (is_other_kind, family, model.is_retiring, within_family)
        });
        models
    }
}

/// Parts of the names of cheap, able models, best first. Each names a family, and no one release.
const fn favourites(service: Service) -> &'static [&'static str] {
    match service {
        Service::OpenAi => &["-luna", "-mini", "-nano"],
        Service::Anthropic => &["haiku", "sonnet"],
        // A free key gets about 500 requests a day of Flash-Lite, and 20 of Flash.
        Service::Gemini => &["flash-lite-latest", "flash-lite", "flash-latest", "flash"],
        Service::OpenRouter => &["openrouter/auto", "openrouter/free", ":free"],
        Service::Groq => &["gpt-oss", "versatile"],
        _ => &[],
    }
}

/// The first number of a name, with its minor part: (5, 6) for `gpt-5.6` and for `haiku-5-6`.
fn version(name: &str) -> (u8, u8) {
    let from_digits = name.trim_start_matches(|character: char| !character.is_ascii_digit());
    let mut parts = from_digits.split(['.', '-']).map(|part| part.parse().unwrap_or(0));
    (parts.next().unwrap_or(0), parts.next().unwrap_or(0))
}

pub(crate) fn entries(list: &Value) -> Option<impl Iterator<Item = &Value>> {
    // Together sends a bare array, and Ollama with no model installed sends null.
    let data = if list.is_array() { list } else { list.get("data")? };
    Some(data.as_array().into_iter().flatten())
}

pub(crate) fn context_length(entry: &Value) -> Option<u32> {
    let lengths = CONTEXT_FIELDS.iter().filter_map(|field| entry.pointer(field)?.as_u64());
    lengths.filter_map(|length| length.try_into().ok()).find(|&length| length > 0)
}

fn shutdown(entry: &Value) -> Option<Duration> {
    let date = entry["shutdown_date"].as_str().or(entry["expiration_date"].as_str())?;
    let midnight = humantime::parse_rfc3339(&format!("{}T00:00:00Z", date.get(..10)?)).ok()?;
    midnight.duration_since(UNIX_EPOCH).ok()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// 2026-01-01.
    const NOW: Duration = Duration::from_hours(490_896);

    #[test]
    fn a_cheap_and_new_chat_model_comes_first() {
        use Service::{Anthropic, Gemini, Groq, Ollama, OpenAi, OpenRouter};
        for (service, names, expected) in [
            (OpenAi, "dall-e-3 gpt-9-mini-tts o4-mini gpt-5-mini-2025 gpt-5-mini", "gpt-5-mini"),
            (OpenAi, "gpt-5-mini gpt-5.4-mini gpt-6-codex-mini gpt-4o-mini", "gpt-5.4-mini"),
            (OpenAi, "gpt-5.6-luna gpt-6-astra gpt-6-luna gpt-5.4-mini", "gpt-6-luna"),
            (
                Anthropic,
                "claude-3-haiku-20240307 claude-haiku-4-5 claude-opus-5",
                "claude-haiku-4-5",
            ),
            (Gemini, "gemini-flash-latest gemini-2.5-flash-lite", "gemini-2.5-flash-lite"),
            (OpenRouter, "a/b a/c:free openrouter/auto", "openrouter/auto"),
            (Groq, "whisper x openai/gpt-oss-20b", "openai/gpt-oss-20b"),
            (Ollama, "nomic-embed-text qwen3:4b gemma4", "qwen3:4b"),
        ] {
            let data: Value = names.split(' ').map(|name| json!({ "id": name })).collect();
            let list = ModelList::read(&data, NOW).unwrap();
            assert_eq!(list.ranked(service)[0].name, expected);
        }
    }

    #[test]
    fn retired_models_are_left_out_and_retiring_ones_come_later() {
        let data = json!({ "data": [
            { "id": "gpt-9-mini", "shutdown_date": "2026-01-01" },
            { "id": "gpt-8-mini", "expiration_date": "2025-06-30" },
            { "id": "gpt-7-mini", "active": false },
            { "id": "gpt-6-mini", "shutdown_date": "2026-01-02" },
            { "id": "gpt-5-mini", "shutdown_date": null },
        ] });
        let list = ModelList::read(&data, NOW).unwrap();
        let names: Vec<_> = list.ranked(Service::OpenAi).iter().map(|it| &it.name).collect();
        assert_eq!(names, ["gpt-5-mini", "gpt-6-mini"]);
    }

    #[test]
    fn the_context_length_is_the_one_in_force() {
        for (entry, expected) in [
            (json!({ "context_window": 131_072 }), Some(131_072)),
            (json!({ "max_context_length": 32_768, "loaded_context_length": 4096 }), Some(4096)),
            (json!({ "meta": { "n_ctx_train": 8192 } }), None),
            (json!({ "max_input_tokens": null, "context_length": 0 }), None),
        ] {
            assert_eq!(context_length(&entry), expected, "{entry}");
        }
    }
}
