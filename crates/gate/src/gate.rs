//! The routes under `/api`.

use std::{net::IpAddr, pin::pin, sync::Arc, time::Duration};

use futures::{
    StreamExt,
    future::{Either, select},
    stream,
};
use http::{HeaderValue, Request, Response, StatusCode, header, request::Parts};
use serde_json::{Value, json};

use crate::{
    Body, Platform, Policy, Statement, StoreError, guard, ledger, refusal::Refusal, schema,
    visitor::Visitor,
};

/// Several times the longest prompt that the page sends.
pub const MAX_REQUEST_BYTES: usize = 1 << 20;
const REQUEST_WAIT: Duration = Duration::from_secs(10);

/// A policy at work on a platform.
pub struct Gate<P> {
    pub(crate) policy: Policy,
    pub(crate) platform: Arc<P>,
}

impl<P: Platform> Gate<P> {
    /// A gate. Its database needs [`Self::tidy`] before the first request.
    pub fn new(policy: Policy, platform: P) -> Self {
        Self { policy, platform: platform.into() }
    }

    /// What it goes by.
    pub const fn policy(&self) -> &Policy {
        &self.policy
    }

    /// Brings the tables up to date, and deletes what has expired. Run it every hour.
    pub async fn tidy(&self) -> Result<(), StoreError> {
        schema::migrate(&*self.platform).await?;
        self.platform.batch(ledger::sweep(self.platform.now().as_secs()).into()).await.map(drop)
    }

    /// Answers a request that came from this address.
    pub async fn handle(&self, request: Request<Body>, peer: IpAddr) -> Response<Body> {
        let (started, (head, body)) = (self.platform.now(), request.into_parts());
        let cors = self.policy.cors(&head.headers);
        let answer = self.route(&head, body, peer, cors.is_some()).await;
        if let Err(Refusal::Store(error)) = &answer {
            self.complain(&error.to_string());
        }
        let code = answer.as_ref().err().map(|refusal| refusal.status_and_code().1);
        let mut response = answer.unwrap_or_else(|refusal| refusal.response(started.as_secs()));
        response.headers_mut().extend(cors.unwrap_or_default());
        response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
        response
            .headers_mut()
            .insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        // No more of the path than its route, because the rest may be an invite code.
        let route: String =
            head.uri.path().split_inclusive('/').take(4).flat_map(str::chars).take(40).collect();
        let millis = self.platform.now().saturating_sub(started).as_millis();
        self.platform.log(&json!({
            "time": started.as_secs(), "level": "info", "method": head.method.as_str(), "route": route,
            "status": response.status().as_u16(), "code": code, "millis": millis,
        }));
        response
    }

    async fn route(
        &self,
        head: &Parts,
        body: Body,
        peer: IpAddr,
        is_listed: bool,
    ) -> Result<Response<Body>, Refusal> {
        let headers = &head.headers;
        let path = head.uri.path();
        self.policy.check()?;
        if path == "/api/health" {
            self.platform.batch(vec![Statement("SELECT 1 FROM settings", Vec::new())]).await?;
            return Ok(json_response(200, &json!({ "status": "ok" })));
        }
        self.policy.is_own_host(headers).then_some(()).ok_or(Refusal::ForeignHost)?;
        (is_listed || self.policy.is_from_own_page(headers))
            .then_some(())
            .ok_or(Refusal::ForeignPage)?;
        let answer = match (head.method.as_str(), path) {
            ("OPTIONS", _) => json!({}),
            ("GET", "/api/v1/models") => self.models().await,
            ("GET", "/api/v1/terms") => self.terms().await?,
            ("POST", "/api/v1/chat/completions") => {
                let visitor = Visitor::of(headers, peer, &self.policy.trusted_proxies)?;
                return self.complete(&visitor, &self.read(head, body).await?).await;
            }
            (method, _) => {
                let path = path.strip_prefix("/api/admin").ok_or(Refusal::UnknownPath)?;
                self.admit(headers)?;
                self.administer(method, path, &self.read(head, body).await?).await?
            }
        };
        Ok(json_response(200, &answer))
    }

    /// What the page has to tell its visitors.
    async fn terms(&self) -> Result<Value, Refusal> {
        let statements = [
            "SELECT log_days FROM settings",
            "SELECT name, turns, length(persona) AS persona_length FROM rooms",
        ];
        let results = json!(
            self.platform.batch(statements.map(|sql| Statement(sql, Vec::new())).into()).await?
        );
        Ok(json!({
            "invite_only": self.policy.limits.invite_only,
            "log_days": results[0][0]["log_days"],
            "rooms": results[1],
        }))
    }

    async fn read(&self, head: &Parts, body: Body) -> Result<Vec<u8>, Refusal> {
        let announced =
            guard::text(&head.headers, "content-length").and_then(|length| length.parse().ok());
        if announced.is_some_and(|length: u64| length > MAX_REQUEST_BYTES as u64) {
            return Err(Refusal::TooLarge);
        }
        self.within(REQUEST_WAIT, collect(body, MAX_REQUEST_BYTES)).await.ok_or(Refusal::TooSlow)?
    }

    pub(crate) async fn within<T>(
        &self,
        time: Duration,
        work: impl Future<Output = T>,
    ) -> Option<T> {
        match select(pin!(work), pin!(self.platform.sleep(time))).await {
            Either::Left((done, _)) => Some(done),
            Either::Right(_) => None,
        }
    }

    pub(crate) fn complain(&self, message: &str) {
        self.platform.log(
            &json!({ "time": self.platform.now().as_secs(), "level": "error", "message": message }),
        );
    }
}

pub async fn collect(mut body: Body, most: usize) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::new();
    while let Some(chunk) = body.next().await {
        bytes.extend(chunk.map_err(|_| Refusal::NotJson)?);
        if bytes.len() > most {
            return Err(Refusal::TooLarge);
        }
    }
    Ok(bytes)
}

pub fn json_response(status: u16, json: &Value) -> Response<Body> {
    let mut response = Response::new(stream::iter([Ok(json.to_string().into())]).boxed());
    *response.status_mut() = StatusCode::from_u16(status).unwrap_or_default();
    response
        .headers_mut()
        .insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response
}
