//! Reads what a service sends. Every field is optional somewhere, so none is required here.

use serde_json::Value;

use super::Refusal;
use crate::{CallPart, Chunk, ToolCall, Usage};

/// One event of a stream, or a whole completion from a service that does not stream.
pub struct Event<'a>(pub &'a Value);

impl Event<'_> {
    fn choice(&self) -> &Value {
        &self.0["choices"][0]
    }

    /// Whether the reply is complete with this event.
    pub fn ends_reply(&self) -> bool {
        self.choice()["finish_reason"].as_str().is_some_and(|reason| !reason.is_empty())
            || self.choice()["message"].is_object()
    }

    /// The error that it reports, although the status was 200.
    pub fn refusal(&self) -> Option<Refusal> {
        let choice = self.choice();
        let places =
            [&self.0["error"], &self.0[0]["error"], &choice["error"], &self.0["x_groq"]["error"]];
        let error = places.into_iter().find(|error| !error.is_null());
        let reason = &choice["finish_reason"];
        // Gemini adds why, as in `content_filter: PROHIBITED_CONTENT`.
        let is_filtered = reason.as_str().is_some_and(|it| it.starts_with("content_filter"));
        let bad_end = (reason == "error" || is_filtered).then_some(reason);
        error.or(bad_end).map(Refusal::in_stream)
    }

    fn is_from_local_runtime(&self) -> bool {
        self.0["system_fingerprint"] == "fp_ollama" || self.0["timings"]["predicted_n"].is_number()
    }

    pub fn chunks(&self) -> Vec<Chunk> {
        let choice = self.choice();
        let delta = choice.get("delta").unwrap_or(&choice["message"]);
        let first_text = |names: [&str; 2]| {
            names.into_iter().map(|name| text(&delta[name])).find(|text| !text.is_empty())
        };
        let calls = delta["tool_calls"].as_array().into_iter().flatten();
        let calls = calls.map(|call| call_part(call, &call["function"]));
        let legacy = Some(&delta["function_call"]).filter(|call| call.is_object());
        let usage = usage(&self.0["usage"]).or_else(|| usage(&self.0["x_groq"]["usage"]));
        let to_send_back = delta["reasoning_content"].as_str().filter(|text| !text.is_empty());
        (first_text(["reasoning_content", "reasoning"]).map(Chunk::Reasoning).into_iter())
            .chain(to_send_back.map(|_| Chunk::ReasoningIsWantedBack))
            .chain(has_reasoned(&self.0["usage"]).then_some(Chunk::HasReasoned))
            .chain(self.is_from_local_runtime().then_some(Chunk::FromLocalRuntime))
            .chain(delta["reasoning_details"].as_array().cloned().map(Chunk::ReasoningDetails))
            .chain(first_text(["content", "refusal"]).map(Chunk::Text))
            .chain(calls.chain(legacy.map(|call| call_part(&Value::Null, call))).map(Chunk::Call))
            .chain(usage.map(Chunk::Usage))
            .chain((choice["finish_reason"] == "length").then_some(Chunk::Cut))
            .collect()
    }
}

/// Content is a string, or a list of parts.
fn text(content: &Value) -> String {
    match content {
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        _ => content.as_str().unwrap_or_default().into(),
    }
}

fn call_part(call: &Value, function: &Value) -> CallPart {
    let arguments = &function["arguments"];
    CallPart {
        index: call["index"].as_u64().and_then(|index| index.try_into().ok()),
        call: ToolCall {
            id: text(&call["id"]),
            name: text(&function["name"]),
            arguments: if arguments.is_object() { arguments.to_string() } else { text(arguments) },
            signature: call.get("extra_content").filter(|extra| extra.is_object()).cloned(),
            reasoning_details: Vec::new(),
        },
    }
}

fn usage(usage: &Value) -> Option<Usage> {
    let input = usage["prompt_tokens"].as_u64()?;
    // Gemini counts its hidden reasoning in the total alone.
    let rest = usage["total_tokens"].as_u64().unwrap_or(0).saturating_sub(input);
    Some(Usage { input, output: usage["completion_tokens"].as_u64()?.max(rest) })
}

fn has_reasoned(counts: &Value) -> bool {
    counts["completion_tokens_details"]["reasoning_tokens"].as_u64() > Some(0)
        || usage(counts).map(|usage| usage.output) > counts["completion_tokens"].as_u64()
}
