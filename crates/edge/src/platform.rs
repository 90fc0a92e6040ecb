//! The gate's platform at Cloudflare.

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use futures::{FutureExt, StreamExt, TryStreamExt, future::BoxFuture};
use http::{Request, Response};
use madang_gate::{Body, Broken, Platform, Row, Statement, StoreError};
use serde_json::Value;
use worker::{
    Context, D1Database, Date, Delay, Env, Fetch, Headers, HttpResponse, RequestInit,
    RequestRedirect, console_error, console_log, js_sys::Uint8Array, send::SendFuture,
    wasm_bindgen::JsValue,
};

pub struct Cloudflare {
    database: Arc<D1Database>,
    context: Option<Context>,
}

impl Cloudflare {
    pub fn new(env: &Env, context: Option<Context>) -> worker::Result<Self> {
        Ok(Self { database: env.d1("DB")?.into(), context })
    }
}

#[expect(clippy::needless_pass_by_value, reason = "it is given to map_err")]
pub fn broken(error: worker::Error) -> Broken {
    Broken(error.to_string())
}

async fn run(database: &D1Database, statements: Vec<Statement>) -> worker::Result<Vec<Vec<Row>>> {
    let cell = |value: &Value| {
        value
            .as_str()
            .map(JsValue::from)
            .or(value.as_f64().map(JsValue::from))
            .unwrap_or(JsValue::NULL)
    };
    let bind = |Statement(sql, values)| {
        database.prepare(sql).bind(&values.iter().map(cell).collect::<Vec<_>>())
    };
    let results =
        database.batch(statements.into_iter().map(bind).collect::<Result<_, _>>()?).await?;
    results.iter().map(worker::D1Result::results).collect()
}

async fn send(request: Request<Bytes>) -> worker::Result<HttpResponse> {
    let body = (!request.body().is_empty()).then(|| Uint8Array::from(&request.body()[..]).into());
    let mut terms = RequestInit::new();
    terms
        .with_method(request.method().to_string().into())
        .with_headers(Headers::from(request.headers()));
    terms.with_body(body).with_redirect(RequestRedirect::Manual);
    Fetch::Request(worker::Request::new_with_init(&request.uri().to_string(), &terms)?)
        .send()
        .await?
        .try_into()
}

impl Platform for Cloudflare {
    async fn batch(&self, statements: Vec<Statement>) -> Result<Vec<Vec<Row>>, StoreError> {
        run(&self.database, statements).await.map_err(|error| StoreError(error.to_string()))
    }

    fn batch_later(&self, statements: Vec<Statement>) {
        let database = Arc::clone(&self.database);
        if let Some(context) = &self.context {
            context.wait_until(async move {
                if let Err(error) = run(&database, statements).await {
                    console_error!("{error}");
                }
            });
        }
    }

    async fn fetch(&self, request: Request<Bytes>) -> Result<Response<Body>, Broken> {
        Ok(send(request).await.map_err(broken)?.map(|body| body.map_err(broken).boxed()))
    }

    async fn sleep(&self, time: Duration) {
        Delay::from(time).await;
    }

    fn timer(&self, time: Duration) -> BoxFuture<'static, ()> {
        SendFuture::new(Delay::from(time)).boxed()
    }

    fn now(&self) -> Duration {
        Duration::from_millis(Date::now().as_millis())
    }

    fn log(&self, entry: &Value) {
        console_log!("{entry}");
    }
}
