//! Tool calls written as JSON in a reply's text, for models that cannot make real ones.

use serde_json::{Value, json};

use crate::{Message, Request, Tool, ToolCall, json_objects};

/// What models wrap a call in.
const WRAPPERS: [&str; 4] = ["```json", "```", "<tool_call>", "</tool_call>"];

/// The tools that are described. Without real calls, a model does better with one shape to fill.
pub fn offered(request: &Request) -> &[Tool] {
    match request.tools.get(..1) {
        Some(first) if request.must_call => first,
        _ => &request.tools,
    }
}

/// The same conversation, with its tools, calls and results all told in plain messages.
pub fn in_words(messages: Vec<Message>, request: &Request) -> Vec<Message> {
    let write = |call: &ToolCall| match offered(request).len() {
        1 => arguments(call).to_string(),
        _ => json!({ "name": call.name, "parameters": arguments(call) }).to_string(),
    };
    let mut messages = without_calls(messages, write);
    instruct(&mut messages, instructions(request));
    messages
}

/// Adds instructions after those that are there.
pub fn instruct(messages: &mut Vec<Message>, instructions: String) {
    let after_system = messages.iter().take_while(|message| message.role() == "system").count();
    messages.insert(after_system, Message::system(instructions));
}

/// The same conversation, with each call written out and each result told by the user.
pub fn without_calls(messages: Vec<Message>, write: impl Fn(&ToolCall) -> String) -> Vec<Message> {
    let retold = messages.into_iter().map(|message| match message {
        Message::Assistant { text, calls } => {
            let parts: Vec<_> = [text].into_iter().chain(calls.iter().map(&write)).collect();
            Message::assistant(parts.join("\n").trim())
        }
        Message::Tool { text, .. } => Message::user(text),
        other => other,
    });
    retold.collect()
}

fn instructions(request: &Request) -> String {
    let when = if request.must_call { "Reply" } else { "To use a function, reply" };
    let describe = |tool: &Tool| format!("{} Schema: {}", tool.description, tool.parameters);
    if let [only] = offered(request) {
        return format!("{when} with one JSON object and nothing else. {}", describe(only));
    }
    let list = request.tools.iter().map(|tool| format!("- {}: {}", tool.name, describe(tool)));
    format!(
        "{when} with JSON in the form {{\"name\": ..., \"parameters\": {{...}}}}. The functions:\n{}",
        list.collect::<Vec<_>>().join("\n")
    )
}

/// A call's arguments as an object, which is empty when they are not one.
pub fn arguments(call: &ToolCall) -> Value {
    serde_json::from_str(&call.arguments).ok().filter(Value::is_object).unwrap_or_else(|| json!({}))
}

/// The calls that a text holds, bare, in fences or among prose, and the words around them.
pub fn calls_in_text(text: &str, tools: &[Tool]) -> (Vec<ToolCall>, String) {
    let mut calls = Vec::new();
    let mut words = String::new();
    let mut read = 0;
    for (span, call) in json_objects(text, |value| as_call(value, tools)) {
        words.push_str(&text[read..span.start]);
        calls.push(call);
        read = span.end;
    }
    if calls.is_empty() {
        return (calls, text.into());
    }
    let words =
        WRAPPERS.iter().fold(words + &text[read..], |words, wrapper| words.replace(wrapper, ""));
    let says_something = words.chars().any(char::is_alphanumeric);
    (calls, if says_something { words.trim().into() } else { String::new() })
}

fn as_call(value: &Value, tools: &[Tool]) -> Option<ToolCall> {
    let field = |names: &[&str]| names.iter().find_map(|name| value.get(name));
    let given_name = field(&["name", "function", "tool"]).and_then(Value::as_str);
    let nested = field(&["parameters", "arguments", "args"]);
    let (name, arguments) = match given_name {
        Some(name) if nested.is_some() || tools.iter().any(|tool| tool.name == name) => {
            (name, nested.unwrap_or(value))
        }
        _ => (only_tool_taking(value, tools)?.name.as_str(), value),
    };
    let arguments = arguments.as_str().map_or_else(|| arguments.to_string(), Into::into);
    Some(ToolCall { name: name.into(), arguments, ..Default::default() })
}

/// Bare arguments are a call when exactly one tool requires some of them.
fn only_tool_taking<'t>(value: &Value, tools: &'t [Tool]) -> Option<&'t Tool> {
    let mut takers = tools.iter().filter(|tool| {
        let required = tool.parameters["required"].as_array().into_iter().flatten();
        required.filter_map(Value::as_str).any(|name| value.get(name).is_some())
    });
    let first = takers.next()?;
    takers.next().is_none().then_some(first)
}
