//! Puts the routes together.

use std::{io, sync::Arc, time::Duration};

use axum::{
    Router,
    http::{Method, header},
    middleware::from_fn_with_state,
    routing::{get, post},
    serve::ListenerExt,
};
use reqwest::{Client, RequestBuilder, redirect::Policy};
use tokio::net::TcpListener;

use crate::{
    Config, Upstream,
    guard::{self, Reach},
    models, page,
    refusal::Refusal,
    relay,
};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);

/// Why the server could not start, or stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServeError {
    /// The system's certificates could not be loaded.
    #[error("cannot set up HTTPS: {0}")]
    Tls(Box<dyn std::error::Error + Send + Sync>),
    /// The listener failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub struct Proxy {
    pub config: Config,
    client: Client,
}

impl Proxy {
    /// A request to the upstream. It carries the key, and no header of the browser's.
    pub fn call(&self, method: Method, path: &str) -> Result<(&Upstream, RequestBuilder), Refusal> {
        let upstream = self.config.upstream.as_ref().ok_or(Refusal::NoUpstream)?;
        let headers = upstream.authorization().map(|value| (header::AUTHORIZATION, value));
        let call = self.client.request(method, upstream.url(path));
        Ok((upstream, call.headers(headers.into_iter().collect())))
    }
}

/// Serves until the future is dropped.
pub async fn serve(listener: TcpListener, config: Config) -> Result<(), ServeError> {
    let is_local = listener.local_addr()?.ip().is_loopback();
    let reach = if is_local { Reach::ThisMachine } else { Reach::Network };
    let site = config.page.as_deref().map(page::files).unwrap_or_default();
    let client = client(config.upstream.as_ref())?;
    let api = Router::new()
        .route("/v1/chat/completions", post(relay::complete))
        .route("/v1/models", get(models::list))
        .fallback(async || Refusal::UnknownPath)
        .layer(from_fn_with_state(reach, guard::own_page))
        .with_state(Arc::new(Proxy { config, client }));
    let app = site.nest("/api", api).layer(from_fn_with_state(reach, guard::own_host));
    // Without this, the kernel gathers a stream's small events into late, larger packets.
    let listener = listener.tap_io(|connection| _ = connection.set_nodelay(true));
    Ok(axum::serve(listener, app).await?)
}

fn client(upstream: Option<&Upstream>) -> Result<Client, ServeError> {
    // A redirect could carry the key to another host.
    let client = Client::builder().redirect(Policy::none()).connect_timeout(CONNECT_TIMEOUT);
    // An `HTTP_PROXY` set for the internet cannot reach this machine's own ports.
    let is_local = upstream.is_some_and(|upstream| Reach::ThisMachine.includes(&upstream.url("")));
    let client = if is_local { client.no_proxy() } else { client };
    client.build().map_err(|error| ServeError::Tls(error.into()))
}
