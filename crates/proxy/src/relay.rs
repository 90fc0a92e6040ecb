//! `POST /api/v1/chat/completions`.

use std::{collections::BTreeMap, sync::Arc};

use axum::{
    body::{self, Body},
    extract::State,
    http::{HeaderValue, Method, header},
    response::Response,
};
use serde_json::value::{RawValue, to_raw_value};

use crate::{redact, refusal::Refusal, server::Proxy};

/// Several times the longest prompt that the page sends.
pub const MAX_REQUEST_BYTES: usize = 1 << 20;

/// Anything else could tell of the account: its organisation, its limits, its cookies.
const HEADERS_PASSED: [&str; 3] = ["content-type", "retry-after", "retry-after-ms"];

/// When the browser leaves, this future or its body is dropped, and that closes the upstream.
pub async fn complete(State(proxy): State<Arc<Proxy>>, request: Body) -> Result<Response, Refusal> {
    let request =
        body::to_bytes(request, MAX_REQUEST_BYTES).await.map_err(|_| Refusal::TooLarge)?;
    let request = with_allowed_model(&request, &proxy.config.models)?;
    let (upstream, call) = proxy.call(Method::POST, "chat/completions")?;
    let call = call.header(header::CONTENT_TYPE, "application/json").body(request);
    let reply = call.send().await.map_err(|error| {
        eprintln!("madang: cannot reach {upstream}: {}", root_cause(&error.without_url()));
        Refusal::Unreachable
    })?;
    if reply.status().is_redirection() {
        return Err(Refusal::Redirected);
    }
    let mut response = Response::new(Body::empty());
    *response.status_mut() = reply.status();
    let headers = response.headers_mut();
    for name in HEADERS_PASSED {
        if let Some(value) = reply.headers().get(name) {
            headers.insert(name, value.clone());
        }
    }
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    // Tells an nginx in front not to buffer either.
    headers.insert("x-accel-buffering", HeaderValue::from_static("no"));
    *response.body_mut() = Body::from_stream(redact::without(upstream.key(), reply.bytes_stream()));
    Ok(response)
}

/// Fills in the default model. Every other field goes on as it was written.
fn with_allowed_model(request: &[u8], allowed: &[String]) -> Result<Vec<u8>, Refusal> {
    let mut fields: BTreeMap<String, Box<RawValue>> =
        serde_json::from_slice(request).map_err(|_| Refusal::NotJson)?;
    let named = fields.get("model").map_or("null", |model| model.get());
    let named: Option<String> = serde_json::from_str(named).map_err(|_| Refusal::UnknownModel)?;
    match (named.filter(|name| !name.is_empty()), allowed.first()) {
        (Some(name), Some(_)) if !allowed.contains(&name) => return Err(Refusal::UnknownModel),
        (None, Some(default)) => {
            fields
                .insert("model".into(), to_raw_value(default).map_err(|_| Refusal::UnknownModel)?);
        }
        _ => {}
    }
    serde_json::to_vec(&fields).map_err(|_| Refusal::NotJson)
}

fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
