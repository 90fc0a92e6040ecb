//! The one client: it sends a request until the service takes it, and streams the reply.

mod discovery;
mod patience;
mod receive;

use std::{cell::RefCell, time::Duration};

use crate::{
    Cause, Chunk, Endpoint, Failure, Http, HttpRequest, HttpResponse, Model, Request, Structure,
    reply::Draft,
    wire::{self, Capabilities, Refusal},
};
use patience::Patience;
use receive::SendError;

/// Long enough for a local server to load a model and read a prompt.
const FIRST_BYTE_LIMIT: Duration = Duration::from_mins(3);

/// A [`Model`] behind the Chat Completions API.
pub struct Client<H> {
    http: H,
    endpoint: Endpoint,
    capabilities: RefCell<Capabilities>,
}

impl<H: Http> Client<H> {
    /// A client that starts from what its service documents, and learns from each reply.
    pub fn new(http: H, endpoint: Endpoint) -> Self {
        Self { http, capabilities: Capabilities::of(endpoint.service).into(), endpoint }
    }

    /// The same client, for a service where a surer way to get structure is known to fail.
    #[must_use]
    pub fn starting_from(mut self, structure: Structure) -> Self {
        self.capabilities.get_mut().structure = structure;
        self
    }

    pub(crate) fn structure(&self) -> Structure {
        self.capabilities.borrow().structure()
    }

    /// Sets the tokens that a prompt and its reply may have together. Older turns are left out
    /// to fit. With none, the client goes by what is usual for the service.
    pub fn set_context_length(&self, tokens: Option<u32>) {
        self.capabilities.borrow_mut().context_length = tokens;
    }

    /// The most that it sends beside a reply of this length, by [`crate::estimate_tokens`].
    pub fn prompt_budget(&self, reply_tokens: u32) -> usize {
        let request = Request { max_tokens: reply_tokens, ..Request::new([]) };
        self.capabilities.borrow().prompt_tokens_beside(&request, || 0)
    }

    /// Says that a runtime for local models is behind this address, as a proxy may know.
    pub fn expect_local_runtime(&self) {
        self.capabilities.borrow_mut().is_local_runtime = true;
    }

    async fn send(&self, request: HttpRequest) -> Result<HttpResponse, SendError> {
        if !self.endpoint.key.is_sendable() {
            return Err(Cause::BadKey.into());
        }
        let sending = self.http.send(request);
        let sent = receive::within(&self.http, FIRST_BYTE_LIMIT, sending).await?;
        let response = sent.map_err(|_| Cause::Unreachable)?;
        if (200..300).contains(&response.status) {
            return Ok(response);
        }
        let status = response.status;
        let wait = patience::wait_asked(&response, self.http.now());
        let body = receive::text(&self.http, response).await.unwrap_or_default();
        Err(SendError::Refused(Refusal::of_response(status, &body).into(), wait))
    }

    async fn try_once(
        &self,
        request: &Request,
        sink: &mut dyn FnMut(Chunk),
    ) -> Result<(), SendError> {
        let body = wire::body(request, &self.endpoint, &self.capabilities.borrow());
        let mut call = self.endpoint.request("chat/completions", Some(body));
        call.headers.extend(request.headers.iter().cloned());
        let response = self.send(call).await?;
        receive::reply(&self.http, response, sink).await
    }

    fn failure(&self, error: SendError) -> Failure {
        match error {
            SendError::Refused(refusal, _) => refusal.into_failure(&self.endpoint.key),
            SendError::TooLarge(bytes) => {
                Failure { cause: Cause::Cut, detail: format!("> {} MiB", bytes >> 20) }
            }
            SendError::Other(cause) => cause.into(),
        }
    }
}

impl<H: Http> Model for Client<H> {
    async fn reply(&self, request: &Request, sink: &mut dyn FnMut(Chunk)) -> Result<(), Failure> {
        let mut patience = Patience::with(self.endpoint.service);
        loop {
            let mut draft = Draft::default();
            let mut has_begun = false;
            let mut relay = |chunk: Chunk| {
                if chunk == Chunk::FromLocalRuntime {
                    return self.expect_local_runtime();
                }
                has_begun |= !matches!(chunk, Chunk::Usage(_) | Chunk::HasReasoned);
                draft.add(chunk.clone());
                sink(chunk);
            };
            let (refusal, wait) = match self.try_once(request, &mut relay).await {
                Ok(()) => {
                    if !self.capabilities.borrow_mut().learn_from_reply(request, draft) {
                        return Ok(());
                    }
                    sink(Chunk::Restart);
                    continue;
                }
                // The model did reply. Whether that reply is any good is for the loop to say.
                Err(SendError::Refused(refusal, _)) if refusal.failed_generation.is_some() => {
                    sink(Chunk::Text(refusal.failed_generation.unwrap_or_default()));
                    return Ok(());
                }
                // Once a reply has begun, sending again would repeat its words.
                Err(SendError::Refused(refusal, wait)) if !has_begun => (refusal, wait),
                Err(error) => return Err(self.failure(error)),
            };
            if refusal.cause == Cause::Busy
                && let Some(wait) = patience.next_wait(wait.or(refusal.wait))
            {
                sink(Chunk::Waiting(wait));
                self.http.sleep(wait).await;
            } else if !self.capabilities.borrow_mut().learn_from_refusal(request, &refusal) {
                return Err(refusal.into_failure(&self.endpoint.key));
            }
        }
    }

    fn prefers_fields(&self) -> bool {
        self.capabilities.borrow().is_local_runtime || self.structure() != Structure::ToolCall
    }

    fn now(&self) -> Duration {
        self.http.now()
    }
}
