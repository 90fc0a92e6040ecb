//! A service on loopback that plays canned responses, and a client's run against it.

use std::{
    cell::RefCell,
    future::pending,
    sync::{Arc, Mutex},
    time::Duration,
};

use axum::{
    Router,
    body::Body,
    http::{HeaderMap, Uri},
    response::Response,
};
use futures::{StreamExt, TryStreamExt, stream};
use madang_llm::{
    Broken, Cause, Client, Ending, Endpoint, Http, HttpRequest, HttpResponse, Key, Message,
    Question, Reply, Request, Service, Subcause, Tool, ToolCall, Verdict, ask,
};
use serde_json::{Value, json};

pub const KEY: &str = "sk-0123456789";
/// The mock clock stands at 2026-01-01 00:00:00 UTC.
const NOW: Duration = Duration::from_hours(490_896);

#[derive(Clone)]
pub struct Canned {
    status: u16,
    headers: Vec<(&'static str, &'static str)>,
    body: String,
    hangs: bool,
}

impl Canned {
    pub fn with(mut self, name: &'static str, value: &'static str) -> Self {
        self.headers.push((name, value));
        self
    }

    pub fn then_hang(self) -> Self {
        Self { hangs: true, ..self }
    }

    fn response(self) -> Response {
        let head = Response::builder().status(self.status);
        let head = self.headers.iter().fold(head, |head, &(name, value)| head.header(name, value));
        let ending = stream::pending().take(self.hangs.into());
        head.body(Body::from_stream(stream::iter([Ok::<_, Broken>(self.body)]).chain(ending)))
            .unwrap()
    }
}

#[expect(clippy::needless_pass_by_value, reason = "the tables read better")]
pub fn raw(status: u16, body: impl ToString) -> Canned {
    Canned { status, headers: Vec::new(), body: body.to_string(), hangs: false }
}

pub fn error(status: u16, message: &str) -> Canned {
    raw(status, json!({ "error": { "message": message } }))
}

/// A stream that nothing marks the end of.
pub fn unended(events: &[Value]) -> Canned {
    raw(200, events.iter().map(|event| format!("data: {event}\n\n")).collect::<Vec<_>>().concat())
}

pub fn events(events: &[Value]) -> Canned {
    raw(200, unended(events).body + "data: [DONE]\n\n")
}

pub fn delta(delta: impl Into<Value>) -> Value {
    json!({ "choices": [{ "delta": delta.into() }] })
}

pub fn words(text: &str) -> Value {
    delta(json!({ "content": text }))
}

pub fn says(text: &str) -> Canned {
    events(&[words(text)])
}

pub fn calls() -> Canned {
    let function = json!({ "name": "pick", "arguments": r#"{"n":1}"# });
    events(&[delta(json!({ "tool_calls": [{ "index": 0, "id": "a", "function": function }] }))])
}

/// Waits are noted and skipped. A time limit runs out only when the test is about one.
pub struct Loopback<'a> {
    pub waits: &'a RefCell<Vec<u128>>,
    pub times_out: bool,
}

impl Http for Loopback<'_> {
    async fn send(&self, request: HttpRequest) -> Result<HttpResponse, Broken> {
        let client = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        let call = match request.body {
            Some(body) => client.post(request.url).body(body),
            None => client.get(request.url),
        };
        let call =
            request.headers.into_iter().fold(call, |call, (name, value)| call.header(name, value));
        let response = call.send().await.map_err(|_| Broken)?;
        let headers = response.headers().iter();
        Ok(HttpResponse {
            status: response.status().as_u16(),
            headers: headers
                .map(|(name, value)| (name.to_string(), value.to_str().unwrap().into()))
                .collect(),
            body: response.bytes_stream().map_err(|_| Broken).boxed_local(),
        })
    }

    async fn sleep(&self, time: Duration) {
        match time.as_secs() {
            ..60 | 61..120 => self.waits.borrow_mut().push(time.as_millis()),
            60 if self.times_out => tokio::time::sleep(Duration::from_secs(1)).await,
            _ => pending().await,
        }
    }

    fn now(&self) -> Duration {
        NOW
    }
}

