//! Random clients and upstreams, on a real SQLite: the budget bounds what the upstream produces.
#![cfg(test)]

use std::{
    future::pending,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use bytes::Bytes;
use futures::{FutureExt, StreamExt, stream};
use http::{Request, Response};
use madang_gate::{Body, Broken, Gate, Platform, Policy, Row, Statement, StoreError, Upstream};
use proptest::prelude::*;
use rusqlite::{Connection, StatementStatus, params_from_iter, types::Value as Cell};
use serde_json::{Value, json};

const BUDGET: u64 = 60_000;
const PROMPT_TOKENS: u64 = 20;

/// How the upstream behaves for the whole day.
#[derive(Clone, Copy, Debug)]
struct Manners {
    reports_usage: bool,
    obeys_length: bool,
    tokens_an_event: u64,
    /// It writes, and bills, all of a reply even if nobody reads it.
    ignores_hang_up: bool,
}

#[derive(Clone, Debug)]
enum Action {
    /// A client asks for a reply that would have `tokens`, if nothing stopped it.
    Call {
        tokens: u64,
        length: Option<(&'static str, u64)>,
        is_streamed: bool,
        asks_usage: bool,
    },
    Read {
        client: usize,
        events: usize,
    },
    Leave {
        client: usize,
    },
}

struct World {
    database: Mutex<Connection>,
    /// The instructions that SQLite has run.
    steps: Arc<AtomicU64>,
    manners: Manners,
    /// What each call has really cost so far.
    produced: Arc<Mutex<Vec<Arc<AtomicU64>>>>,
}

impl World {
    fn new(
        manners: Manners,
        produced: &Arc<Mutex<Vec<Arc<AtomicU64>>>>,
        steps: &Arc<AtomicU64>,
    ) -> Self {
        let database = Connection::open_in_memory().unwrap().into();
        Self { database, manners, produced: Arc::clone(produced), steps: Arc::clone(steps) }
    }

    fn run(&self, statements: Vec<Statement>) -> Vec<Vec<Row>> {
        let database = self.database.lock().unwrap();
        let query = |Statement(sql, values): Statement| {
            let mut statement = database.prepare_cached(sql).unwrap();
            let names: Vec<String> = statement.column_names().map(Into::into).collect();
            let cells = values
                .iter()
                .map(|it| it.as_str().map_or(it.as_i64().into(), |text| Cell::Text(text.into())));
            let rows = statement.query_map(params_from_iter(cells), |row| {
                let json = |at| {
                    row.get(at)
                        .map_or_else(|_| json!(row.get::<_, String>(at).ok()), |it: i64| json!(it))
                };
                Ok(names.iter().enumerate().map(|(at, name)| (name.clone(), json(at))).collect())
            });
            let rows = rows.unwrap().map(Result::unwrap).collect();
            self.steps.fetch_add(
                statement.reset_status(StatementStatus::VmStep).try_into().unwrap(),
                Relaxed,
            );
            rows
        };
        statements.into_iter().map(query).collect()
    }
}

impl Platform for World {
    async fn batch(&self, statements: Vec<Statement>) -> Result<Vec<Vec<Row>>, StoreError> {
        Ok(self.run(statements))
    }

    fn batch_later(&self, statements: Vec<Statement>) {
        self.run(statements);
    }

    /// A stream is written as it is read, so it ends when it is closed. Any other reply is
    /// written at once.
    async fn fetch(&self, request: Request<Bytes>) -> Result<Response<Body>, Broken> {
        let Manners { reports_usage, obeys_length, tokens_an_event, ignores_hang_up } =
            self.manners;
        let body: Value = serde_json::from_slice(request.body()).unwrap();
        let limit = body["max_tokens"].as_u64().filter(|_| obeys_length).unwrap_or(u64::MAX);
        let tokens = body["seed"].as_u64().unwrap().min(limit);
        let at_once = if ignores_hang_up { tokens } else { 0 };
        let produced = Arc::new(AtomicU64::new(PROMPT_TOKENS + at_once));
        self.produced.lock().unwrap().push(Arc::clone(&produced));
        let usage = json!({ "prompt_tokens": PROMPT_TOKENS, "completion_tokens": tokens });
        let write = move |count: u64| {
            produced.fetch_add(if ignores_hang_up { 0 } else { count }, Relaxed);
            json!({ "content": "가".repeat(count.try_into().unwrap()) })
        };
        if body["stream"] != true {
            let reply = json!({ "choices": [{ "message": write(tokens) }], "usage": reports_usage.then_some(usage) });
            let head = Response::builder().header("content-type", "application/json");
            return Ok(head.body(stream::iter([Ok(reply.to_string().into())]).boxed()).unwrap());
        }
        let words = (0..tokens.div_ceil(tokens_an_event))
            .map(move |at| write(tokens_an_event.min(tokens - at * tokens_an_event)))
            .map(|delta| json!({ "choices": [{ "delta": delta }] }));
        let has_usage = reports_usage && body["stream_options"]["include_usage"] == true;
        let events = words.chain(has_usage.then(|| json!({ "choices": [], "usage": usage })));
        Ok(Response::new(
            stream::iter(events).map(|event| Ok(format!("data: {event}\n\n").into())).boxed(),
        ))
    }

    async fn sleep(&self, _: Duration) {
        pending::<()>().await;
    }

    fn now(&self) -> Duration {
        Duration::from_hours(490_896)
    }

    fn log(&self, _: &Value) {}
}

fn open(budget: u64, world: World) -> Gate<World> {
    let mut policy = Policy::default();
    policy.upstream = Some(Upstream::new("http://127.0.0.1", None).unwrap());
    policy.models = vec!["m".into()];
    policy.limits.daily_tokens = Some(budget.try_into().unwrap());
    policy.limits.visitor_calls = Some(100_000);
    policy.limits.minute_calls = Some(100_000);
    let gate = Gate::new(policy, world);
    gate.tidy().now_or_never().unwrap().unwrap();
    gate
}

fn post(gate: &Gate<World>, body: &Value, turn: &str) -> Response<Body> {
    let request = Request::post("/api/v1/chat/completions")
        .header("host", "localhost")
        .header("x-madang-room", "chat")
        .header("x-madang-turn", turn)
        .body(stream::iter([Ok(body.to_string().into())]).boxed());
    gate.handle(request.unwrap(), [127, 0, 0, 1].into()).now_or_never().unwrap()
}

#[test]
fn the_5000th_call_of_a_day_costs_the_database_what_the_second_does() {
    let manners = Manners {
        reports_usage: true,
        obeys_length: true,
        tokens_an_event: 1,
        ignores_hang_up: false,
    };
    let steps = Arc::default();
    let gate = open(100_000_000, World::new(manners, &Arc::default(), &steps));
    let call = |turn: u32| {
        let response = post(&gate, &json!({ "seed": 1 }), &format!("{turn:04}"));
        let status = response.status();
        let reply: Vec<_> = response.into_body().collect().now_or_never().unwrap();
        assert_eq!(status, 200, "call {turn}: {reply:?}");
        steps.swap(0, Relaxed)
    };
    let costs: Vec<u64> = (0..5000).map(call).collect();
    assert!(costs[1] > 0);
    assert_eq!(costs[4999], costs[1]);
}

/// No proxy could bound an upstream that ignores both the length and a hang-up.
fn manners() -> impl Strategy<Value = Manners> {
    (any::<[bool; 3]>(), 40..400_u64).prop_map(|([reports_usage, obeys_length, goes_on], size)| {
        Manners {
            reports_usage,
            obeys_length,
            tokens_an_event: size,
            ignores_hang_up: obeys_length && goes_on,
        }
    })
}

fn action() -> impl Strategy<Value = Action> {
    let field = prop::sample::select(&["max_tokens", "max_completion_tokens"][..]);
    let length = prop::option::of((field, prop::sample::select(&[1, 500, 5000, 2_000_000][..])));
    let call = (1..8000_u64, length, prop::bool::weighted(0.8), any::<bool>());
    prop_oneof![
        3 => call.prop_map(|(tokens, length, is_streamed, asks_usage)| Action::Call { tokens, length, is_streamed, asks_usage }),
        6 => (0..4_usize, 1..250_usize).prop_map(|(client, events)| Action::Read { client, events }),
        1 => (0..4_usize).prop_map(|client| Action::Leave { client }),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(128))]

    #[test]
    fn the_tokens_produced_stay_within_the_budget_and_the_calls_in_flight(
        manners in manners(),
        actions in prop::collection::vec(action(), 40..160),
    ) {
        let produced = Arc::<Mutex<Vec<Arc<AtomicU64>>>>::default();
        let gate = open(BUDGET, World::new(manners, &produced, &Arc::default()));

        // The number of each client's call, and its reply.
        let mut in_flight: Vec<(usize, Body)> = Vec::new();
        let mut ended: Vec<usize> = Vec::new();
        for action in actions {
            let cost_of = |calls: &[usize]| calls.iter().map(|&call| produced.lock().unwrap()[call].load(Relaxed)).sum::<u64>();
            match action {
                Action::Call { tokens, length, is_streamed, asks_usage } => {
                    let mut body = json!({ "seed": tokens, "stream": is_streamed, "stream_options": { "include_usage": asks_usage } });
                    if let Some((field, length)) = length {
                        body[field] = json!(length);
                    }
                    let response = post(&gate, &body, "");
                    if response.status().is_success() {
                        // So all that can pass the budget is this call, and those in flight beside it.
                        prop_assert!(cost_of(&ended) < BUDGET, "let in after {} tokens", cost_of(&ended));
                        in_flight.push((produced.lock().unwrap().len() - 1, response.into_body()));
                    } else {
                        prop_assert_eq!(response.status(), 429);
                        prop_assert!(!produced.lock().unwrap().is_empty());
                    }
                }
                Action::Read { client, events } if client < in_flight.len() => {
                    let read = in_flight[client].1.by_ref().take(events).count().now_or_never().unwrap();
                    if read < events {
                        ended.push(in_flight.remove(client).0);
                    }
                }
                Action::Leave { client } if client < in_flight.len() => ended.push(in_flight.remove(client).0),
                Action::Read { .. } | Action::Leave { .. } => {}
            }
        }
    }
}
