//! What an upstream's error means to the gate. A 400 can quote a visitor's words, so nothing in the
//! middle of its message is believed.

use http::StatusCode;
use madang_llm::{Cause, Failure, Subcause};
use serde_json::Value;

use crate::refusal::Refusal;

/// Gemini and Anthropic report on the account with a 400, whose message begins like this.
const ABOUT_ACCOUNT: [&str; 4] =
    ["API key not valid", "API key expired", "Please pass a valid API key", "Your credit balance"];

pub struct UpstreamError {
    status: StatusCode,
    /// The response's body, without the key.
    pub text: String,
    json: Value,
    failure: Failure,
}

impl UpstreamError {
    pub fn new(status: StatusCode, text: String) -> Self {
        let failure = Failure::of_response(status.as_u16(), &text);
        Self { status, json: text.parse().unwrap_or_default(), text, failure }
    }

    pub fn words(&self) -> &str {
        self.failure.words()
    }

    /// Groq refuses a malformed tool call after the model has written it.
    pub fn failed_generation(&self) -> Option<&str> {
        self.json["error"]["failed_generation"].as_str()
    }

    pub fn is_about_request(&self) -> bool {
        [StatusCode::BAD_REQUEST, StatusCode::UNPROCESSABLE_ENTITY].contains(&self.status)
    }

    pub fn is_not_found(&self) -> bool {
        self.status == StatusCode::NOT_FOUND || self.is_model_gone()
    }

    pub fn is_model_gone(&self) -> bool {
        self.status == StatusCode::NOT_FOUND
            && self.failure.subcause() == Some(Subcause::NoSuchModel)
            || self.json["error"]["code"] == "model_decommissioned"
    }

    /// What the visitor is told in its place, if it is about the owner's account.
    pub fn owners_trouble(&self) -> Option<Refusal> {
        if self.is_about_request() && !ABOUT_ACCOUNT.iter().any(|it| self.words().starts_with(it)) {
            return None;
        }
        match self.failure.cause {
            Cause::BadKey => Some(Refusal::OwnersKey),
            Cause::NoCredit => Some(Refusal::OwnersCredit(self.status.as_u16())),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_visitors_words_are_not_taken_for_the_upstreams() {
        let error = |message: &str| {
            let body = json!({ "error": { "message": message } }).to_string();
            UpstreamError::new(StatusCode::BAD_REQUEST, body)
        };
        let echo = error("Invalid role: 'invalid_api_key model_not_found failed_generation'");
        assert!(echo.owners_trouble().is_none() && !echo.is_not_found());
        assert_eq!(echo.failed_generation(), None);
        assert!(matches!(error("API key not valid.").owners_trouble(), Some(Refusal::OwnersKey)));
    }
}
