//! Errors and streams in the shapes that the services are on record as sending.

use madang_llm::{
    Cause, Message, Request,
    Service::{Azure, Gemini, Groq, OpenAi, OpenRouter, Other},
    Subcause,
};
use serde_json::{Value, json};

use crate::{
    Case, check,
    mock::{Canned, Run, calls, chat, delta, error, events, forced, raw, says, unended, words},
};

fn gemini_quota(id: &str, message: &str) -> Canned {
    let details = json!([
        { "@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{ "quotaId": id }] },
        { "@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "36s" },
    ]);
    let error = json!({ "code": 429, "status": "RESOURCE_EXHAUSTED", "message": message, "details": details });
    raw(429, json!([{ "error": error }]))
}

fn end(reason: &str) -> Value {
    json!({ "choices": [{ "delta": {}, "finish_reason": reason }] })
}

#[tokio::test]
#[rustfmt::skip]
async fn waits_in_the_body_and_daily_quotas() {
    let then_hi = |refusal| vec![refusal, says("hi")];
    let daily: fn(&Run) -> bool = |run| run.failed_as(Cause::NoCredit, Some(Subcause::DailyQuota)) && run.waits.is_empty();
    let cases: [Case; 14] = [
        ("retryDelay", Gemini, chat(), then_hi(gemini_quota("RequestsPerMinute-FreeTier", "Exceeded")), |run| run.waits == [36_000]),
        ("a wait in words", Gemini, chat(), then_hi(error(429, "Exceeded.\nPlease retry in 59.953424872s.")), |run| run.waits == [59_953]),
        ("seconds, spelt out", Azure, chat(), then_hi(error(429, "Please retry after 41 seconds. Or pay.")), |run| run.waits == [41_000]),
        ("no wait that a browser can see", Azure, chat(), vec![error(429, "Too Many Requests")], |run| run.waits.iter().sum::<u128>() == 60_000),
        ("minutes", Groq, chat(), then_hi(error(429, "(TPM): Limit 8000. Please try again in 1m2.5s. Need more?")), |run| run.waits == [62_500]),
        ("a rolling day", OpenAi, chat(), then_hi(error(429, "requests per day (RPD). Please try again in 250ms.")), |run| run.waits == [250]),
        ("PerDay, with a short wait", Gemini, chat(), vec![gemini_quota("GenerateRequestsPerDayPerProjectPerModel-FreeTier", "Exceeded")], daily),
        ("tokens per day", Groq, chat(), vec![error(429, "tokens per day (TPD). Please try again in 9m38.016s.")], daily),
        ("free models", OpenRouter, chat(), vec![error(429, "Rate limit exceeded: free-models-per-day.")], daily),
        ("a day in seconds", Azure, chat(), vec![error(429, "Please retry after 86400 seconds.")], daily),
        ("no free tier", Gemini, chat(), vec![gemini_quota("RequestsPerDay", "limit: 0, model: pro")], |run| run.failed_as(Cause::NoCredit, None)),
        ("waiting cannot help", OpenAi, chat(), vec![error(429, "Request too large for m on tokens per min (TPM)")], |run| run.failed(Cause::TooLong)),
        ("a wait past all time", Other, chat(), then_hi(error(429, "retry in 18446744073709551615s1000ms")), |run| run.waits == [1000]),
        ("a wait that is no time", Other, chat(), then_hi(error(429, "Please try again in a while.")), |run| run.waits == [1000]),
    ];
    check(cases).await;
}

#[tokio::test]
#[rustfmt::skip]
async fn hidden_reasoning_is_given_room() {
    let limited = |max_tokens| { let mut request = chat(); request.max_tokens = max_tokens; request };
    let cut = |text: &str, usage: Value| vec![events(&[words(text), end("length"), json!({ "usage": usage })]), says("whole")];
    let got_room: fn(&Run) -> bool = |run| run.took(2) && run.reply.text == "whole" && run.sent(1, "/max_tokens").as_u64() > Some(2000);
    let cases: [Case; 6] = [
        ("in the total alone", Other, chat(), cut("I", json!({ "prompt_tokens": 35, "completion_tokens": 2, "total_tokens": 1059 })),
            |run| run.took(2) && run.reply.usage.unwrap().output == 1024),
        ("in the details", Other, chat(),
            cut("I", json!({ "prompt_tokens": 3, "completion_tokens": 99, "completion_tokens_details": { "reasoning_tokens": 98 } })), got_room),
        ("in the completion", Other, chat(), cut("I", json!({ "prompt_tokens": 3, "completion_tokens": 1024 })), got_room),
        ("uncounted, under the robot's limit", Other, limited(120), cut("{\"x\":", Value::Null), got_room),
        ("a reply that is merely long", Other, limited(120), cut(&"word ".repeat(100), Value::Null), |run| run.took(1) && run.reply.cut),
        ("within a free minute", Groq, chat(), vec![events(&[delta(json!({ "reasoning": "hm" })), end("length")]), says("whole")],
            |run| run.took(2) && run.sent(1, "/max_tokens") == 3024),
    ];
    check(cases).await;
}

#[tokio::test]
#[rustfmt::skip]
async fn calls_filters_and_missing_models() {
    let failed_call = json!({ "error": { "code": "tool_use_failed", "failed_generation": "", "status_code": 400 } });
    let reasoned_call = |field: &str| events(&[
        delta(json!({ field: "Let me " })), delta(json!({ field: "pick." })),
        delta(json!({ "tool_calls": [{ "function": { "name": "pick", "arguments": "{}" } }] })),
    ]);
    let mut second_turn = forced();
    second_turn.messages = Request::new([Message::user("a"), Message::assistant("b"), Message::user("c")]).messages;
    let coded = |status, code: &str| vec![raw(status, json!({ "error": { "code": code, "message": "No." } }))];
    let no_model: fn(&Run) -> bool = |run| run.failed_as(Cause::NotFound, Some(Subcause::NoSuchModel));
    let filtered: fn(&Run) -> bool = |run| run.failed_as(Cause::Refused, Some(Subcause::Filtered));
    let cases: [Case; 16] = [
        ("tool_use_failed after reasoning and words", Groq, forced(),
            vec![unended(&[delta(json!({ "reasoning": "hm" })), words("maybe"), failed_call]), calls()],
            |run| run.took(2) && run.sent(1, "/messages/2/content") == "maybe"),
        ("DeepSeek gets its reasoning back", Other, forced(), vec![reasoned_call("reasoning_content"), calls()],
            |run| run.sent(1, "/messages/2/reasoning_content") == "Let me pick." && run.sent(1, "/messages/2/reasoning_details").is_null()),
        ("and Groq does not", Groq, forced(), vec![reasoned_call("reasoning"), calls()],
            |run| run.took(2) && run.sent(1, "/messages/2/reasoning_content").is_null()),
        ("nor one that refuses it", Other, forced(),
            vec![reasoned_call("reasoning_content"), error(400, "property 'reasoning_content' is unsupported"), calls()],
            |run| run.took(3) && run.sent(2, "/messages/2/reasoning_content").is_null()),
        ("DeepSeek wants it of plain turns too", Other, second_turn,
            vec![error(400, "The `reasoning_content` in the thinking mode must be passed back to the API."), calls()],
            |run| run.took(2) && run.sent(1, "/messages/1/reasoning_content") == " " && run.sent(1, "/tools").is_array()),
        ("a filter with its reason", Gemini, chat(), vec![events(&[words("I"), end("content_filter: PROHIBITED_CONTENT")])], filtered),
        ("a filter on the prompt", Azure, chat(), coded(400, "content_filter"), filtered),
        ("retired", OpenAi, chat(), coded(404, "model_not_found"), no_model),
        ("retired", Groq, chat(), coded(400, "model_decommissioned"), no_model),
        ("not deployed", Azure, chat(), coded(404, "DeploymentNotFound"), no_model),
        ("misspelt", OpenRouter, chat(), vec![error(400, "a/b is not a valid model ID")], no_model),
        ("retired", Gemini, chat(), vec![error(404, "This model models/x is no longer available to new users.")], no_model),
        ("not for chat", OpenAi, chat(), vec![error(404, "This is not a chat model")], no_model),
        ("a privacy setting", OpenRouter, chat(), vec![error(404, "No endpoints found matching your data policy (Free model training)")],
            |run| run.failed_as(Cause::NotFound, None)),
        ("flagged words", OpenRouter, chat(), vec![raw(403, json!({ "error": { "message": "Flagged", "metadata": { "flagged_input": "monkey" } } }))],
            |run| run.failed(Cause::Refused)),
        ("a wrong path", Other, chat(), vec![raw(404, "404 page not found")], |run| run.failed_as(Cause::NotFound, None)),
    ];
    check(cases).await;
}
