//! Replies in fields, for the models that do better at those than at calls.

use std::cell::RefCell;

use madang_llm::{Client, Model, Request, Service, Shape};
use serde_json::{Value, json};

use crate::mock::{self, Loopback, Run, chat, error, events, forced, says, words};

fn shaped() -> Request {
    let mut request = forced();
    request.shape = Some(Shape::fields([("n", Shape::Integer(1..=3))]));
    request
}

#[tokio::test]
async fn a_shape_goes_in_place_of_the_tools_and_its_reply_counts_as_a_call() {
    let run = Run::of(Service::Ollama, shaped(), vec![says(r#"{"n": 2}"#)]).await;
    assert!(run.took(1) && run.reply.calls[0].name == "pick");
    assert_eq!(run.sent(0, "/tools"), Value::Null);
    assert_eq!(run.sent(0, "/response_format/json_schema/schema/properties/n/maximum"), 3);
}

#[tokio::test]
async fn a_service_that_refuses_the_schema_is_told_it_in_words() {
    let refusal = error(400, "response_format is not supported");
    let run = Run::of(Service::Other, shaped(), vec![refusal, says(r#"{"n": 2}"#)]).await;
    assert!(run.took(2));
    assert_eq!(run.sent(1, "/response_format"), Value::Null);
    assert!(run.sent(1, "/messages/0/content").as_str().unwrap().contains(r#""maximum":3"#));
}

#[tokio::test]
async fn a_local_runtime_is_known_by_its_name_or_by_its_replies() {
    let from_ollama = || events(&[json!({ "system_fingerprint": "fp_ollama" }), words("hi")]);
    for (service, response, before, after) in [
        (Service::Ollama, says("hi"), true, true),
        (Service::Other, from_ollama(), false, true),
        (Service::Other, says("hi"), false, false),
        (Service::OpenAi, says("hi"), false, false),
    ] {
        let (endpoint, _) = mock::start(service, vec![response]).await;
        let waits = RefCell::default();
        let client = Client::new(Loopback { waits: &waits, times_out: false }, endpoint);
        assert_eq!(client.prefers_fields(), before, "{service:?}");
        client.reply(&chat(), &mut |_| {}).await.unwrap();
        assert_eq!(client.prefers_fields(), after, "{service:?}");
    }
}

#[tokio::test]
async fn only_a_local_runtime_is_told_where_to_stop() {
    for (service, stop) in [(Service::Ollama, json!(["["])), (Service::OpenAi, Value::Null)] {
        let mut request = chat();
        request.stop = Some("[");
        assert_eq!(Run::of(service, request, vec![says("Hi")]).await.sent(0, "/stop"), stop);
    }
}

#[tokio::test]
async fn a_service_that_ignores_the_schema_is_told_it_in_words_from_then_on() {
    let run = Run::of(Service::Other, shaped(), vec![says("Two."), says(r#"{"n": 2}"#)]).await;
    assert!(run.sent(0, "/response_format").is_object());
    assert!(run.sent(1, "/messages/0/content").as_str().unwrap().contains(r#""maximum":3"#));
}
