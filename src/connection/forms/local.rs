//! Finding a server on this computer. Nothing is tried before the click.

use futures::{FutureExt, future::select_ok};
use leptos::prelude::*;
use madang_llm::Service;

use super::account::{AccountForm, connect};
use crate::{
    connection::{
        Connections,
        presets::{LATER_LLAMA_CPP, LOCAL},
        words,
    },
    platform::task::Spawned,
    ui::{Button, Note, alert},
};

#[component]
pub fn LocalServers(connections: &'static Connections) -> impl IntoView {
    let found = RwSignal::new(None);
    let task = RwSignal::new(None);
    let find = move || {
        found.set(None);
        task.set(Some(Spawned::spawn(
            async move { found.set(Some(first_server(connections).await)) },
        )));
    };
    let is_idle = Signal::derive(move || task.read().is_none() || found.read().is_some());
    let outcome = move || {
        Some(match found.get()? {
            Some(model) => view! {
                <Note>
                    <p>{words::connected(model)}</p>
                </Note>
            }
            .into_any(),
            None => alert(words::none_found()),
        })
    };
    view! {
        <Button label=words::find() class="primary" enabled=is_idle on_press=find />
        {outcome}
        <AccountForm connections presets=&LOCAL />
    }
}

async fn first_server(connections: &'static Connections) -> Option<String> {
    let places = LOCAL.iter().map(|preset| (preset.service, preset.address));
    let drafts =
        places.chain([(Service::LlamaCpp, LATER_LLAMA_CPP)]).filter_map(|(service, address)| {
            connections.accounts.read_untracked().draft(service, address, "").ok()
        });
    let attempts = drafts.map(|account| connect(connections, account, "").boxed_local());
    select_ok(attempts).await.ok().map(|(model, _)| model)
}
