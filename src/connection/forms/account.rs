//! The form for one service: its address, key and model.

use leptos::prelude::*;
use madang_llm::{Cause, Client, Failure, Service};

use crate::{
    connection::{
        Connections,
        accounts::{Account, AccountError, Source},
        presets::{self, Preset},
        transport::Transport,
        words,
    },
    platform::task::Spawned,
    ui::{Button, Field, Note, alert, failure_alert},
};

#[derive(Clone)]
pub enum Problem {
    Form(AccountError),
    Service(Failure),
    NoModel,
}

/// Lists an account's models, and stores it with the typed model or a suggested one.
/// Returns what to tell the user.
pub async fn connect(
    connections: &'static Connections,
    mut account: Account,
    typed: &str,
) -> Result<String, Problem> {
    let typed = Some(typed.trim().to_owned()).filter(|name| !name.is_empty());
    let listed = Client::new(Transport::Network, account.endpoint("")).models().await;
    let has_answered = listed.is_ok();
    match listed {
        // Azure lists what could be deployed, and not what is.
        Ok(_) if account.service == Service::Azure => {}
        Ok(models) => account.models = models,
        Err(failure) if matches!(failure.cause, Cause::BadKey | Cause::NoCredit) => {
            return Err(Problem::Service(failure));
        }
        // Not every service has a list, and a missing route often lacks CORS headers too.
        Err(_) if typed.is_some() => {}
        Err(failure) => return Err(Problem::Service(failure)),
    }
    let suggested = presets::of(account.service).suggest(&account.models).cloned();
    let model = typed.or(suggested).ok_or(Problem::NoModel)?;
    connections.accounts.write().add(account, model.clone());
    Ok(if has_answered { words::connected(model) } else { words::saved_untested(model) })
}

#[component]
pub fn AccountForm(connections: &'static Connections, presets: &'static [Preset]) -> impl IntoView {
    let is_saved =
        |preset: &Preset| connections.accounts.read_untracked().get(preset.service).is_some();
    let first = presets.iter().position(is_saved).unwrap_or(0);
    let chosen = RwSignal::new(first);
    let options = presets.iter().enumerate().map(|(index, preset)| {
        view! {
            <option value=index selected=index == first>
                {words::source(Source::Service(preset.service))}
            </option>
        }
    });
    view! {
        <label class="field">
            <span>{words::service()}</span>
            <select on:change=move |event| {
                chosen.set(event_target_value(&event).parse().unwrap_or(0));
            }>{options.collect_view()}</select>
        </label>
        // Drawn anew for each service, so that a key typed for one cannot go to the next.
        {move || {
            presets
                .get(chosen.get())
                .map(|preset| view! { <Fields connections preset /> }.into_any())
        }}
    }
}

#[component]
fn Fields(connections: &'static Connections, preset: &'static Preset) -> impl IntoView {
    let service = preset.service;
    let saved = Memo::new(move |_| connections.accounts.read().get(service).cloned());
    let address =
        RwSignal::new(saved.get_untracked().map_or(preset.address.into(), |saved| saved.address));
    let key = RwSignal::new(String::new());
    let model = RwSignal::new(String::new());
    let result = RwSignal::new(None);
    let task = RwSignal::new(None);
    let submit = move || {
        let draft = connections.accounts.read().draft(service, &address.read(), &key.read());
        let typed = model.get();
        result.set(None);
        task.set(Some(Spawned::spawn(async move {
            let connected =
                async { connect(connections, draft.map_err(Problem::Form)?, &typed).await }.await;
            if connected.is_ok() {
                key.set(String::new());
            }
            result.set(Some(connected));
        })));
    };
    let forget = move || {
        connections.accounts.write().forget(service);
        result.set(None);
        task.set(None);
    };
    let cors = words::cors(service, &location().origin().unwrap_or_default());
    let is_local = cors.is_some();
    let has_fixed_address = !preset.key_page.is_empty();
    let key_hint = Signal::derive(move || match saved.get() {
        Some(account) if !account.key.is_empty() => words::key_is_saved(),
        _ if is_local || service == Service::Other => words::optional(),
        _ => "",
    });
    let (example, model_hint) = match service {
        Service::Azure => ("https://NAME.openai.azure.com", words::deployment()),
        _ => ("https://example.com/v1", words::optional()),
    };
    let key_link = has_fixed_address.then(|| {
        view! {
            <a href=preset.key_page target="_blank" rel="noreferrer">
                {words::get_key()}
            </a>
        }
    });
    let is_idle = Signal::derive(move || task.read().is_none() || result.read().is_some());
    view! {
        <form
            class="stack"
            on:submit=move |event| {
                event.prevent_default();
                submit();
            }
        >
            {(!has_fixed_address)
                .then(|| {
                    view! { <Field label=words::address() value=address placeholder=example /> }
                })}
            <Field label=words::key() value=key kind="password" placeholder=key_hint />
            {(!has_fixed_address)
                .then(|| {
                    view! { <Field label=words::model() value=model placeholder=model_hint /> }
                })}
            <p class="muted explanation">
                {cors.unwrap_or_else(|| words::key_promise().into())}{key_link}
            </p>
            {move || result.get().map(outcome)}
            <div class="actions">
                <Show when=move || saved.read().is_some()>
                    <Button label=words::forget() on_press=forget />
                </Show>
                <button class="button primary" disabled=move || !is_idle.get()>
                    {words::connect()}
                </button>
            </div>
        </form>
    }
}

fn outcome(result: Result<String, Problem>) -> AnyView {
    match result {
        Ok(news) => view! {
            <Note>
                <p>{news}</p>
            </Note>
        }
        .into_any(),
        Err(Problem::Service(failure)) => failure_alert(failure),
        Err(Problem::Form(error)) => alert(words::account_error(error)),
        Err(Problem::NoModel) => alert(words::name_a_model()),
    }
}
