//! The forms that connect a model, in the settings and in any room that has none.

mod account;
mod browser;
mod local;

use leptos::prelude::*;

use super::{Connections, presets, words};
use crate::ui::Choice;
use account::AccountForm;
use browser::BrowserModels;
use local::LocalServers;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Browser,
    Key,
    Local,
}

#[component]
pub fn ConnectionForms(connections: &'static Connections) -> impl IntoView {
    let has_key =
        connections.accounts.read_untracked().all().iter().any(|account| !account.key.is_empty());
    let tab = RwSignal::new(if has_key { Tab::Key } else { Tab::Browser });
    let options = vec![
        (Tab::Browser, words::in_browser().into()),
        (Tab::Key, words::own_key().into()),
        (Tab::Local, words::local_server().into()),
    ];
    let form = move || match tab.get() {
        Tab::Browser => view! { <BrowserModels connections /> }.into_any(),
        Tab::Key => view! { <AccountForm connections presets=&presets::HOSTED /> }.into_any(),
        Tab::Local => view! { <LocalServers connections /> }.into_any(),
    };
    view! {
        <Choice legend=words::where_it_runs() options value=tab on_choose=move |new| tab.set(new) />
        {form}
    }
}

#[component]
pub fn Offer(connections: &'static Connections) -> impl IntoView {
    view! {
        <section class="offer">
            <div>
                <h2>{words::no_model()}</h2>
                <p class="muted explanation">{words::offer()}</p>
            </div>
            <ConnectionForms connections />
        </section>
    }
}
