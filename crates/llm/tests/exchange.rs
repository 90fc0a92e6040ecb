//! The ask, check, repair loop, against a scripted model.
#![cfg(test)]

use std::future::{pending, ready};

use futures::executor::block_on;
use madang_llm::{
    Cause, Chunk, Ending, Judgement, Line, Message, Origin, Progress, Question, Reply, Request,
    Scripted, Tool, ToolCall, Usage, Verdict, ask,
};
use serde_json::{Value, json};

/// Wants an even number. With tools, the model can `peek` first, and answers with `pick`.
#[derive(Default)]
struct Even {
    with_tools: bool,
    picked: Option<u64>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("That is not an even number.")]
struct NotEven;

impl Question for Even {
    type Answer = u64;
    type Fault = NotEven;

    fn request(&self) -> Request {
        let mut request = Request::new([Message::user("An even number, please.")]);
        let tool = |name: &str, required: &[&str]| Tool {
            name: name.into(),
            description: String::new(),
            parameters: json!({ "type": "object", "required": required }),
        };
        if self.with_tools {
            request.tools = vec![tool("peek", &[]), tool("pick", &["n"])];
        }
        request
    }

    fn run_tool(&mut self, call: &ToolCall) -> Result<String, NotEven> {
        if call.name == "pick" {
            let arguments: Value = serde_json::from_str(&call.arguments).unwrap();
            self.picked = Some(arguments["n"].as_u64().filter(|n| n % 2 == 0).ok_or(NotEven)?);
        }
        Ok("fine".into())
    }

    fn check(&mut self, reply: &Reply) -> Verdict<u64, NotEven> {
        match self.picked.or(reply.text.parse().ok()) {
            Some(n) if n % 2 == 0 => Verdict::Accept(n),
            None if reply.text == "two" => Verdict::Salvage(2),
            None if !reply.calls.is_empty() => Verdict::Continue,
            _ => Verdict::Reject(NotEven),
        }
    }
}

fn with_tools() -> Even {
    Even { with_tools: true, picked: None }
}

fn answered(answer: u64, origin: Origin) -> Ending<u64> {
    Ending::Answered { answer, origin }
}

#[test]
fn a_good_reply_costs_one_request() {
    let model = Scripted::new(["<think>3?</think>4"]);
    assert_eq!(model.answer(&mut Even::default()).ending, answered(4, Origin::FirstTry));
    assert_eq!(model.requests().len(), 1);
}

#[test]
fn a_bad_reply_goes_back_with_the_reason() {
    let usage = Chunk::Usage(Usage { input: 10, output: 1 });
    let model = Scripted::new(["3", "4"].map(|text| Line::from(text).and(usage.clone())));
    let outcome = model.answer(&mut Even::default());
    assert_eq!(outcome.ending, answered(4, Origin::Repaired));
    assert_eq!(outcome.faults, [NotEven]);
    assert_eq!(outcome.trace.usage(), Some(Usage { input: 20, output: 2 }));
    let correction = [Message::assistant("3"), Message::user(NotEven.to_string())];
    assert_eq!(model.requests()[1].messages[1..], correction);
    assert_eq!(outcome.trace.attempts[1].prompt, correction);
}

#[test]
fn a_salvaged_reply_is_a_fallback() {
    assert_eq!(
        Scripted::new(["two"]).answer(&mut Even::default()).ending,
        answered(2, Origin::Fallback)
    );
}

#[test]
fn requests_run_out() {
    for line in [Line::from("3"), Line::call("peek", &json!({}))] {
        let model = Scripted::new([line]);
        let outcome = model.answer(&mut with_tools());
        assert_eq!((outcome.ending, outcome.trace.attempts.len()), (Ending::GaveUp, 3));
        assert_eq!(model.requests().len(), 3);
    }
}

#[test]
fn a_good_tool_round_is_no_repair() {
    let model =
        Scripted::new([Line::call("peek", &json!({})), Line::call("pick", &json!({"n": 6}))]);
    let outcome = model.answer(&mut with_tools());
    assert_eq!(outcome.ending, answered(6, Origin::FirstTry));
    assert_eq!(outcome.trace.attempts[0].judgement, Judgement::ToolRound);
}

#[test]
fn each_call_gets_its_own_result() {
    let first = Line::call("peek", &json!({})).and_call("pick", &json!({"n": 5}));
    let model = Scripted::new([first, "8".into()]);
    assert_eq!(model.answer(&mut with_tools()).ending, answered(8, Origin::Repaired));
    let messages = &model.requests()[1].messages;
    let [peek, pick] = messages[1].calls() else { panic!("two calls are replayed") };
    assert_ne!(peek.id, pick.id);
    let result =
        |call: &ToolCall, text: &str| Message::Tool { call_id: call.id.clone(), text: text.into() };
    assert_eq!(
        messages[2..],
        [result(peek, "fine"), result(pick, "Error: That is not an even number.")]
    );
}

#[test]
fn calls_written_as_text_count() {
    for text in [
        r#"{"name": "pick", "arguments": {"n": 6}}"#,
        r#"{"name": "pick", "arguments": "{\"n\": 6}"}"#,
        "Sure {ok}!\n```json\n{\"name\": \"pick\", \"parameters\": {\"n\": 6}}\n```",
        r#"<tool_call>{"function": {"name": "pick", "arguments": {"n": 6}}}</tool_call>"#,
        r#"[{"name": "peek"}, {"name": "pick", "n": 6}]"#,
        r#"I pick {"n": 6}."#,
    ] {
        let ending = Scripted::new([text]).answer(&mut with_tools()).ending;
        assert_eq!(ending, answered(6, Origin::FirstTry), "{text}");
    }
}

#[test]
fn a_failure_is_never_repaired_and_keeps_the_words() {
    let model = Scripted::new([Line::from("12").then_fail(Cause::NoCredit), "4".into()]);
    let ending = model.answer(&mut Even::default()).ending;
    assert_eq!(ending, Ending::Failed { failure: Cause::NoCredit.into(), partial: "12".into() });
    assert_eq!(model.requests().len(), 1);
}

#[test]
fn a_reply_spent_on_reasoning_is_named_as_cut() {
    let model = Scripted::new([Line::from("<think>hmm").and(Chunk::Cut)]);
    let ending = model.answer(&mut Even::default()).ending;
    assert_eq!(ending, Ending::Failed { failure: Cause::Cut.into(), partial: String::new() });
}

#[test]
fn a_cancel_sends_nothing_more() {
    let model = Scripted::new(["4"]);
    let ending = block_on(ask(&model, &mut Even::default(), ready(()), |_| {})).ending;
    assert_eq!(ending, Ending::Failed { failure: Cause::Cancelled.into(), partial: String::new() });
    assert_eq!(model.requests(), []);
}

#[test]
fn partial_text_starts_afresh_with_a_repair() {
    let mut seen = Vec::new();
    block_on(ask(&Scripted::new(["13", "4"]), &mut Even::default(), pending(), |progress| {
        if let Progress::Partial { text, origin } = progress {
            seen.push(format!("{text} {}", origin.name()));
        }
    }));
    assert_eq!(seen, ["1 first-try", "13 first-try", "4 repaired"]);
}
