//! Writes the JSON of a request.

use serde_json::{Value, json};

use super::{Capabilities, Endpoint, Service, Structure, capabilities::Quirk, embedded, history};
use crate::{Message, Request, ToolCall};

/// The field in which `DeepSeek` sends its reasoning, and wants it back.
pub const REASONING_CONTENT: &str = "reasoning_content";

/// The body for this request, as this connection likes it. It never sets a temperature.
pub fn body(request: &Request, endpoint: &Endpoint, capabilities: &Capabilities) -> Value {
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
    if !request.tools.is_empty() {
        offer_tools(&mut body, request, capabilities);
        if endpoint.service == Service::OpenRouter && capabilities.structure() != Structure::Prompt
        {
            // Otherwise it may pick an upstream that ignores the tools or the schema.
            body["provider"] = json!({ "require_parameters": true });
        }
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
    if !request.tools.is_empty() && capabilities.structure() != Structure::ToolCall {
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
