//! A model, as one room has it for one answer.
#![expect(clippy::unnecessary_wraps, reason = "the macro adds the failure to load")]

use std::{rc::Rc, time::Duration};

use futures::future::LocalBoxFuture;
use madang_llm::{Cause, Checkup, Chunk, Client, Failure, Request};
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use super::transport::Transport;

pub struct Model {
    pub(super) client: Rc<Client<Transport>>,
    /// What tells the site's proxy the room, the turn and the invite. No other service gets them.
    pub(super) headers: Vec<(&'static str, String)>,
}

impl Model {
    pub async fn check_up(&self) -> Result<Checkup, Failure> {
        self.client.check_up(self).await
    }
}

impl madang_llm::Model for Model {
    async fn reply(&self, request: &Request, sink: &mut dyn FnMut(Chunk)) -> Result<(), Failure> {
        let mut request = request.clone();
        request.headers.clone_from(&self.headers);
        let reply = load_client()
            .await
            .map_err(|error| Failure { cause: Cause::Unreachable, detail: format!("{error:?}") })?;
        reply(&self.client, &request, sink).await
    }

    fn now(&self) -> Duration {
        self.client.now()
    }
}

type Reply = for<'a> fn(
    &'a Client<Transport>,
    &'a Request,
    &'a mut dyn FnMut(Chunk),
) -> LocalBoxFuture<'a, Result<(), Failure>>;

/// A game against the engine needs no client, so its code is fetched with the first request.
#[wasm_split(client, fallible)]
fn load_client() -> Result<Reply, SplitLoaderError> {
    Ok(|client, request, sink| Box::pin(madang_llm::Model::reply(client, request, sink)))
}
