//! Takes a chat completion to the upstream, and its answer back.

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use futures::{StreamExt, stream};
use http::{HeaderValue, Method, Request, Response, header, response::Parts};
use serde_json::json;

use crate::{
    Body, Gate, Platform, Statement, Upstream,
    chat_request::ChatRequest,
    dialect::Dialect,
    gate::collect,
    guard, ledger,
    meter::{Estimate, Meter},
    models::UNLISTED_MODEL,
    redact,
    refusal::Refusal,
    reply_reader::{Framing, MAX_LOGGED_BYTES},
    reply_stream::ReplyStream,
    upstream_error::UpstreamError,
    visitor::Visitor,
};

/// Anything else could tell of the account: its organisation, its limits, its cookies.
const HEADERS_PASSED: [&str; 3] = ["content-type", "retry-after", "retry-after-ms"];

const REPLY_WAIT: Duration = Duration::from_mins(10);
const MAX_ERROR_BYTES: usize = 1 << 20;
/// One for each thing that an error can teach, and one more.
const MAX_ATTEMPTS: u32 = 4;

enum Answer {
    Reply(Response<Body>),
    Error(Parts, UpstreamError),
}

impl<P: Platform> Gate<P> {
    /// When the browser leaves, this future or its body is dropped, and that closes the upstream.
    pub(crate) async fn complete(
        &self,
        visitor: &Visitor,
        body: &[u8],
    ) -> Result<Response<Body>, Refusal> {
        let mut request = ChatRequest::read(body, &self.policy)?;
        let upstream = self.policy.upstream.as_ref().ok_or(Refusal::NoUpstream)?;
        let limits = self.policy.limits;
        let tokens = Estimate::of(&request).total();
        let reservation = ledger::reserve(&*self.platform, limits, visitor, tokens).await?;
        let said = (reservation.log_days > 0).then(|| {
            let words = redact::text(upstream.key(), &request.last_words());
            words[..words.floor_char_boundary(MAX_LOGGED_BYTES)].to_owned()
        });
        let imposed = match reservation.persona.as_str() {
            "" => Ok(()),
            persona => request.impose(persona, &visitor.room),
        };
        let platform = Arc::clone(&self.platform);
        let mut meter = Meter::new(Arc::clone(&platform), reservation, Estimate::of(&request));
        let answer = match imposed {
            Ok(()) => self.ask(upstream, &mut request).await,
            Err(refusal) => Err(refusal),
        };
        match answer {
            Ok(Answer::Reply(reply)) => {
                let (head, body) = reply.into_parts();
                let framing = match guard::text(&head.headers, "content-type") {
                    Some(kind) if kind.contains("json") => Framing::Whole,
                    _ if request.hides_usage() => Framing::EventsAndHiddenUsage,
                    _ => Framing::Events,
                };
                meter.begin(framing, said);
                let upstream = redact::without(upstream.key(), body).boxed();
                let silence = limits.silence();
                let reply = ReplyStream { platform, upstream, meter, framing, silence };
                Ok(passed_on(&head, reply.into_body()))
            }
            Ok(Answer::Error(head, error)) => {
                match error.failed_generation() {
                    Some(written) => meter.discard(written.len()),
                    None => meter.refund().await?,
                }
                self.check_for_owners_trouble(&error)?;
                Ok(passed_on(&head, stream::iter([Ok(error.text.into())]).boxed()))
            }
            // The model may have been at work all that time.
            Err(Refusal::NoAnswer) => Err(Refusal::NoAnswer),
            Err(refusal) => {
                meter.refund().await?;
                Err(refusal)
            }
        }
    }

