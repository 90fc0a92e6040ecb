//! The two ways in which a request reaches a model.

use std::time::Duration;

use leptos::prelude::RwSignal;
use madang_llm::{Broken, Http, HttpRequest, HttpResponse};

use crate::platform::{clock, http::Fetch, runtime};

pub enum Transport {
    Network,
    Browser { model: String, is_loading: RwSignal<bool> },
}

impl Http for Transport {
    async fn send(&self, request: HttpRequest) -> Result<HttpResponse, Broken> {
        match self {
            Self::Network => Fetch.send(request).await,
            Self::Browser { model, is_loading } => runtime::send(model, request, *is_loading),
        }
    }

    async fn sleep(&self, time: Duration) {
        clock::sleep(time).await;
    }

    fn now(&self) -> Duration {
        clock::now()
    }
}
