//! `GET /api/v1/models`, which is also how the page finds the proxy.

use std::{sync::Arc, time::Duration};

use axum::{
    Json,
    extract::State,
    http::{Method, header},
    response::IntoResponse,
};
use serde_json::{Value, json};

use crate::server::Proxy;

const UPSTREAM_TIMEOUT: Duration = Duration::from_secs(5);

/// Stands for the upstream's own choice, when it has no list or is not up yet.
const UNLISTED_MODEL: &str = "default";

pub async fn list(State(proxy): State<Arc<Proxy>>) -> impl IntoResponse {
    let names = match (&proxy.config.upstream, proxy.config.models.as_slice()) {
        (None, _) => Vec::new(),
        (Some(_), []) => of_upstream(&proxy).await.unwrap_or_else(|| vec![UNLISTED_MODEL.into()]),
        (Some(_), allowed) => allowed.to_vec(),
    };
    let models: Vec<_> = names.iter().map(|id| json!({ "id": id, "object": "model" })).collect();
    ([(header::CACHE_CONTROL, "no-store")], Json(json!({ "object": "list", "data": models })))
}

async fn of_upstream(proxy: &Proxy) -> Option<Vec<String>> {
    let (_, call) = proxy.call(Method::GET, "models").ok()?;
    let body = call.timeout(UPSTREAM_TIMEOUT).send().await.ok()?.bytes().await.ok()?;
    let list: Value = serde_json::from_slice(&body).ok()?;
    let names = list["data"].as_array()?.iter().filter_map(|model| model["id"].as_str());
    Some(names.map(Into::into).collect()).filter(|names: &Vec<String>| !names.is_empty())
}
