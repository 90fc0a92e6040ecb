//! The proxy's admin routes. Each answers with the whole picture.

use gloo_net::http::{Method, RequestBuilder};
use serde::Deserialize;
use serde_json::Value;

use crate::connection;

#[derive(Clone, Default, PartialEq, Deserialize)]
pub struct Overview {
    pub days: Vec<Value>,
    pub visitors: Vec<Value>,
    pub logs: Vec<Value>,
    pub invites: Vec<Invite>,
    pub rooms: Vec<Room>,
    pub log_days: u32,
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Problem {
    Secret,
    Refused,
    Unreachable,
}

pub async fn call(
    secret: &str,
    method: Method,
    path: &str,
    body: Option<Value>,
) -> Result<Overview, Problem> {
    if !secret.trim().bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic()) {
        return Err(Problem::Secret);
    }
    let request = RequestBuilder::new(&format!("{}admin{path}", connection::api())).method(method);
    let request = request.header("authorization", &format!("Bearer {}", secret.trim()));
    let request = match body {
        Some(body) => request.body(body.to_string()),
        None => request.build(),
    };
    let response = async { request?.send().await }.await.map_err(|_| Problem::Unreachable)?;
    match response.status() {
        401 => Err(Problem::Secret),
        400 | 413 => Err(Problem::Refused),
        _ => serde_json::from_str(&response.text().await.unwrap_or_default())
            .map_err(|_| Problem::Unreachable),
    }
}