#[derive(Clone)]
pub struct Seen {
    pub path: String,
    pub headers: HeaderMap,
    pub body: Value,
}

/// The last response repeats.
pub async fn start(service: Service, responses: Vec<Canned>) -> (Endpoint, Arc<Mutex<Vec<Seen>>>) {
    let seen = Arc::<Mutex<Vec<Seen>>>::default();
    let log = Arc::clone(&seen);
    let respond = move |uri: Uri, headers, body: String| {
        let mut log = log.lock().unwrap();
        let canned = responses[log.len().min(responses.len() - 1)].clone();
        log.push(Seen { path: uri.path().into(), headers, body: body.parse().unwrap_or_default() });
        async { canned.response() }
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let base_url = format!("http://{}/v1/", listener.local_addr().unwrap());
    tokio::spawn(async { axum::serve(listener, Router::new().fallback(respond)).await });
    (Endpoint { service, base_url, key: Key::new(KEY), model: "m".into() }, seen)
}

pub fn chat() -> Request {
    Request::new([Message::system("rules"), Message::user("hi")])
}

pub fn long_chat() -> Request {
    let turn = [Message::user("word ".repeat(200)), Message::assistant("ok")];
    let turns = turn.into_iter().cycle().take(40);
    Request::new([Message::system("rules")].into_iter().chain(turns).chain([Message::user("hi")]))
}

pub fn forced() -> Request {
    let mut request = chat();
    let parameters = json!({ "type": "object", "required": ["n"] });
    request.tools = vec![Tool { name: "pick".into(), description: "Picks.".into(), parameters }];
    request.must_call = true;
    request
}

/// Takes any reply, unless it lacks a call that was forced or calls with `{}`.
struct Asked(Request);

impl Question for Asked {
    type Answer = ();
    type Fault = &'static str;

    fn request(&self) -> Request {
        self.0.clone()
    }

    fn check(&mut self, reply: &Reply) -> Verdict<(), &'static str> {
        let is_call = |call: &ToolCall| call.arguments.contains("\"n\"");
        if self.0.must_call && !reply.calls.iter().any(is_call) {
            Verdict::Reject("Call it.")
        } else {
            Verdict::Accept(())
        }
    }
}

pub struct Run {
    pub seen: Vec<Seen>,
    pub waits: Vec<u128>,
    /// The last one.
    pub reply: Reply,
    pub ending: Ending<()>,
}

impl Run {
    pub async fn of(service: Service, request: Request, responses: Vec<Canned>) -> Self {
        let (waits, times_out) = (RefCell::default(), responses.iter().any(|canned| canned.hangs));
        let (endpoint, seen) = start(service, responses).await;
        let client = Client::new(Loopback { waits: &waits, times_out }, endpoint);
        let mut outcome = ask(&client, &mut Asked(request), pending(), |_| {}).await;
        let (seen, reply) =
            (seen.lock().unwrap().clone(), outcome.trace.attempts.pop().unwrap().reply);
        Self { seen, waits: waits.take(), reply, ending: outcome.ending }
    }

    pub fn sent(&self, request: usize, pointer: &str) -> Value {
        self.seen[request].body.pointer(pointer).cloned().unwrap_or_default()
    }

    /// Whether it was answered, after this many requests.
    pub fn took(&self, requests: usize) -> bool {
        matches!(self.ending, Ending::Answered { .. }) && self.seen.len() == requests
    }

    /// Whether it failed like this, after one request.
    pub fn failed(&self, cause: Cause) -> bool {
        matches!(&self.ending, Ending::Failed { failure, .. } if failure.cause == cause)
            && self.seen.len() == 1
    }

    pub fn failed_as(&self, cause: Cause, subcause: Option<Subcause>) -> bool {
        self.failed(cause)
            && matches!(&self.ending, Ending::Failed { failure, .. } if failure.subcause() == subcause)
    }

    pub fn roles(&self, request: usize) -> String {
        let messages = self.sent(request, "/messages");
        messages
            .as_array()
            .unwrap()
            .iter()
            .map(|message| &message["role"].as_str().unwrap()[..1])
            .collect()
    }
}
