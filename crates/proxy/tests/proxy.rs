//! The proxy between a client and a mock upstream, both on loopback.
#![cfg(test)]

use std::{convert::Infallible, time::Duration};

use axum::{
    Router,
    body::Body,
    http::{HeaderMap, StatusCode},
    response::Response,
    routing::{get, post},
};
use futures::{StreamExt, channel::mpsc};
use madang_proxy::{Config, Server, Upstream, serve};
use serde_json::{Value, json};
use tokio::{net::TcpListener, sync::oneshot, time::timeout};

const KEY: &str = "sk-test-0123456789";
/// Only ends a test that would otherwise hang.
const HANG: Duration = Duration::from_secs(30);

/// A request that reached the upstream, which the test answers by hand.
struct Call {
    headers: HeaderMap,
    body: Value,
    respond: oneshot::Sender<Response>,
}

struct Rig {
    url: String,
    calls: mpsc::UnboundedReceiver<Call>,
    _page: tempfile::TempDir,
}

async fn listen() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    (listener, url)
}

async fn start(config: Config) -> String {
    let (listener, url) = listen().await;
    tokio::spawn(serve(listener, config));
    url
}

fn client() -> reqwest::Client {
    reqwest::Client::builder().no_proxy().timeout(HANG).build().unwrap()
}

