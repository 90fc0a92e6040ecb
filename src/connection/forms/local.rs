//! Finding a server on this computer. Nothing is tried before the click.

use futures::{FutureExt, future::select_ok};
use leptos::prelude::*;
use madang_llm::{Client, Service};

use super::{account::NewAccount, outcome::Attempt};
use crate::{
    connection::{
        Connections,
        accounts::{Account, AccountForm},
        hub::connect,
        presets::{LATER_LLAMA_CPP, LOCAL},
        transport::Transport,
        verify::Problem,
        words,
    },
    ui::Button,
};

#[component]
pub fn LocalServers(connections: &'static Connections) -> impl IntoView {
    let attempt = Attempt::default();
    let find = move || {
        attempt.start(async move {
            let found = first_server(connections).await;
            let account = found.ok_or((Problem::NoServer, LOCAL[0].address.into()))?;
            let address = account.address.clone();
            connect(connections.accounts, account, "").await.map_err(|problem| (problem, address))
        });
    };
    let enabled = Signal::derive(move || !attempt.is_running());
    view! {
        <Button label=words::find() class="primary" enabled on_press=find />
        {attempt.outcome()}
        <NewAccount connections presets=&LOCAL />
    }
}

/// The first to answer that has a model.
async fn first_server(connections: &'static Connections) -> Option<Account> {
    let places = LOCAL.iter().map(|preset| (preset.service, preset.address));
    let drafts =
        places.chain([(Service::LlamaCpp, LATER_LLAMA_CPP)]).filter_map(|(service, address)| {
            let form = AccountForm {
                service,
                name: String::new(),
                address: address.into(),
                key: String::new(),
            };
            connections.accounts.read_untracked().draft(&form, None).ok()
        });
    let look = async |account: Account| {
        let models = Client::new(Transport::Network, account.endpoint("")).models().await;
        if models.is_ok_and(|names| !names.is_empty()) {
            Ok(account)
        } else {
            Err(Problem::NoServer)
        }
    };
    let (account, _) = select_ok(drafts.map(|account| look(account).boxed_local())).await.ok()?;
    Some(account)
}
