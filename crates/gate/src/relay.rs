//! What goes to the upstream: chat completions, and the list of models.

use std::{sync::Arc, task::Poll, time::Duration};

use bytes::Bytes;
use futures::{StreamExt, stream};
use http::{HeaderValue, Method, Request, Response, header};
use serde_json::{Value, json};

use crate::{
    Body, Gate, Platform, Upstream,
    chat_request::ChatRequest,
    gate::collect,
    guard, ledger,
    meter::{MAX_LOGGED_BYTES, Meter},
    redact,
    refusal::Refusal,
    visitor::Visitor,
};

/// Anything else could tell of the account: its organisation, its limits, its cookies.
const HEADERS_PASSED: [&str; 3] = ["content-type", "retry-after", "retry-after-ms"];

const REPLY_WAIT: Duration = Duration::from_mins(10);
const LIST_WAIT: Duration = Duration::from_secs(5);
const MAX_LIST_BYTES: usize = 8 << 20;

/// Stands for the upstream's own choice, when it has no list or is not up yet.
const UNLISTED_MODEL: &str = "default";

impl<P: Platform> Gate<P> {
    /// When the browser leaves, this future or its body is dropped, and that closes the upstream.
    pub(crate) async fn complete(
        &self,
        visitor: &Visitor,
        body: &[u8],
    ) -> Result<Response<Body>, Refusal> {
        let mut chat_request = ChatRequest::read(body, &self.policy)?;
        let upstream = self.policy.upstream.as_ref().ok_or(Refusal::NoUpstream)?;
        let reservation =
            ledger::reserve(&*self.platform, self.policy.limits, visitor, chat_request.estimate())
                .await?;
        if !reservation.persona.is_empty() {
            chat_request.impose(&reservation.persona, &visitor.room);
        }
        let said = (reservation.log_days > 0).then(|| {
            let words = redact::text(upstream.key(), &chat_request.last_words());
            words[..words.floor_char_boundary(MAX_LOGGED_BYTES)].to_owned()
        });
        let reply = self
            .call(upstream, "chat/completions", Some(chat_request.to_bytes()), REPLY_WAIT)
            .await;
        let is_answered = reply.as_ref().is_ok_and(|reply| reply.status().is_success());
        if !is_answered {
            self.platform.batch(vec![reservation.refund()]).await?;
        }
        let (head, body) = reply?.into_parts();
        let is_stream =
            guard::text(&head.headers, "content-type").is_none_or(|kind| !kind.contains("json"));
        let mut meter = is_answered
            .then(|| Meter::new(Arc::clone(&self.platform), reservation, said, is_stream));
        let mut body = redact::without(upstream.key(), body).boxed();
        let metered = stream::poll_fn(move |context| {
            let chunk = std::task::ready!(body.poll_next_unpin(context));
            let bytes = chunk.as_ref().and_then(|chunk| chunk.as_ref().ok());
            if let Some(meter) = &mut meter {
                meter.pass(bytes);
            }
            // The call is settled before the client can see the end of it.
            meter.take_if(|_| bytes.is_none());
            Poll::Ready(chunk)
        });
        let mut response = Response::new(metered.boxed());
        *response.status_mut() = head.status;
        for name in HEADERS_PASSED {
            if let Some(value) = head.headers.get(name) {
                response.headers_mut().insert(name, value.clone());
            }
        }
        // Tells an nginx in front not to buffer either.
        response.headers_mut().insert("x-accel-buffering", HeaderValue::from_static("no"));
        Ok(response)
    }

    pub(crate) async fn models(&self) -> Value {
        let names = match (&self.policy.upstream, self.policy.models.as_slice()) {
            (None, _) => Vec::new(),
            (Some(upstream), []) => {
                self.models_of(upstream).await.unwrap_or_else(|| vec![UNLISTED_MODEL.into()])
            }
            (Some(_), allowed) => allowed.to_vec(),
        };
        let models = names.iter().map(|id| json!({ "id": id, "object": "model" }));
        json!({ "object": "list", "data": models.collect::<Value>() })
    }

    async fn models_of(&self, upstream: &Upstream) -> Option<Vec<String>> {
        let body = self.call(upstream, "models", None, LIST_WAIT).await.ok()?.into_body();
        let list: Value = serde_json::from_slice(
            &self.within(LIST_WAIT, collect(body, MAX_LIST_BYTES)).await?.ok()?,
        )
        .ok()?;
        let names = list["data"].as_array()?.iter().filter_map(|model| model["id"].as_str());
        Some(names.map(Into::into).collect()).filter(|names: &Vec<String>| !names.is_empty())
    }

    /// It carries the key, and no header of the browser's.
    async fn call(
        &self,
        upstream: &Upstream,
        path: &str,
        body: Option<Vec<u8>>,
        wait: Duration,
    ) -> Result<Response<Body>, Refusal> {
        let head =
            Request::builder().method(if body.is_some() { Method::POST } else { Method::GET });
        let head =
            head.uri(upstream.url(path).as_str()).header(header::CONTENT_TYPE, "application/json");
        let mut request =
            head.body(Bytes::from(body.unwrap_or_default())).map_err(|_| Refusal::Unreachable)?;
        request
            .headers_mut()
            .extend(upstream.authorization().map(|key| (header::AUTHORIZATION, key)));
        match self.within(wait, self.platform.fetch(request)).await {
            Some(Ok(reply)) if reply.status().is_redirection() => Err(Refusal::Redirected),
            Some(Ok(reply)) => Ok(reply),
            failure => {
                let cause = failure
                    .and_then(Result::err)
                    .map_or("no answer in time".into(), |broken| broken.0);
                self.complain(&redact::text(
                    upstream.key(),
                    &format!("cannot reach {upstream}: {cause}"),
                ));
                Err(Refusal::Unreachable)
            }
        }
    }
}
