//! What a client finds out before its first question.

use std::cell::RefCell;

use madang_llm::{
    Cause, Client, Model,
    Service::{Anthropic, LlamaCpp, LmStudio, Ollama, Other},
};
use serde_json::json;

use crate::mock::{self, KEY, Loopback, error, long_chat, raw, says};

#[tokio::test]
async fn a_probe_passes_only_what_the_service_takes() {
    let renamed = error(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.");
    for (responses, expected) in [
        (vec![says("Hello")], Ok(())),
        (vec![renamed, says("Hello")], Ok(())),
        (vec![error(401, "User not found.")], Err(Cause::BadKey)),
        (vec![error(404, "model 'm' not found")], Err(Cause::NotFound)),
        (vec![raw(200, "<!doctype html>")], Err(Cause::Garbled)),
    ] {
        let (endpoint, _) = mock::start(Other, responses).await;
        let waits = RefCell::default();
        let client = Client::new(Loopback { waits: &waits, times_out: false }, endpoint);
        assert_eq!(client.probe().await.map_err(|failure| failure.cause), expected);
    }
}

#[tokio::test]
async fn anthropic_lists_its_models_for_its_own_header() {
    let list = json!({ "data": [{ "id": "m", "max_input_tokens": 200_000 }] });
    let (endpoint, seen) = mock::start(Anthropic, vec![raw(200, list)]).await;
    let waits = RefCell::default();
    let client = Client::new(Loopback { waits: &waits, times_out: false }, endpoint);
    assert_eq!(client.model_list().await.unwrap().models()[0].context_length, Some(200_000));
    let headers = &seen.lock().unwrap()[0].headers;
    assert_eq!(headers["x-api-key"], KEY);
    assert!(!headers.contains_key("authorization"));
}

#[tokio::test]
async fn a_local_server_tells_the_context_length_that_it_loaded() {
    let running = json!([{ "name": "a", "context_length": 1 }, { "name": "m:latest", "context_length": 8192 }]);
    for (service, path, answer) in [
        (Ollama, "/api/ps", json!({ "models": running })),
        (
            LmStudio,
            "/api/v0/models",
            json!({ "data": [{ "id": "m", "loaded_context_length": 8192 }] }),
        ),
        (LlamaCpp, "/props", json!({ "default_generation_settings": { "n_ctx": 8192 } })),
    ] {
        let (endpoint, seen) = mock::start(service, vec![raw(200, answer)]).await;
        let waits = RefCell::default();
        let client = Client::new(Loopback { waits: &waits, times_out: false }, endpoint);
        assert_eq!(client.loaded_context_length().await, Some(8192), "{service:?}");
        assert_eq!(seen.lock().unwrap()[0].path, path);
    }
}

#[tokio::test]
async fn history_is_fitted_to_the_context_length() {
    let (endpoint, seen) = mock::start(Ollama, vec![says("hi")]).await;
    let waits = RefCell::default();
    let client = Client::new(Loopback { waits: &waits, times_out: false }, endpoint);
    for length in [Some(1024), None, Some(32_768)] {
        client.set_context_length(length);
        client.reply(&long_chat(), &mut |_| {}).await.unwrap();
    }
    let seen = seen.lock().unwrap();
    let sent: Vec<_> =
        seen.iter().map(|it| it.body["messages"].as_array().unwrap().len()).collect();
    assert_eq!(sent, [6, 22, long_chat().messages.len()]);
}
