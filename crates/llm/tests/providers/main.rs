//! Each way in which services are known to differ, as a case against a mock on loopback.
#![cfg(test)]

mod connecting;
mod mock;
mod recorded;
mod shapes;

use std::cell::RefCell;

use madang_llm::{
    Cause, Client, Ending, Message, Request, Service,
    Service::{
        Anthropic, Azure, Gemini, Groq, LlamaCpp, LmStudio, Ollama, OpenAi, OpenRouter, Other,
    },
    Structure, Usage,
};
use mock::{
    Canned, KEY, Loopback, Run, calls, chat, delta, error, events, forced, long_chat, raw, says,
    unended, words,
};
use serde_json::{Value, json};

const ALL: [Service; 10] =
    [OpenAi, Anthropic, Gemini, OpenRouter, Groq, Azure, Ollama, LmStudio, LlamaCpp, Other];

/// A name, the service, what is asked, what the service answers, and what must then hold.
type Case = (&'static str, Service, Request, Vec<Canned>, fn(&Run) -> bool);

async fn check(cases: impl IntoIterator<Item = Case>) {
    for (name, service, request, responses, holds) in cases {
        let run = Run::of(service, request, responses).await;
        let last = &run.seen.last().unwrap().body;
        assert!(
            holds(&run),
            "{service:?}, {name}: {:?} after {} requests, the last {last}",
            run.ending,
            run.seen.len()
        );
    }
}

#[tokio::test]
async fn connecting_sends_a_bearer_key_and_no_header_that_fails_a_preflight() {
    for service in ALL {
        let seen = Run::of(service, chat(), vec![says("hi")]).await.seen.remove(0);
        assert_eq!(seen.path, "/v1/chat/completions");
        assert_eq!(seen.headers["authorization"], format!("Bearer {KEY}"));
        let usual = ["accept", "authorization", "content-length", "content-type", "host"];
        let unusual: Vec<_> =
            seen.headers.keys().filter(|name| !usual.contains(&name.as_str())).collect();
        let expected =
            (service == Anthropic).then_some("anthropic-dangerous-direct-browser-access");
        assert_eq!(unusual, Vec::from_iter(expected), "{service:?}");
    }
}

#[tokio::test]
async fn parameters_suit_each_service() {
    for service in ALL {
        let run = Run::of(service, forced(), vec![calls()]).await;
        let renamed = matches!(service, OpenAi | Azure | Gemini);
        assert_eq!(run.sent(0, "/max_completion_tokens").is_u64(), renamed, "{service:?}");
        assert_eq!(run.sent(0, "/max_tokens").is_u64(), !renamed, "{service:?}");
        assert_eq!(run.sent(0, "/stream_options/include_usage"), true);
        assert_eq!(run.sent(0, "/tool_choice"), "required");
        assert_eq!(run.sent(0, "/provider/require_parameters") == true, service == OpenRouter);
        assert_eq!(run.sent(0, "/temperature").is_number(), service.is_local_runtime());
        assert!(run.took(1));
    }
}

#[tokio::test]
#[rustfmt::skip]
async fn forcing_a_function() {
    let json = || says(r#"{"n": 1}"#);
    let legacy = |call| delta(json!({ "function_call": call }));
    let failed_call = json!({ "error": { "code": "tool_use_failed", "failed_generation": "<function=pick>{\"n\": 1}" } });
    let by_schema: fn(&Run) -> bool = |run| run.took(2) && run.sent(1, "/tools").is_null()
        && run.sent(1, "/response_format/json_schema/schema/required/0") == "n";
    let by_prompt: fn(&Run) -> bool = |run| run.took(3) && run.sent(2, "/response_format").is_null()
        && run.sent(2, "/messages/0/content").to_string().contains("JSON");
    let no_effort: fn(&Run) -> bool = |run| run.took(2) && run.sent(1, "/reasoning_effort") == "none";
    let effort = || error(400, "Function tools with reasoning_effort are not supported");
    let cases: [Case; 11] = [
        ("tools need reasoning off", OpenAi, forced(), vec![effort(), calls()], no_effort),
        ("as OpenAI", Azure, forced(), vec![effort(), calls()], no_effort),
        ("forcing refused, schema ignored", Anthropic, forced(),
            vec![error(400, "Thinking may not be enabled when tool_choice forces tool use."), says("One!"), json()], by_prompt),
        ("no schema either", Gemini, forced(),
            vec![error(400, "Function calling is not enabled"), error(400, "Unknown response_format"), json()], by_prompt),
        ("no upstream has tools", OpenRouter, forced(), vec![error(404, "No endpoints found that support tool use"), json()], by_schema),
        ("a malformed call is a reply", Groq, forced(), vec![raw(400, failed_call)], |run| run.took(1)),
        ("tool_choice ignored", Ollama, forced(), vec![says("One!"), json()], by_schema),
        ("tool_choice refused", LmStudio, forced(), vec![error(400, "Invalid tool_choice"), json()], by_schema),
        ("required gives plain text", LlamaCpp, forced(), vec![says("One!"), json()], by_schema),
        ("content that passes is accepted", Other, forced(), vec![says("Sure:\n```json\n{\"n\": 1}\n```")], |run| run.took(1)),
        ("the older function_call", Other, forced(),
            vec![events(&[legacy(json!({ "name": "pick", "arguments": "{\"n\"" })), legacy(json!({ "arguments": ":1}" }))])],
            |run| run.took(1) && run.reply.calls[0].arguments == r#"{"n":1}"#),
    ];
    check(cases).await;
}

#[tokio::test]
#[rustfmt::skip]
async fn length_reasoning_and_usage() {
    let usage = json!({ "prompt_tokens": 7, "completion_tokens": 2 });
    let reply = |reasoning: Value, usage: Value| vec![events(&[delta(reasoning), words("hi"), usage])];
    let plain = || json!({ "choices": [], "usage": usage });
    let clean: fn(&Run) -> bool = |run| run.reply.text == "hi" && run.reply.usage == Some(Usage { input: 7, output: 2 });
    let mut with_grammar = chat();
    with_grammar.grammar = Some("root ::= \"hi\"".into());
    let cases: [Case; 14] = [
        ("usage has no choices", OpenAi, chat(), reply(json!({}), plain()), clean),
        ("reasoning withheld", Anthropic, chat(), reply(json!({ "role": "assistant" }), plain()), clean),
        ("usage", Gemini, chat(), reply(json!({ "content": null }), plain()), clean),
        ("reasoning and its details", OpenRouter, chat(), reply(json!({ "reasoning": "hm", "reasoning_details": [{ "text": "hm" }] }), plain()), clean),
        ("x_groq.usage", Groq, chat(), reply(json!({ "reasoning": "hm" }), json!({ "x_groq": { "usage": usage } })), clean),
        ("reasoning", Ollama, chat(), reply(json!({ "reasoning": "hm", "content": "" }), plain()), clean),
        ("reasoning_content", LmStudio, chat(), reply(json!({ "reasoning_content": "hm" }), plain()), clean),
        ("inline reasoning", LlamaCpp, chat(), reply(json!({ "content": "<think>hm</think>" }), plain()), clean),
        ("usage lost", OpenAi, chat(), vec![says("hi")], |run| run.took(1) && run.reply.usage.is_none()),
        ("o-series behind a proxy", Other, chat(),
            vec![error(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."), says("hi")],
            |run| run.took(2) && run.sent(1, "/max_completion_tokens").is_u64() && run.sent(1, "/max_tokens").is_null()),
        ("stream_options refused", Other, chat(), vec![error(422, "Extra inputs: stream_options"), says("hi")],
            |run| run.took(2) && run.sent(1, "/stream_options").is_null()),
        ("a grammar goes to llama.cpp", LlamaCpp, with_grammar.clone(), vec![says("hi")], |run| run.sent(0, "/grammar").is_string()),
        ("and nowhere else", OpenAi, with_grammar, vec![says("hi")], |run| run.sent(0, "/grammar").is_null()),
        ("reasoning_details go back unchanged", OpenRouter, forced(),
            vec![events(&[delta(json!({ "reasoning_details": [{ "data": "x" }] })), delta(json!({ "tool_calls": [{ "function": { "name": "pick" } }] }))]), calls()],
            |run| run.took(2) && run.sent(1, "/messages/2/reasoning_details") == json!([{ "data": "x" }])),
    ];
    check(cases).await;
}

#[tokio::test]
#[rustfmt::skip]
async fn streams() {
    let part = |call: Value| delta(json!({ "tool_calls": [call] }));
    let whole = |arguments| part(json!({ "id": "", "function": { "name": "pick", "arguments": arguments } }));
    let signature = || part(json!({ "extra_content": { "google": { "thought_signature": "sig" } } }));
    let end = |reason| json!({ "choices": [{ "delta": {}, "finish_reason": reason }] });
    let after_words = |event| vec![events(&[words("hi"), event])];
    let broke: fn(&Run) -> bool = |run| run.failed(Cause::Server) && run.reply.text == "hi";
    let completion = json!({ "choices": [{ "message": { "content": "hi" } }] });
    let cases: [Case; 16] = [
        ("calls without index or id", Gemini, forced(), vec![unended(&[whole("{\"n\":1}"), whole("{\"n\":2}"), end("stop")])],
            |run| run.took(1) && run.reply.calls.len() == 2 && run.reply.calls[0].id != run.reply.calls[1].id),
        ("a lone signature is replayed", Gemini, forced(), vec![events(&[whole("{}"), signature()]), calls()],
            |run| run.took(2) && run.sent(1, "/messages/2/tool_calls/0/extra_content/google/thought_signature") == "sig"),
        ("a filter chunk has no choices", Azure, chat(), vec![events(&[json!({ "choices": [], "prompt_filter_results": [] }), words("hi")])],
            |run| run.reply.text == "hi"),
        ("comments and pings", OpenRouter, chat(), vec![raw(200, format!(": PROCESSING\n\n:\n\ndata: {}\n\ndata: [DONE]", words("hi")))],
            |run| run.took(1) && run.reply.text == "hi"),
        ("an error object after 200", OpenAi, chat(), after_words(json!({ "error": { "message": "boom" } })), broke),
        ("finish_reason error", OpenRouter, chat(), after_words(end("error")), broke),
        ("x_groq.error", Groq, chat(), after_words(json!({ "x_groq": { "error": "boom" } })), broke),
        ("an error that is a string", Ollama, chat(), after_words(json!({ "error": "boom" })), broke),
        ("busy in mid-reply is not resent", Other, chat(), after_words(json!({ "error": { "code": 429 } })), |run| run.failed(Cause::Busy)),
        ("the length limit", Other, chat(), after_words(end("length")), |run| run.took(1) && run.reply.cut),
        ("a stream that breaks off", Other, chat(), vec![unended(&[words("hi")])], |run| run.failed(Cause::Interrupted)),
        ("a stream that stalls", Other, chat(), vec![unended(&[words("hi")]).then_hang()], |run| run.failed(Cause::Stalled)),
        ("no stream at all", Other, chat(), vec![raw(200, completion).with("content-type", "application/json")], |run| run.reply.text == "hi"),
        ("a whole error with 200", Other, chat(), vec![error(200, "boom").with("content-type", "application/json")], |run| run.failed(Cause::Server)),
        ("a web page", Other, chat(), vec![raw(200, "<!doctype html>\n<p>Hi")], |run| run.failed(Cause::Garbled)),
        ("a gateway's page", Other, chat(), vec![raw(502, "<html>")], |run| run.failed(Cause::Server)),
    ];
    check(cases).await;
}

#[tokio::test]
#[rustfmt::skip]
async fn rate_and_credit() {
    let no_credit: fn(&Run) -> bool = |run| run.failed(Cause::NoCredit);
    let busy = || error(429, "Rate limit reached");
    let exhausted = json!([{ "error": { "status": "RESOURCE_EXHAUSTED", "message": "slow down" } }]);
    let cases: [Case; 14] = [
        ("rate", OpenAi, chat(), vec![busy().with("retry-after", "1"), says("hi")], |run| run.took(2) && run.waits == [1000]),
        ("credit", OpenAi, chat(), vec![raw(429, json!({ "error": { "type": "insufficient_quota" } }))], no_credit),
        ("credit", Anthropic, chat(), vec![error(400, "Your credit balance is too low")], no_credit),
        ("an error in an array", Gemini, chat(), vec![raw(429, exhausted)],
            |run| run.waits == [1000, 2000, 4000, 8000] && matches!(&run.ending, Ending::Failed { failure, .. } if failure.detail == "slow down")),
        ("credit", OpenRouter, chat(), vec![error(402, "More is needed")], no_credit),
        ("retry-after on 503", OpenRouter, chat(), vec![error(503, "").with("retry-after", "3"), says("hi")], |run| run.waits == [3000]),
        ("over the minute's allowance", Groq, long_chat(), vec![error(413, "Request too large"), says("hi")],
            |run| run.took(2) && run.roles(1).len() < run.roles(0).len()),
        ("milliseconds come first", Azure, chat(), vec![busy().with("retry-after", "1").with("retry-after-ms", "250"), says("hi")], |run| run.waits == [250]),
        ("a date", Other, chat(), vec![busy().with("retry-after", "Thu, 01 Jan 2026 00:00:09 GMT"), says("hi")], |run| run.waits == [9000]),
        ("nonsense", Other, chat(), vec![busy().with("retry-after", "-1e99"), says("hi")], |run| run.waits == [1000]),
        ("an hour is not waited", Other, chat(), vec![busy().with("retry-after", "3600")], |run| run.failed(Cause::Busy)),
        ("a bad key, quoted back", OpenAi, chat(), vec![error(401, &format!("Wrong: {KEY}"))],
            |run| run.failed(Cause::BadKey) && !format!("{:?}", run.ending).contains(KEY)),
        ("a bad key with 400", Gemini, chat(), vec![error(400, "API key not valid.")], |run| run.failed(Cause::BadKey)),
        ("a refusal that teaches nothing", Other, chat(), vec![error(400, "No.")], |run| run.failed(Cause::Refused)),
    ];
    check(cases).await;
}

#[tokio::test]
async fn a_model_that_turns_out_to_reason_is_given_room_once() {
    let usage =
        || json!({ "choices": [], "usage": { "prompt_tokens": 7, "completion_tokens": 2 } });
    let cut = || json!({ "choices": [{ "delta": {}, "finish_reason": "length" }] });
    let thinking = || events(&[words("<think>hm"), cut(), usage()]);
    let run = Run::of(Other, chat(), vec![thinking(), events(&[words("hi"), usage()])]).await;
    assert!(run.took(2) && !run.reply.cut && run.reply.text == "hi");
    assert!(run.sent(1, "/max_tokens").as_u64() > run.sent(0, "/max_tokens").as_u64());
    assert_eq!(run.reply.usage, Some(Usage { input: 14, output: 4 }));
    let no_room = vec![thinking(), error(413, "Request too large"), says("hi")];
    let run = Run::of(Groq, chat(), no_room).await;
    assert!(run.took(3) && run.sent(2, "/max_tokens").is_null());
    let run = Run::of(Other, chat(), vec![thinking()]).await;
    assert!(matches!(run.ending, Ending::Failed { failure, .. } if failure.cause == Cause::Cut));
    assert_eq!(run.seen.len(), 2);
}

#[tokio::test]
async fn history_is_trimmed_further_when_a_service_says_so() {
    for (service, complaint) in [
        (OpenAi, "Your input exceeds the context window of this model"),
        (Anthropic, "prompt is too long: 213462 tokens"),
        (Gemini, "The input token count exceeds the maximum"),
        (OpenRouter, "This endpoint's maximum context length is 8192 tokens"),
        (Groq, "Please reduce the length of the messages"),
        (Azure, "context_length_exceeded"),
        (LmStudio, "tokens to keep is greater than the context length"),
        (LlamaCpp, "the request exceeds the available context size"),
    ] {
        let run = Run::of(service, long_chat(), vec![error(400, complaint), says("hi")]).await;
        assert!(run.took(2) && run.roles(1).len() < run.roles(0).len(), "{service:?}");
        assert!(run.roles(1).starts_with("su") && run.roles(1).ends_with('u'));
        assert!(Run::of(service, chat(), vec![error(400, complaint)]).await.failed(Cause::TooLong));
    }
    let silent_truncation = Run::of(Ollama, long_chat(), vec![says("hi")]).await;
    assert!(silent_truncation.sent(0, "/messages").to_string().len() < 4096 * 3);
}

#[tokio::test]
async fn roles_alternate_end_on_the_user_and_carry_no_name() {
    let (user, model) = (|| Message::user("민아"), || Message::assistant("a"));
    let ragged = [
        Message::system("s"),
        Message::system("t"),
        model(),
        user(),
        user(),
        model(),
        model(),
        user(),
    ];
    for service in ALL {
        let run = Run::of(service, Request::new(ragged.clone()), vec![says("hi")]).await;
        assert_eq!(run.roles(0), "suau");
        assert_eq!(
            run.sent(0, "/messages/1"),
            json!({ "role": "user", "content": "민아\n\n민아" })
        );
    }
    let run =
        Run::of(Other, chat(), vec![error(400, "System role not supported"), says("hi")]).await;
    assert_eq!(run.sent(1, "/messages"), json!([{ "role": "user", "content": "rules\n\nhi" }]));
}

#[tokio::test]
async fn a_checkup_says_what_works_and_the_client_remembers() {
    let list = raw(200, json!({ "data": [{ "id": "m" }] }));
    let (endpoint, seen) =
        mock::start(Ollama, vec![list, says("hi"), says("White."), says(r#"{"colour": "white"}"#)])
            .await;
    let waits = RefCell::default();
    let client = Client::new(Loopback { waits: &waits, times_out: false }, endpoint);
    assert_eq!(client.models().await.unwrap(), ["m"]);
    for requests in [4, 6] {
        assert_eq!(client.check_up(&client).await.unwrap().structure, Ok(Some(Structure::Schema)));
        assert_eq!(seen.lock().unwrap().len(), requests);
    }
}