impl Rig {
    async fn new(models: &[&str]) -> Self {
        let (sender, calls) = mpsc::unbounded();
        let complete = move |headers, axum::Json(body)| {
            let (respond, response) = oneshot::channel();
            sender.unbounded_send(Call { headers, body, respond }).unwrap();
            async { response.await.unwrap_or_default() }
        };
        let upstream = Router::new().route("/v1/chat/completions", post(complete)).route(
            "/v1/models",
            get(async || r#"{"data": [{"id": "listed", "owned_by": "acme"}]}"#),
        );
        let (listener, upstream_url) = listen().await;
        tokio::spawn(async { axum::serve(listener, upstream).await });

        let page = tempfile::tempdir().unwrap();
        std::fs::write(page.path().join("index.html"), "the page").unwrap();
        let mut config = Config::default();
        config.page = Some(page.path().into());
        config.upstream = Some(Upstream::new(&upstream_url, Some(KEY)).unwrap());
        config.models = models.iter().map(|&model| model.into()).collect();
        Self { url: start(config).await, calls, _page: page }
    }

    fn post(&self, body: impl Into<reqwest::Body>) -> reqwest::RequestBuilder {
        client().post(format!("{}/api/v1/chat/completions", self.url)).body(body)
    }

    async fn next_call(&mut self) -> Call {
        timeout(HANG, self.calls.next()).await.unwrap().unwrap()
    }

    /// The status that a request gets when the upstream answers 200.
    async fn status(&mut self, request: reqwest::RequestBuilder) -> u16 {
        let mut response = tokio::spawn(request.send());
        tokio::select! {
            Some(call) = self.calls.next() => drop(call),
            refused = &mut response => return refused.unwrap().unwrap().status().as_u16(),
        }
        response.await.unwrap().unwrap().status().as_u16()
    }
}

async fn model_names(url: &str) -> Vec<Value> {
    let list = client().get(format!("{url}/api/v1/models")).send().await.unwrap();
    let list: Value = serde_json::from_str(&list.text().await.unwrap()).unwrap();
    list["data"].as_array().unwrap().iter().map(|model| model["id"].clone()).collect()
}

#[tokio::test]
async fn it_adds_the_key_and_the_default_model() {
    let mut rig = Rig::new(&["first", "second"]).await;
    let request =
        rig.post(r#"{"messages": ["안녕"]}"#).bearer_auth("theirs").header("cookie", "a=b");
    tokio::spawn(request.send());
    let call = rig.next_call().await;
    assert_eq!(call.body, json!({ "model": "first", "messages": ["안녕"] }));
    assert_eq!(call.headers["authorization"], format!("Bearer {KEY}"));
    assert!(!call.headers.contains_key("cookie"));
    assert_eq!(rig.status(rig.post(r#"{"model": "second"}"#)).await, 200);
    assert_eq!(rig.status(rig.post(r#"{"model": "dear"}"#)).await, 400);
}

#[tokio::test]
async fn events_pass_one_by_one_and_leaving_cancels_the_upstream() {
    let mut rig = Rig::new(&[]).await;
    let response = tokio::spawn(rig.post("{}").header("accept-encoding", "gzip").send());
    let (events, mut queue) = tokio::sync::mpsc::unbounded_channel::<Result<&str, Infallible>>();
    let body = Body::from_stream(futures::stream::poll_fn(move |context| queue.poll_recv(context)));
    rig.next_call().await.respond.send(Response::new(body)).unwrap();
    let mut response = response.await.unwrap().unwrap();
    for event in ["data: 1\n\n", "data: 2\n\n"] {
        events.send(Ok(event)).unwrap();
        assert_eq!(response.chunk().await.unwrap().unwrap(), event);
    }
    drop(response);
    timeout(HANG, events.closed()).await.expect("the upstream is closed");
}

#[tokio::test]
async fn leaving_before_the_first_byte_cancels_too() {
    let mut rig = Rig::new(&[]).await;
    let browser = tokio::spawn(rig.post("{}").send());
    let mut call = rig.next_call().await;
    browser.abort();
    timeout(HANG, call.respond.closed()).await.expect("the upstream is closed");
}

#[tokio::test]
async fn an_error_passes_without_the_key_or_the_account() {
    let mut rig = Rig::new(&[]).await;
    let response = tokio::spawn(rig.post("{}").send());
    let error = Response::builder()
        .status(429)
        .header("retry-after", "7")
        .header("openai-organization", "acme");
    rig.next_call()
        .await
        .respond
        .send(error.body(format!("slow down, {KEY}").into()).unwrap())
        .unwrap();
    let response = response.await.unwrap().unwrap();
    assert_eq!(response.status(), StatusCode::TOO_MANY_REQUESTS);
    assert_eq!(response.headers()["retry-after"], "7");
    assert!(!response.headers().contains_key("openai-organization"));
    assert_eq!(response.text().await.unwrap(), "slow down, ***");
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    let mut rig = Rig::new(&[]).await;
    let response = tokio::spawn(rig.post("{}").send());
    let redirect = Response::builder().status(307).header("location", "/v1/chat/completions");
    rig.next_call().await.respond.send(redirect.body(Body::empty()).unwrap()).unwrap();
    assert_eq!(response.await.unwrap().unwrap().status(), StatusCode::BAD_GATEWAY);
}

#[tokio::test]
async fn only_its_own_page_may_call() {
    let mut rig = Rig::new(&[]).await;
    let own = rig.url.clone();
    let cases: [(&[(&str, &str)], u16); 10] = [
        (&[("origin", &own)], 200),
        (&[("host", "localhost:1"), ("origin", "http://localhost:1")], 200),
        (&[("origin", "http://127.0.0.1:1"), ("sec-fetch-site", "same-origin")], 200),
        (&[("origin", "http://127.0.0.1:1")], 403),
        (&[("origin", "https://other.example")], 403),
        (&[("origin", "null")], 403),
        (&[("sec-fetch-site", "cross-site")], 403),
        (&[("host", "other.example"), ("origin", "http://other.example")], 403),
        (&[("host", "localhost.other.example")], 403),
        (&[("host", "other.example@localhost")], 403),
    ];
    for (headers, status) in cases {
        let request = headers
            .iter()
            .fold(rig.post("{}"), |request, (name, value)| request.header(*name, *value));
        assert_eq!(rig.status(request).await, status, "{headers:?}");
    }
    assert_eq!(rig.status(client().get(&own).header("host", "other.example")).await, 403);
}

#[tokio::test]
async fn bad_requests_never_reach_the_upstream() {
    let mut rig = Rig::new(&[]).await;
    assert_eq!(rig.status(rig.post("not json")).await, 400);
    assert_eq!(rig.status(rig.post("[]")).await, 400);
    assert_eq!(rig.status(rig.post(json!({ "a": "x".repeat(1 << 20) }).to_string())).await, 413);
    assert_eq!(rig.status(client().post(format!("{}/api/v1/embeddings", rig.url))).await, 404);
}

#[tokio::test]
async fn it_serves_the_page_and_lists_the_models() {
    let rig = Rig::new(&["first", "second"]).await;
    assert_eq!(client().get(&rig.url).send().await.unwrap().text().await.unwrap(), "the page");
    assert_eq!(model_names(&rig.url).await, ["first", "second"]);
    assert_eq!(model_names(&Rig::new(&[]).await.url).await, ["listed"]);
    assert!(model_names(&start(Config::default()).await).await.is_empty());
}

#[tokio::test]
async fn an_upstream_that_is_down_is_named() {
    let (_, closed_port) = listen().await;
    let mut config = Config::default();
    config.upstream = Some(Upstream::new(&closed_port, None).unwrap());
    let url = start(config).await;
    let response =
        client().post(format!("{url}/api/v1/chat/completions")).body("{}").send().await.unwrap();
    assert_eq!(response.status(), StatusCode::BAD_GATEWAY);
    assert!(response.text().await.unwrap().contains("upstream_unreachable"));
}

#[tokio::test]
async fn expired_logs_go_and_a_later_database_is_left_alone() {
    let data = tempfile::tempdir().unwrap();
    let open = async || {
        let mut config = Config::default();
        config.data = Some(data.path().into());
        Server::new([127, 0, 0, 1].into(), config).await.map(drop)
    };
    open().await.unwrap();
    let database = rusqlite::Connection::open(data.path().join("madang.sqlite")).unwrap();
    let entries =
        "INSERT INTO logs VALUES (1, 0, 1, '', '', 'old', ''), (2, 0, 9e15, '', '', 'new', '')";
    database.execute(entries, ()).unwrap();
    open().await.unwrap();
    assert_eq!(
        database.query_one("SELECT said FROM logs", (), |row| row.get(0)),
        Ok("new".to_owned())
    );
    database.execute("INSERT INTO migrations VALUES (99)", ()).unwrap();
    assert!(open().await.unwrap_err().to_string().contains("later release"));
}

#[tokio::test]
async fn a_released_database_keeps_its_counts_and_settings() {
    const SECRET: &str = "an admin secret for tests";
    let data = tempfile::tempdir().unwrap();
    let database = rusqlite::Connection::open(data.path().join("madang.sqlite")).unwrap();
    database.execute_batch(include_str!("released.sql")).unwrap();
    drop(database);
    let mut config = Config::default();
    config.data = Some(data.path().into());
    config.admin_secret = Some(madang_proxy::Secret::new(SECRET).unwrap());
    config.limits.visitor_calls = Some(10);
    config.limits.daily_tokens = Some(1000);
    let url = start(config).await;
    let get = async |path: &str| {
        let request = client().get(format!("{url}/api/{path}")).header("x-madang-invite", "code");
        let response = request.bearer_auth(SECRET).send().await.unwrap();
        response.text().await.unwrap().parse::<Value>().unwrap()
    };

    let terms = get("v1/terms").await;
    assert_eq!([&terms["calls_left"], &terms["tokens_left_percent"]], [8, 40]);
    assert_eq!(terms["rooms"][0]["turns_left"], 4);
    let overview = get("admin").await;
    let days = overview["days"].as_array().unwrap().iter();
    let days: Vec<_> = days.map(|day| [&day["visitors"], &day["calls"], &day["tokens"]]).collect();
    assert_eq!(days, [[2, 3, 600], [1, 1, 50]]);
    assert_eq!(overview["invites"], json!([{ "code": "code", "label": "A friend" }]));
    assert_eq!(overview["rooms"][0]["persona"], "An owl.");
    assert_eq!(overview["logs"][0]["said"], "안녕");
}
