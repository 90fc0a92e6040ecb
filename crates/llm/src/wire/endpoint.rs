//! Where requests go.

use serde::{Deserialize, Serialize};

use super::Key;
use crate::HttpRequest;

/// The services whose quirks are known beforehand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "each is the name of a product")]
pub enum Service {
    OpenAi,
    Anthropic,
    Gemini,
    OpenRouter,
    Groq,
    Azure,
    Ollama,
    LmStudio,
    LlamaCpp,
    /// Anything else that speaks Chat Completions.
    Other,
}

impl Service {
    /// The service that usually answers at this host and port.
    pub fn at(host: &str, port: Option<u16>) -> Self {
        match (host, port) {
            ("api.openai.com", _) => Self::OpenAi,
            ("api.anthropic.com", _) => Self::Anthropic,
            ("generativelanguage.googleapis.com", _) => Self::Gemini,
            ("openrouter.ai", _) => Self::OpenRouter,
            ("api.groq.com", _) => Self::Groq,
            _ if host.ends_with(".openai.azure.com") => Self::Azure,
            (_, Some(11434)) => Self::Ollama,
            _ => Self::Other,
        }
    }

    /// Whether it runs models on the user's machine. Those are small, and it can enforce a schema.
    pub const fn is_local_runtime(self) -> bool {
        matches!(self, Self::Ollama | Self::LmStudio | Self::LlamaCpp)
    }

    /// The context length to assume, for a service that cuts a longer prompt without a word.
    pub const fn usual_context_length(self) -> Option<u32> {
        if matches!(self, Self::Ollama) { Some(4096) } else { None }
    }
}

/// A model at a service.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    /// Whose quirks to expect.
    pub service: Service,
    /// The address up to, and without, `/chat/completions`. It may end in a query.
    pub base_url: String,
    /// Empty when none is needed.
    pub key: Key,
    /// Empty to leave the choice to the service.
    pub model: String,
}

impl Endpoint {
    pub(crate) fn request(&self, path: &str, body: Option<String>) -> HttpRequest {
        // Only what is needed: an unexpected header fails Gemini's and OpenRouter's preflights.
        let mut headers = Vec::new();
        if body.is_some() {
            headers.push(("content-type", "application/json".into()));
        }
        // Anthropic's list of models is part of its native API, which has refused bearer tokens.
        let is_native = self.service == Service::Anthropic && body.is_none();
        if is_native {
            headers.push(("anthropic-version", "2023-06-01".into()));
            headers.push(("x-api-key", self.key.0.clone()));
        } else if !self.key.is_empty() {
            headers.push(("authorization", format!("Bearer {}", self.key.0)));
        }
        if self.service == Service::Anthropic {
            headers.push(("anthropic-dangerous-direct-browser-access", "true".into()));
        }
        let (base, query) =
            self.base_url.split_at(self.base_url.find('?').unwrap_or(self.base_url.len()));
        let url = format!("{}/{path}{query}", base.trim_end_matches('/'));
        HttpRequest { url, headers, body }
    }

    /// A GET of a path of the server's own API, which lies beside `/v1`.
    pub(crate) fn native_request(&self, path: &str) -> HttpRequest {
        let base_url = self.base_url.trim_end_matches('/').trim_end_matches("/v1").into();
        Self { base_url, ..self.clone() }.request(path, None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_path_goes_before_a_query() {
        for (base, expected) in [
            ("http://h/v1", "http://h/v1/models"),
            ("http://h/v1/", "http://h/v1/models"),
            ("http://h/v1/?api-version=1", "http://h/v1/models?api-version=1"),
        ] {
            let key = Key::default();
            let model = String::new();
            let endpoint = Endpoint { service: Service::Other, base_url: base.into(), key, model };
            assert_eq!(endpoint.request("models", None).url, expected);
        }
    }
}
