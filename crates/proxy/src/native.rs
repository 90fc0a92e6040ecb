//! The gate's platform on an ordinary machine.

use std::{
    sync::mpsc,
    thread,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use axum::http::{Request, Response};
use bytes::Bytes;
use futures::{StreamExt, TryStreamExt};
use madang_gate::{Body, Broken, Platform, Row, Statement, StoreError, Upstream};
use reqwest::{Client, redirect::Policy};
use serde_json::Value;

use crate::database::Database;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);

/// If whoever reads the log falls this many lines behind, lines are dropped and calls go on.
const LOG_BACKLOG: usize = 4096;

pub struct Native {
    client: Client,
    database: Database,
    log: mpsc::SyncSender<String>,
}

impl Native {
    pub fn new(upstream: Option<&Upstream>, database: Database) -> reqwest::Result<Self> {
        // A redirect could carry the key to another host.
        let client = Client::builder().redirect(Policy::none()).connect_timeout(CONNECT_TIMEOUT);
        // An `HTTP_PROXY` set for the internet cannot reach this machine's own ports.
        let client =
            if upstream.is_some_and(Upstream::is_local) { client.no_proxy() } else { client };
        let (log, lines) = mpsc::sync_channel(LOG_BACKLOG);
        thread::spawn(|| lines.into_iter().for_each(|line| eprintln!("{line}")));
        Ok(Self { client: client.build()?, database, log })
    }
}

impl Platform for Native {
    async fn batch(&self, statements: Vec<Statement>) -> Result<Vec<Vec<Row>>, StoreError> {
        self.database.batch(statements).await
    }

    fn batch_later(&self, statements: Vec<Statement>) {
        drop(self.database.batch(statements));
    }

    async fn fetch(&self, request: Request<Bytes>) -> Result<Response<Body>, Broken> {
        let mut reply =
            self.client.execute(request.try_into().map_err(broken)?).await.map_err(broken)?;
        let status = reply.status();
        let headers = std::mem::take(reply.headers_mut());
        let mut response = Response::new(reply.bytes_stream().map_err(broken).boxed());
        (*response.status_mut(), *response.headers_mut()) = (status, headers);
        Ok(response)
    }

    async fn sleep(&self, time: Duration) {
        tokio::time::sleep(time).await;
    }

    fn now(&self) -> Duration {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
    }

    fn log(&self, entry: &Value) {
        _ = self.log.try_send(entry.to_string());
    }
}

fn broken(error: reqwest::Error) -> Broken {
    Broken(root_cause(&error.without_url()))
}

fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
