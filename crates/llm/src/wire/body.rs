//! Writes the JSON of a request.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Capabilities, Endpoint, Service, Structure, capabilities::Quirk, embedded, history};
use crate::{Message, Request, Shape, ToolCall};

/// The field in which `DeepSeek` sends its reasoning, and wants it back.
pub const REASONING_CONTENT: &str = "reasoning_content";
/// Left to itself Ollama samples at 1, where a small model's Korean falls apart.
const TALK_TEMPERATURE: f64 = 0.6;
const FIELDS_TEMPERATURE: f64 = 0.3;

/// A shape cannot be put in a `Value`, which would sort its fields.
#[derive(Serialize)]
struct ShapedBody<'a> {
    #[serde(flatten)]
    rest: &'a Value,
    response_format: ResponseFormat<'a>,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "json_schema", rename_all = "snake_case")]
enum ResponseFormat<'a> {
    JsonSchema { name: &'a str, schema: &'a Shape },
}

/// The body for this request, as this connection likes it.
pub fn body(request: &Request, endpoint: &Endpoint, capabilities: &Capabilities) -> String {
    let rest = &unshaped_body(request, endpoint, capabilities);
    match &request.shape {
        Some(schema) if takes_shape(capabilities) => {
            let response_format = ResponseFormat::JsonSchema { name: "reply", schema };
            serde_json::to_string(&ShapedBody { rest, response_format }).unwrap_or_default()
        }
        _ => rest.to_string(),
    }
}

fn takes_shape(capabilities: &Capabilities) -> bool {
    capabilities.structure() != Structure::Prompt && !capabilities.has(Quirk::NoShape)
}

fn unshaped_body(request: &Request, endpoint: &Endpoint, capabilities: &Capabilities) -> Value {
    let messages = messages(request, capabilities);
    let messages: Vec<_> = messages.iter().map(|it| message(it, capabilities)).collect();
    let mut body = json!({ "messages": messages, "stream": true });
    if !endpoint.model.is_empty() {
        body["model"] = json!(endpoint.model);
    }
    if !capabilities.has(Quirk::NoStreamOptions) {
        body["stream_options"] = json!({ "include_usage": true });
    }
    if !capabilities.has(Quirk::NoLengthLimit) {
        let renamed = capabilities.has(Quirk::CompletionTokens);
        let field = if renamed { "max_completion_tokens" } else { "max_tokens" };
        body[field] = json!(capabilities.length_limit(request));
    }
    // Hosted reasoning models refuse a temperature.
    if capabilities.is_local_runtime {
        let has_fields = request.shape.is_some();
        body["temperature"] = json!(if has_fields { FIELDS_TEMPERATURE } else { TALK_TEMPERATURE });
        if let Some(stop) = request.stop {
            body["stop"] = json!([stop]);
        }
    }
    let has_structure = request.shape.is_some() || !request.tools.is_empty();
    if has_structure
        && endpoint.service == Service::OpenRouter
        && capabilities.structure() != Structure::Prompt
    {
        // Otherwise it may pick an upstream that ignores the tools or the schema.
        body["provider"] = json!({ "require_parameters": true });
    }
    if request.shape.is_some() {
        return body;
    }
    if !request.tools.is_empty() {
        offer_tools(&mut body, request, capabilities);
    } else if let Some(grammar) = &request.grammar
        && !capabilities.has(Quirk::NoGrammar)
    {
        body["grammar"] = json!(grammar);
    }
    body
}

fn offer_tools(body: &mut Value, request: &Request, capabilities: &Capabilities) {
    match capabilities.structure() {
        Structure::ToolCall => {
            let tools = request.tools.iter();
            body["tools"] =
                tools.map(|tool| json!({ "type": "function", "function": tool })).collect();
            if request.must_call {
                // Never a tool's name: LM Studio refuses that form, and llama.cpp ignores it.
                body["tool_choice"] = json!("required");
            }
            if capabilities.has(Quirk::ToolsWithoutReasoning) {
                body["reasoning_effort"] = json!("none");
            }
        }
        Structure::Schema if request.must_call => {
            let schema = json!({ "name": "reply", "schema": request.tools[0].parameters });
            body["response_format"] = json!({ "type": "json_schema", "json_schema": schema });
        }
        Structure::Schema | Structure::Prompt => {}
    }
}

fn messages(request: &Request, capabilities: &Capabilities) -> Vec<Message> {
    let mut messages = history::fit(request, capabilities.prompt_tokens(request));
    if let Some(shape) = &request.shape {
        messages = embedded::without_calls(messages, |call| call.arguments.clone());
        if !takes_shape(capabilities) {
            let schema = serde_json::to_string(shape).unwrap_or_default();
            embedded::instruct(&mut messages, format!("Reply with JSON alone. Schema: {schema}"));
        }
    } else if !request.tools.is_empty() && capabilities.structure() != Structure::ToolCall {
        messages = embedded::in_words(messages, request);
    }
    history::alternate(messages.into_iter().map(|message| match message {
        Message::System { text } if capabilities.has(Quirk::NoSystemRole) => Message::User { text },
        other => other,
    }))
}

fn message(message: &Message, capabilities: &Capabilities) -> Value {
    let mut json = json!({ "role": message.role(), "content": message.text() });
    if matches!(message, Message::Assistant { .. }) && capabilities.has(Quirk::NeedsReasoning) {
        // It is demanded of every earlier turn, and an empty text does not always do.
        json[REASONING_CONTENT] = json!(" ");
    }
    if let Message::Tool { call_id, .. } = message {
        json["tool_call_id"] = json!(call_id);
    } else if let Some(first) = message.calls().first() {
        let (plain, details): (Vec<&Value>, Vec<&Value>) =
            first.reasoning_details.iter().partition(|it| it[REASONING_CONTENT].is_string());
        if !details.is_empty() {
            json["reasoning_details"] = json!(details);
        }
        if let Some(plain) = plain.first()
            && !capabilities.has(Quirk::RefusesReasoning)
        {
            json[REASONING_CONTENT] = plain[REASONING_CONTENT].clone();
        }
        json["tool_calls"] = message.calls().iter().map(call).collect();
        if message.text().trim().is_empty() {
            json["content"] = Value::Null;
        }
    }
    json
}

fn call(call: &ToolCall) -> Value {
    // Services parse the arguments of a replayed call, and refuse the request if they cannot.
    let arguments = embedded::arguments(call).to_string();
    let function = json!({ "name": call.name, "arguments": arguments });
    let mut json = json!({ "id": call.id, "type": "function", "function": function });
    if let Some(signature) = &call.signature {
        json["extra_content"] = signature.clone();
    }
    json
}
