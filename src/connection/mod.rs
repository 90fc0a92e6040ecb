//! The model that the rooms talk to.

use leptos::prelude::*;
use madang_llm::{Client, Endpoint, Key, Service};

use crate::{platform::http::Fetch, ui::Button};

/// Relative, so that it also works under a sub-path.
const PROXY_PATH: &str = "api/v1";

mod words {
    phrases! {
        no_model = "연결된 모델이 없습니다", "No model is connected", "モデルが接続されていません";
        how = "API 키나 모델 서버 주소를 주고 Madang을 실행하세요. 보낸 메시지는 연결되면 전달됩니다.",
            "Start Madang with an API key, or with a model server's address. What you send waits until then.",
            "APIキーかモデルサーバーのアドレスを指定してMadangを起動してください。送ったメッセージは接続後に届きます。";
        look_again = "다시 찾기", "Look again", "もう一度探す";
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readiness {
    Searching,
    NoModel,
    Ready,
}

#[derive(Clone, Copy)]
pub struct Connections {
    proxy_models: RwSignal<Option<Vec<String>>>,
}

impl Connections {
    pub fn new() -> Self {
        let connections = Self { proxy_models: RwSignal::new(None) };
        connections.find_proxy();
        connections
    }

    pub fn readiness(self) -> Readiness {
        match self.proxy_models.read().as_deref() {
            None => Readiness::Searching,
            Some([]) => Readiness::NoModel,
            Some(_) => Readiness::Ready,
        }
    }

    pub fn model(self) -> Option<Client<Fetch>> {
        Some(proxy(self.proxy_models.get_untracked()?.into_iter().next()?))
    }

    fn find_proxy(self) {
        self.proxy_models.set(None);
        leptos::task::spawn_local(async move {
            self.proxy_models.set(Some(proxy(String::new()).models().await.unwrap_or_default()));
        });
    }
}

fn proxy(model: String) -> Client<Fetch> {
    Client::new(
        Fetch,
        Endpoint {
            service: Service::Other,
            base_url: PROXY_PATH.into(),
            key: Key::default(),
            model,
        },
    )
}

#[component]
pub fn Offer(connections: Connections) -> impl IntoView {
    view! {
        <section class="offer">
            <h2>{words::no_model()}</h2>
            <p>{words::how()}</p>
            <pre>"OPENAI_API_KEY=… OPENAI_MODEL=… ./run\nOPENAI_BASE_URL=http://localhost:11434/v1 ./run"</pre>
            <Button label=words::look_again() on_press=move || connections.find_proxy() />
        </section>
    }
}
