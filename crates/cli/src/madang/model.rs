//! The model that a command talks to.

use std::{
    env,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use futures::{StreamExt, TryStreamExt};
use madang_llm::{Broken, Client, Endpoint, Http, HttpRequest, HttpResponse, Key};
use madang_proxy::{ConfigError, Upstream};
use reqwest::redirect::Policy;

const OPENAI: &str = "https://api.openai.com/v1";

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// An OpenAI-compatible base URL; a key is read from `OPENAI_API_KEY`
    #[arg(long, env = "OPENAI_BASE_URL", hide_env_values = true, default_value = OPENAI, value_name = "URL")]
    upstream: String,
    /// The model's name [default: the service's own choice]
    #[arg(long, env = "OPENAI_MODEL", value_name = "NAME")]
    model: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error("cannot set up HTTPS: {0}")]
    Tls(#[from] reqwest::Error),
}

impl Options {
    pub fn name(&self) -> &str {
        // The variable may list several for `madang serve`, whose default is the first.
        self.model.as_deref().and_then(|names| names.split(',').next()).unwrap_or_default().trim()
    }

    pub fn connect(&self) -> Result<Client<Network>, Error> {
        let upstream = Upstream::from_settings(Some(&self.upstream), None)?;
        let upstream = upstream.ok_or(ConfigError::EmptyAddress)?;
        // A redirect could carry the key elsewhere, and an `HTTP_PROXY` cannot reach this machine.
        let client = reqwest::Client::builder().redirect(Policy::none());
        let client = if upstream.is_local() { client.no_proxy() } else { client };
        let endpoint = Endpoint {
            service: upstream.service(),
            base_url: upstream.address().into(),
            key: Key::new(&env::var("OPENAI_API_KEY").unwrap_or_default()),
            model: self.name().into(),
        };
        Ok(Client::new(Network(client.build()?), endpoint))
    }
}

pub struct Network(reqwest::Client);

impl Http for Network {
    async fn send(&self, request: HttpRequest) -> Result<HttpResponse, Broken> {
        let call = match request.body {
            Some(body) => self.0.post(request.url).body(body),
            None => self.0.get(request.url),
        };
        let call =
            request.headers.into_iter().fold(call, |call, (name, value)| call.header(name, value));
        let response = call.send().await.map_err(|_| Broken)?;
        let headers = response.headers().iter();
        Ok(HttpResponse {
            status: response.status().as_u16(),
            headers: headers
                .filter_map(|(name, value)| Some((name.to_string(), value.to_str().ok()?.into())))
                .collect(),
            body: response.bytes_stream().map_err(|_| Broken).boxed_local(),
        })
    }

    async fn sleep(&self, time: Duration) {
        tokio::time::sleep(time).await;
    }

    fn now(&self) -> Duration {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
    }
}
