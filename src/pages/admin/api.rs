//! The proxy's admin routes. Each change is answered with the whole picture.

use gloo_net::http::{Method, RequestBuilder};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use web_sys::AbortSignal;

use crate::connection;

const TIMEOUT_MILLIS: u32 = 30_000;

#[derive(Clone, Default, PartialEq, Deserialize)]
pub struct Overview {
    pub days: Vec<Value>,
    pub visitors: Vec<Value>,
    pub invites: Vec<Invite>,
    pub rooms: Vec<Room>,
    pub log_days: u32,
    #[serde(default)]
    pub log_count: usize,
    pub trouble: Option<Trouble>,
}

#[derive(Clone, PartialEq, Deserialize)]
pub struct Invite {
    pub code: String,
    pub label: String,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
pub struct Room {
    pub name: String,
    pub turns: Option<u32>,
    pub persona: String,
}

/// What the upstream last refused, if it has answered nothing since.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Trouble {
    pub at: u64,
    pub code: String,
    pub words: String,
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub struct LogEntry {
    pub id: u64,
    pub at: u64,
    /// The same, as a date and time in UTC.
    pub time: String,
    pub visitor: String,
    pub label: String,
    pub room: String,
    pub said: String,
    pub answered: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Problem {
    Secret,
    Refused,
    Database,
    Unreachable,
}

/// The latest `limit` entries, of those before an id.
pub async fn logs(
    secret: &str,
    before: Option<u64>,
    limit: usize,
) -> Result<Vec<LogEntry>, Problem> {
    #[derive(Deserialize)]
    struct Page {
        logs: Vec<LogEntry>,
    }

    let before = before.map(|id| format!("&before={id}")).unwrap_or_default();
    let page: Page =
        call(secret, Method::GET, &format!("/logs?limit={limit}{before}"), None).await?;
    Ok(page.logs)
}

pub async fn call<T: DeserializeOwned>(
    secret: &str,
    method: Method,
    path: &str,
    body: Option<Value>,
) -> Result<T, Problem> {
    if !secret.trim().bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic()) {
        return Err(Problem::Secret);
    }
    let request = RequestBuilder::new(&format!("{}admin{path}", connection::api())).method(method);
    let request = request.header("authorization", &format!("Bearer {}", secret.trim()));
    let timeout = AbortSignal::timeout_with_u32(TIMEOUT_MILLIS);
    let request = request.abort_signal(Some(&timeout));
    let request = match body {
        Some(body) => request.body(body.to_string()),
        None => request.build(),
    };
    let response = async { request?.send().await }.await.map_err(|_| Problem::Unreachable)?;
    match response.status() {
        401 => Err(Problem::Secret),
        400 | 413 => Err(Problem::Refused),
        500 => Err(Problem::Database),
        _ => serde_json::from_str(&response.text().await.unwrap_or_default())
            .map_err(|_| Problem::Unreachable),
    }
}
