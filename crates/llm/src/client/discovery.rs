//! What a client can find out about its service, before any room asks it anything.

use std::time::Duration;

use serde_json::Value;

use super::{
    Client,
    receive::{self, SendError},
};
use crate::{
    Cause, Failure, Http, HttpRequest, Message, ModelList, Request, Service,
    model_list::{context_length, entries},
};

/// An address that is mistyped often gives no answer at all.
const LIST_LIMIT: Duration = Duration::from_mins(1);
/// The least that every service takes.
const PROBE_TOKENS: u32 = 16;

impl<H: Http> Client<H> {
    /// The names of all the models that the service lists, in its order.
    pub async fn models(&self) -> Result<Vec<String>, Failure> {
        let list = self.get(self.endpoint.request("models", None)).await?;
        let names = entries(&list).ok_or(Cause::Garbled)?.filter_map(|it| it["id"].as_str());
        Ok(names.map(Into::into).collect())
    }

    /// The models that the service still offers. Some services list them for any key.
    pub async fn model_list(&self) -> Result<ModelList, Failure> {
        let list = self.get(self.endpoint.request("models", None)).await?;
        Ok(ModelList::read(&list, self.http.now()).ok_or(Cause::Garbled)?)
    }

    /// Finds out whether the key and the model are accepted, by asking for a few tokens.
    pub async fn probe(&self) -> Result<(), Failure> {
        let request = Request { max_tokens: PROBE_TOKENS, ..Request::new([Message::user("Hi")]) };
        loop {
            match self.try_once(&request, &mut |_| {}).await {
                Err(SendError::Refused(refusal, _))
                    if self.capabilities.borrow_mut().learn_from_refusal(&request, &refusal) => {}
                result => return result.map_err(|error| self.failure(error)),
            }
        }
    }

    /// The context length that a local server has loaded the model with. It is known once the
    /// model has answered, and is often far less than the model could take.
    pub async fn loaded_context_length(&self) -> Option<u32> {
        let ask = async |path| self.get(self.endpoint.native_request(path)).await.ok();
        let model = self.endpoint.model.as_str();
        let is_it = |name: &Value| {
            name.as_str().is_some_and(|name| name == model || name == format!("{model}:latest"))
        };
        match self.endpoint.service {
            Service::Ollama => {
                let running = ask("api/ps").await?;
                context_length(running["models"].as_array()?.iter().find(|it| is_it(&it["name"]))?)
            }
            Service::LmStudio => {
                context_length(entries(&ask("api/v0/models").await?)?.find(|it| is_it(&it["id"]))?)
            }
            Service::LlamaCpp => {
                let length =
                    ask("props").await?["default_generation_settings"]["n_ctx"].as_u64()?;
                length.try_into().ok().filter(|&length| length > 0)
            }
            _ => None,
        }
    }

    async fn get(&self, request: HttpRequest) -> Result<Value, Failure> {
        let getting = async { Ok(receive::json(&self.http, self.send(request).await?).await?) };
        let answer = receive::within(&self.http, LIST_LIMIT, getting).await;
        answer.map_err(|_| Cause::Unreachable)?.map_err(|error| self.failure(error))
    }
}
