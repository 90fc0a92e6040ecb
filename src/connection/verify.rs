//! Finds out whether a service really takes an account's key, and which of its models answers.

use madang_llm::{Cause, Client, Failure, Http, Service, Subcause};

use super::accounts::{Account, AccountError};

/// How many of the best listed models are tried.
const CANDIDATES: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    Form(AccountError),
    Service(Failure),
    NoModel,
    /// Nothing answered at any of the usual local addresses.
    NoServer,
}

/// Returns the account with its models. The first has answered: the typed one, if there is one.
pub async fn verify<H: Http>(
    http: impl Fn() -> H,
    mut account: Account,
    typed: &str,
) -> Result<Account, Problem> {
    let typed = typed.trim();
    match Client::new(http(), account.endpoint("")).model_list().await {
        // Azure lists what could be deployed, and not what is.
        Ok(_) if account.service == Service::Azure => {}
        Ok(list) => account.take_list(&list),
        // Not every service has a list, and not every key may read it.
        Err(_) if !typed.is_empty() => {}
        Err(failure) => return Err(Problem::Service(failure)),
    }
    let candidates: Vec<String> = match typed {
        "" => account.models.iter().take(CANDIDATES).cloned().collect(),
        typed => vec![typed.into()],
    };
    let mut first_failure = None;
    for model in candidates {
        let client = Client::new(http(), account.endpoint(&model));
        let Err(failure) = client.probe().await else {
            let loaded = client.loaded_context_length().await;
            account.context_lengths.extend(loaded.map(|tokens| (model.clone(), tokens)));
            account.put_first(&model);
            return Ok(account);
        };
        // Another model may be free, or have a quota of its own.
        let is_about_model = matches!(
            failure.cause,
            Cause::NotFound | Cause::NoCredit | Cause::Refused | Cause::Busy
        );
        if !is_about_model {
            return Err(Problem::Service(failure));
        }
        if failure.subcause() == Some(Subcause::NoSuchModel) {
            account.models.retain(|name| *name != model);
        }
        first_failure.get_or_insert(failure);
    }
    Err(first_failure.map_or(Problem::NoModel, Problem::Service))
}

#[cfg(test)]
mod tests {
    use std::{future::pending, time::Duration};

    use futures::{FutureExt, StreamExt, stream};
    use madang_llm::{Broken, HttpRequest, HttpResponse, Key};
    use serde_json::{Value, json};

    use super::*;

    /// Its list is public, and its best model is retired but still listed.
    struct Careless;

    impl Http for Careless {
        async fn send(&self, request: HttpRequest) -> Result<HttpResponse, Broken> {
            let has_key = request.headers.iter().any(|(_, value)| value == "Bearer good");
            let body = request.body.map(|body| body.parse::<Value>().unwrap());
            let (status, answer) = match body {
                None => (200, json!([{ "id": "a-3-mini" }, { "id": "big" }, { "id": "a-2-mini" }])),
                Some(_) if !has_key => (401, json!({})),
                Some(body) if body["model"] == "a-2-mini" => {
                    (200, json!({ "choices": [{ "message": {} }] }))
                }
                Some(_) => (404, json!({ "error": { "code": "model_not_found" } })),
            };
            Ok(HttpResponse {
                status,
                headers: vec![("content-type".into(), "application/json".into())],
                body: stream::iter([Ok(answer.to_string().into())]).boxed_local(),
            })
        }

        async fn sleep(&self, _: Duration) {
            pending::<()>().await;
        }

        fn now(&self) -> Duration {
            Duration::ZERO
        }
    }

    #[test]
    fn only_a_key_and_a_model_that_answer_pass() {
        let try_with = |key, typed| {
            let account = Account::new(Service::OpenAi, "https://a.example".into(), Key::new(key));
            match verify(|| Careless, account, typed).now_or_never().unwrap() {
                Ok(account) => Ok(account.models.join(" ")),
                Err(Problem::Service(failure)) => Err(Some(failure.cause)),
                Err(_) => Err(None),
            }
        };
        assert_eq!(try_with("good", ""), Ok("a-2-mini big".into()));
        assert_eq!(try_with("bad", ""), Err(Some(Cause::BadKey)));
        assert_eq!(try_with("good", "a-2-mimi"), Err(Some(Cause::NotFound)));
    }
}