    /// Sends the request again if the upstream refuses something that the gate has added to it.
    async fn ask(&self, upstream: &Upstream, request: &mut ChatRequest) -> Result<Answer, Refusal> {
        let leaves_choice = self.policy.models.is_empty()
            && request.model().is_none_or(|name| name == UNLISTED_MODEL);
        let usual_dialect = self.learned().dialect.unwrap_or(Dialect::of(upstream.service()));
        let mut dialect = usual_dialect;
        let mut attempts = 0;
        loop {
            attempts += 1;
            if leaves_choice && let Some(name) = self.default_model(upstream).await {
                request.set_model(&name);
            }
            let sent = Bytes::from(request.to_bytes(dialect));
            let reply =
                self.call(upstream, "chat/completions", Some(sent.clone()), REPLY_WAIT).await?;
            if reply.status().is_success() {
                // Only now, so that a visitor cannot teach it by provoking an error.
                if attempts > 1 && sent != request.to_bytes(usual_dialect) {
                    self.learned().dialect = Some(dialect);
                }
                return Ok(Answer::Reply(reply));
            }
            let (head, body) = reply.into_parts();
            let bytes = self.within(self.policy.limits.silence(), collect(body, MAX_ERROR_BYTES));
            let bytes = bytes.await.and_then(Result::ok).unwrap_or_default();
            let text = redact::text(upstream.key(), &String::from_utf8_lossy(&bytes));
            let error = UpstreamError::new(head.status, text);
            let is_withdrawn = error.is_model_gone()
                && request.model().is_some_and(|name| self.withdraw_model(&name));
            if error.is_about_request() {
                dialect = dialect.after_error(&error.text).unwrap_or(dialect);
            }
            let would_differ = is_withdrawn && leaves_choice || request.to_bytes(dialect) != sent;
            if !would_differ || attempts == MAX_ATTEMPTS {
                return Ok(Answer::Error(head, error));
            }
        }
    }

    /// An error about the owner's account is neither the visitor's fault nor their business.
    fn check_for_owners_trouble(&self, error: &UpstreamError) -> Result<(), Refusal> {
        // Where the owner has named no models, the name is the visitor's own.
        if error.is_not_found() && !self.policy.models.is_empty() {
            self.tell_owner("model_not_found", error.words());
        }
        let Some(refusal) = error.owners_trouble() else { return Ok(()) };
        self.tell_owner(refusal.status_and_code().1, error.words());
        // A server with no limit is private, so its visitor is its owner.
        if self.policy.limits.is_bounded() { Err(refusal) } else { Ok(()) }
    }

    /// In the log, and on the admin page.
    fn tell_owner(&self, code: &str, words: &str) {
        self.complain(&format!("{code}: {words}"));
        let values = vec![json!(self.platform.now().as_secs()), json!(code), json!(words)];
        self.platform
            .batch_later(vec![Statement("REPLACE INTO troubles VALUES (1, ?1, ?2, ?3)", values)]);
    }

    /// It carries the key, and no header of the browser's.
    pub(crate) async fn call(
        &self,
        upstream: &Upstream,
        path: &str,
        body: Option<Bytes>,
        wait: Duration,
    ) -> Result<Response<Body>, Refusal> {
        let mut request = Request::builder()
            .method(if body.is_some() { Method::POST } else { Method::GET })
            .uri(upstream.url(path).as_str())
            .header(header::CONTENT_TYPE, "application/json")
            // A compressed stream is often held back until a block of it is full.
            .header(header::ACCEPT_ENCODING, "identity")
            .body(body.unwrap_or_default())
            .map_err(|_| Refusal::Unreachable)?;
        request
            .headers_mut()
            .extend(upstream.authorization().map(|key| (header::AUTHORIZATION, key)));
        let (refusal, cause) = match self.within(wait, self.platform.fetch(request)).await {
            Some(Ok(reply)) if reply.status().is_redirection() => {
                (Refusal::Redirected, "it redirects elsewhere".into())
            }
            Some(Ok(reply)) => return Ok(reply),
            Some(Err(broken)) => (Refusal::Unreachable, broken.0),
            None => (Refusal::NoAnswer, "no answer in time".into()),
        };
        let words = redact::text(upstream.key(), &format!("cannot reach {upstream}: {cause}"));
        self.tell_owner(refusal.status_and_code().1, &words);
        Err(refusal)
    }
}

fn passed_on(head: &Parts, body: Body) -> Response<Body> {
    let mut response = Response::new(body);
    *response.status_mut() = head.status;
    for name in HEADERS_PASSED {
        if let Some(value) = head.headers.get(name) {
            response.headers_mut().insert(name, value.clone());
        }
    }
    // Tells an nginx in front not to buffer either.
    response.headers_mut().insert("x-accel-buffering", HeaderValue::from_static("no"));
    response
}
