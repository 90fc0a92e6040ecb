//! Reads an error. Statuses differ between services, so their words count too.

use serde_json::Value;

use super::Key;
use crate::{Cause, Failure};

const MAX_DETAIL_CHARS: usize = 400;

const NO_CREDIT: &[&str] = &[
    "insufficient_quota",
    "credit balance",
    "insufficient credits",
    "insufficient balance",
    "billing_hard_limit",
];
const TOO_LONG: &[&str] = &[
    "context_length_exceeded",
    "exceeds the context window",
    "prompt is too long",
    "input token count",
    "maximum context length",
    "reduce the length",
    "greater than the context length",
    "exceeds the available context size",
];
/// Gemini says these with a 400.
const BAD_KEY: &[&str] =
    &["api key not valid", "valid api key", "api_key_invalid", "invalid_api_key"];

/// An error from a service.
pub struct Refusal {
    pub cause: Cause,
    message: String,
    /// All that the error says, codes and parameter names included, in lower case.
    evidence: String,
    /// What the model wrote, when Groq refuses to pass on a malformed tool call.
    pub failed_generation: Option<String>,
}

impl Refusal {
    pub fn of_response(status: u16, body: &str) -> Self {
        let Ok(json) = serde_json::from_str::<Value>(body) else {
            // A gateway's HTML page says nothing that its status does not.
            let is_page = body.trim().is_empty() || body.trim_start().starts_with('<');
            let words = if is_page { format!("HTTP {status}") } else { body.into() };
            return Self::new(status, &words.into());
        };
        // Gemini wraps its error in an array.
        let json = json.get(0).unwrap_or(&json);
        Self::new(status, json.get("error").unwrap_or(json))
    }

    pub fn in_stream(error: &Value) -> Self {
        let status = error["code"].as_u64().and_then(|code| code.try_into().ok());
        Self::new(status.unwrap_or(500), error)
    }

    fn new(status: u16, error: &Value) -> Self {
        let words =
            [error, &error["message"], &error["detail"]].into_iter().find_map(Value::as_str);
        let failed_generation = error["failed_generation"].as_str().map(Into::into);
        let mut refusal = Self {
            cause: Cause::Server,
            message: words.map_or_else(|| error.to_string(), Into::into),
            evidence: error.to_string().to_lowercase(),
            failed_generation,
        };
        refusal.cause = match status {
            429 if let Some(time) = error["resets_at"].as_u64() => Cause::Rationed(time),
            403 if error["code"] == "invite_needed" => Cause::Uninvited,
            _ if status == 402 || refusal.mentions(NO_CREDIT) => Cause::NoCredit,
            429 | 503 | 529 => Cause::Busy,
            _ if status == 413 || refusal.mentions(TOO_LONG) => Cause::TooLong,
            _ if status == 401 || refusal.mentions(BAD_KEY) => Cause::BadKey,
            403 if refusal.mentions(&["key", "permission", "auth"]) => Cause::BadKey,
            404 => Cause::NotFound,
            ..500 => Cause::Refused,
            _ if refusal.mentions(&["upstream_unreachable"]) => Cause::Unreachable,
            _ if refusal.mentions(&["overloaded", "rate_limit"]) => Cause::Busy,
            _ => Cause::Server,
        };
        refusal
    }

    pub fn mentions(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.evidence.contains(word))
    }

    /// Services quote a wrong key back, so it is taken out here.
    pub fn into_failure(self, key: &Key) -> Failure {
        let detail = key.redact(self.message.trim()).chars().take(MAX_DETAIL_CHARS).collect();
        Failure { cause: self.cause, detail }
    }
}
