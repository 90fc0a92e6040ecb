//! Takes connections, and hands each request to the gate or to the page's files.

use std::{future::pending, io, net::IpAddr, pin::pin, sync::Arc, time::Duration};

use axum::{
    Router,
    body::Body,
    extract::{Request, State},
    middleware::{Next, from_fn_with_state},
    response::Response,
    serve::Listener,
};
use futures::{StreamExt, TryStreamExt};
use hyper::{
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    server::graceful::GracefulShutdown,
    service::TowerToHyperService,
};
use madang_gate::{Broken, ConfigError, Gate, StoreError};
use tokio::{net::TcpListener, time};

use crate::{Config, database::Database, native::Native, page};

const HEADER_WAIT: Duration = Duration::from_secs(10);
const MAX_BUFFER_BYTES: usize = 64 << 10;
const TIDY_PERIOD: Duration = Duration::from_hours(1);

/// How long replies that are under way get to finish. Orchestrators allow 30 seconds.
const LAST_ORDERS: Duration = Duration::from_secs(25);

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
    /// The settings are not safe.
    #[error(transparent)]
    Config(#[from] ConfigError),
    /// The database cannot be opened.
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// Serves until the future is dropped.
pub async fn serve(listener: TcpListener, config: Config) -> Result<(), ServeError> {
    Server::new(listener.local_addr()?.ip(), config).await?.run(listener, pending()).await;
    Ok(())
}

/// A server whose settings have been checked, and whose database is open.
pub struct Server {
    gate: Arc<Gate<Native>>,
    database: Database,
    site: Router,
}

impl Server {
    /// A server that is to listen on this address.
    pub async fn new(address: IpAddr, config: Config) -> Result<Self, ServeError> {
        let site = page::router(config.page.as_deref(), config.built_in_page);
        let data = config.data.clone();
        let policy = config.into_policy(address);
        policy.check()?;
        let database = Database::open(data.as_deref())?;
        let native = Native::new(policy.upstream.as_ref(), database.clone())
            .map_err(|error| ServeError::Tls(error.into()))?;
        let gate = Arc::new(Gate::new(policy, native));
        gate.tidy().await?;
        Ok(Self {
            site: site.layer(from_fn_with_state(Arc::clone(&gate), through_gate)),
            gate,
            database,
        })
    }

    /// Serves until `stop` resolves, and then lets the replies that are under way finish.
    pub async fn run(self, mut listener: TcpListener, stop: impl Future<Output = ()>) {
        let mut http = http1::Builder::new();
        let graceful = GracefulShutdown::new();
        let mut stop = pin!(stop);
        http.timer(TokioTimer::new())
            .header_read_timeout(HEADER_WAIT)
            .max_buf_size(MAX_BUFFER_BYTES);
        let mut hours = time::interval_at(time::Instant::now() + TIDY_PERIOD, TIDY_PERIOD);
        loop {
            tokio::select! {
                (connection, peer) = Listener::accept(&mut listener) => {
                    // Without this, the kernel gathers a stream's small events into late, larger packets.
                    _ = connection.set_nodelay(true);
                    let site = TowerToHyperService::new(self.site.clone());
                    let service = service_fn(move |mut request: hyper::Request<_>| {
                        request.extensions_mut().insert(peer.ip());
                        site.call(request)
                    });
                    tokio::spawn(graceful.watch(http.serve_connection(TokioIo::new(connection), service)));
                }
                // A database that fails is reported by the next request.
                _ = hours.tick() => {
                    let gate = Arc::clone(&self.gate);
                    tokio::spawn(async move { gate.tidy().await });
                }
                () = &mut stop => break,
            }
        }
        drop(listener);
        _ = time::timeout(LAST_ORDERS, graceful.shutdown()).await;
        _ = self.database.batch(Vec::new()).await;
    }
}

async fn through_gate(
    State(gate): State<Arc<Gate<Native>>>,
    request: Request,
    page: Next,
) -> Response {
    let is_for_page =
        !request.uri().path().starts_with("/api/") && gate.policy().is_own_host(request.headers());
    let peer = match request.extensions().get::<IpAddr>() {
        Some(&peer) if !is_for_page => peer,
        _ => return page.run(request).await,
    };
    let request = request
        .map(|body| body.into_data_stream().map_err(|error| Broken(error.to_string())).boxed());
    gate.handle(request, peer).await.map(Body::from_stream)
}
