//! How an upstream wants the two fields that the gate itself may add to a request.

use madang_llm::Service;

pub const MAX_TOKENS: &str = "max_tokens";
pub const MAX_COMPLETION_TOKENS: &str = "max_completion_tokens";
pub const STREAM_OPTIONS: &str = "stream_options";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    /// The name of the length limit. An upstream may ignore the other one.
    pub length_field: &'static str,
    pub takes_stream_options: bool,
}

impl Dialect {
    pub const fn of(service: Service) -> Self {
        let is_openai = matches!(service, Service::OpenAi | Service::Azure);
        let length_field = if is_openai { MAX_COMPLETION_TOKENS } else { MAX_TOKENS };
        Self { length_field, takes_stream_options: true }
    }

    /// The dialect to try after this error, if the error is about one of the fields.
    pub fn after_error(self, error: &str) -> Option<Self> {
        if self.takes_stream_options && error.contains(STREAM_OPTIONS) {
            Some(Self { takes_stream_options: false, ..self })
        } else if self.length_field == MAX_TOKENS && error.contains(MAX_COMPLETION_TOKENS) {
            Some(Self { length_field: MAX_COMPLETION_TOKENS, ..self })
        } else {
            None
        }
    }
}
