//! The gate's platform on an ordinary machine.

use std::{
    io,
    sync::mpsc,
    thread,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use async_compression::tokio::bufread::{GzipDecoder, ZlibDecoder};
use axum::http::{HeaderValue, Request, Response, header};
use bytes::Bytes;
use futures::{FutureExt, StreamExt, TryStreamExt, future::BoxFuture};
use madang_gate::{Body, Broken, Platform, Row, Statement, StoreError, Upstream};
use reqwest::{Client, redirect::Policy};
use serde_json::Value;
use tokio_util::io::{ReaderStream, StreamReader};

use crate::database::Database;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);

/// If whoever reads the log falls this many lines behind, lines are dropped and calls go on.
const LOG_BACKLOG: usize = 4096;
const LOG_PAUSE: Duration = Duration::from_millis(20);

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
        thread::spawn(move || write_log(&lines));
        Ok(Self { client: client.build()?, database, log })
    }
}

impl Platform for Native {
    async fn batch(&self, statements: Vec<Statement>) -> Result<Vec<Vec<Row>>, StoreError> {
        self.database.batch(statements).await
    }

    fn batch_later(&self, statements: Vec<Statement>) {
        self.database.batch_later(statements);
    }

    async fn erase_deleted(&self) -> Result<(), StoreError> {
        self.database.erase_deleted().await
    }

    async fn fetch(&self, request: Request<Bytes>) -> Result<Response<Body>, Broken> {
        let mut reply =
            self.client.execute(request.try_into().map_err(broken)?).await.map_err(broken)?;
        let status = reply.status();
        let headers = std::mem::take(reply.headers_mut());
        let body = reply.bytes_stream().map_err(broken).boxed();
        let mut response = Response::new(decoded(headers.get(header::CONTENT_ENCODING), body));
        (*response.status_mut(), *response.headers_mut()) = (status, headers);
        Ok(response)
    }

    async fn sleep(&self, time: Duration) {
        tokio::time::sleep(time).await;
    }

    fn timer(&self, time: Duration) -> BoxFuture<'static, ()> {
        tokio::time::sleep(time).boxed()
    }

    fn now(&self) -> Duration {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
    }

    fn log(&self, entry: &Value) {
        _ = self.log.try_send(entry.to_string());
    }
}

/// It pauses between writes, so that a busy server need not wake it for each line.
fn write_log(lines: &mpsc::Receiver<String>) {
    while let Ok(first) = lines.recv() {
        let backlog: Vec<String> = [first].into_iter().chain(lines.try_iter()).collect();
        eprintln!("{}", backlog.join("\n"));
        thread::sleep(LOG_PAUSE);
    }
}

/// Some upstreams compress a reply although they were asked not to.
fn decoded(encoding: Option<&HeaderValue>, body: Body) -> Body {
    let reader = |body: Body| StreamReader::new(body.map_err(io::Error::other));
    let chunks = match encoding.map(|name| name.as_bytes().to_ascii_lowercase()).as_deref() {
        Some(b"gzip" | b"x-gzip") => {
            let mut decoder = GzipDecoder::new(reader(body));
            decoder.multiple_members(true);
            ReaderStream::new(decoder).boxed()
        }
        Some(b"deflate") => ReaderStream::new(ZlibDecoder::new(reader(body))).boxed(),
        _ => return body,
    };
    chunks.map_err(|error| Broken(error.to_string())).boxed()
}

fn broken(error: reqwest::Error) -> Broken {
    Broken(root_cause(&error.without_url()))
}

fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
