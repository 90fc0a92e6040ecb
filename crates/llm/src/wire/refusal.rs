//! Reads an error. Statuses differ between services, so their words count too.

use std::time::Duration;

use serde_json::Value;

use super::Key;
use crate::{Cause, Failure, Subcause};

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
const BAD_KEY: &[&str] = &[
    "api key not valid",
    "valid api key",
    "api key expired",
    "api_key_invalid",
    "invalid_api_key",
    "upstream_key_refused",
];
const NO_SUCH_MODEL: &[&str] = &[
    "model_not_found",
    "model_decommissioned",
    "model_not_allowed",
    "invalid_model",
    "deploymentnotfound",
    "is not a valid model",
];
/// With a 404, these are about the model and not the path.
const ABOUT_MODEL: &[&str] = &["model", "no endpoints found for"];
const PER_DAY: &[&str] = &["per day", "per-day"];
/// What stands before a wait in the messages of Gemini, Azure, Groq and `OpenAI`.
const BEFORE_WAIT: [&str; 3] = ["retry in ", "retry after ", "try again in "];
/// A daily limit that frees a request sooner than this is a rate like any other.
const SHORT_WAIT: Duration = Duration::from_mins(2);
const WAIT_OF_A_QUOTA: Duration = Duration::from_hours(1);

/// An error from a service.
pub struct Refusal {
    pub cause: Cause,
    pub subcause: Option<Subcause>,
    /// How long its body says to wait.
    pub wait: Option<Duration>,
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
        let status = error["code"].as_u64().or(error["status_code"].as_u64());
        let status = status.and_then(|status| status.try_into().ok());
        Self::new(status.unwrap_or(500), error)
    }

    fn new(status: u16, error: &Value) -> Self {
        let words =
            [error, &error["message"], &error["detail"]].into_iter().find_map(Value::as_str);
        let message: String = words.map_or_else(|| error.to_string(), Into::into);
        let failed_generation = match error["failed_generation"].as_str() {
            None if error["code"] == "tool_use_failed" => Some(String::new()),
            text => text.map(Into::into),
        };
        let mut refusal = Self {
            cause: Cause::Server,
            subcause: None,
            wait: wait_in_details(error).max(wait_in_words(&message)),
            message,
            evidence: evidence(error),
            failed_generation,
        };
        refusal.subcause = refusal.find_subcause(status);
        refusal.cause = refusal.find_cause(status, error);
        refusal
    }

    fn find_subcause(&self, status: u16) -> Option<Subcause> {
        // Gemini's `PerDay` comes with a short wait too, which does not help.
        let is_daily = self.mentions(&["perday"])
            || self.mentions(PER_DAY) && self.wait.is_none_or(|wait| wait > SHORT_WAIT)
            || self.wait >= Some(WAIT_OF_A_QUOTA);
        let lacks_model = self.mentions(NO_SUCH_MODEL)
            || status == 404
                && self.mentions(ABOUT_MODEL)
                && !self.mentions(&["tool", "data policy"]);
        if status == 429 && is_daily && !self.mentions(&["limit: 0"]) {
            Some(Subcause::DailyQuota)
        } else if self.mentions(&["content_filter"]) {
            Some(Subcause::Filtered)
        } else {
            lacks_model.then_some(Subcause::NoSuchModel)
        }
    }

    fn find_cause(&self, status: u16, error: &Value) -> Cause {
        match status {
            429 if let Some(time) = error["resets_at"].as_u64() => Cause::Rationed(time),
            403 if error["code"] == "invite_needed" => Cause::Uninvited,
            _ if self.subcause == Some(Subcause::DailyQuota) => Cause::NoCredit,
            _ if self.subcause == Some(Subcause::Filtered) => Cause::Refused,
            _ if self.subcause == Some(Subcause::NoSuchModel) => Cause::NotFound,
            _ if status == 402 || self.mentions(NO_CREDIT) => Cause::NoCredit,
            // Gemini says this of a model that has no free tier.
            429 if self.mentions(&["limit: 0"]) => Cause::NoCredit,
            429 if self.mentions(&["request too large"]) => Cause::TooLong,
            429 | 503 | 529 => Cause::Busy,
            _ if status == 413 || self.mentions(TOO_LONG) => Cause::TooLong,
            _ if status == 401 || self.mentions(BAD_KEY) => Cause::BadKey,
            403 if self.mentions(&["key", "permission", "auth"]) => Cause::BadKey,
            404 => Cause::NotFound,
            ..500 => Cause::Refused,
            _ if self.mentions(&["upstream_unreachable", "upstream_redirected"]) => {
                Cause::Unreachable
            }
            _ if self.mentions(&["upstream_silent"]) => Cause::Stalled,
            _ if self.mentions(&["overloaded", "rate_limit"]) => Cause::Busy,
            _ => Cause::Server,
        }
    }

    pub fn mentions(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.evidence.contains(word))
    }

    /// Services quote a wrong key back, so it is taken out here.
    pub fn into_failure(self, key: &Key) -> Failure {
        let words: String =
            key.redact(self.message.trim()).chars().take(MAX_DETAIL_CHARS).collect();
        Failure::new(self.cause, self.subcause, &words)
    }
}

/// The error without the user's and the model's words, which could say anything.
fn evidence(error: &Value) -> String {
    let mut error = error.clone();
    for quotation in ["/failed_generation", "/metadata/flagged_input"] {
        error.pointer_mut(quotation).map(Value::take);
    }
    error.to_string().to_lowercase()
}

fn duration(text: &str) -> Option<Duration> {
    // No real wait is longer to write, and the parser panics at the very top of its range.
    if text.len() > 20 { None } else { humantime::parse_duration(text).ok() }
}

/// Google's `RetryInfo`.
fn wait_in_details(error: &Value) -> Option<Duration> {
    let delay = error["details"].as_array()?.iter().find_map(|it| it["retryDelay"].as_str())?;
    duration(delay)
}

/// Reads `9m38.016s`, `250ms` and `37 seconds`.
fn wait_in_words(message: &str) -> Option<Duration> {
    let message = message.to_lowercase();
    let (_, rest) = BEFORE_WAIT.iter().find_map(|phrase| message.split_once(phrase))?;
    let mut words = rest.split_whitespace().map(|word| word.trim_end_matches(['.', ',']));
    let number = words.next()?;
    let with_unit = |unit: &str| duration(&format!("{number}{unit}"));
    with_unit("").or_else(|| with_unit(words.next()?))
}
