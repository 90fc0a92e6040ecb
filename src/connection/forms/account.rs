//! The form for one account: its address, key, model and name.

use leptos::prelude::*;
use madang_llm::Service;

use super::outcome::Attempt;
use crate::{
    connection::{
        Connections,
        accounts::{Account, AccountForm},
        hub::connect,
        presets::{self, Preset},
        transport::Transport,
        verify::{Problem, verify},
        words,
    },
    ui::{self, Field},
};

#[component]
pub fn NewAccount(connections: &'static Connections, presets: &'static [Preset]) -> impl IntoView {
    let chosen = RwSignal::new(0);
    let options = presets.iter().enumerate().map(|(index, preset)| {
        view! { <option value=index>{words::service_name(preset.service)}</option> }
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
                .map(|preset| view! { <Fields connections service=preset.service /> }.into_any())
        }}
    }
}

/// Saves an account that is edited. A new name alone is not worth a request.
async fn save(
    connections: &'static Connections,
    before: &Account,
    account: Account,
    typed_model: &str,
) -> Result<String, Problem> {
    let is_same_model = before.models.first().is_some_and(|first| first == typed_model.trim());
    let is_same = account.endpoint("") == before.endpoint("") && is_same_model;
    let account =
        if is_same { account } else { verify(|| Transport::Network, account, typed_model).await? };
    let mut accounts = connections.accounts.write();
    let model = accounts.store(account).ok_or(Problem::NoModel)?;
    if accounts.choice("") == before.first_model().as_ref() {
        accounts.choose("", Some(model.clone()));
    }
    Ok(model.name)
}

#[component]
pub fn Fields(
    connections: &'static Connections,
    service: Service,
    /// The account that is edited, and what to do once it is saved.
    #[prop(optional)]
    editing: Option<(Account, Callback<()>)>,
) -> impl IntoView {
    let preset = presets::of(service);
    let (edited, on_saved) = editing.unzip();
    let start_with =
        |read: fn(&Account) -> &str| RwSignal::new(edited.as_ref().map_or("", read).to_owned());
    let name = start_with(|account| &account.name);
    let model = start_with(|account| account.models.first().map_or("", String::as_str));
    let address =
        RwSignal::new(edited.as_ref().map_or(preset.address, |it| &it.address).to_owned());
    let key = RwSignal::new(String::new());
    let edited = StoredValue::new(edited);
    let attempt = Attempt::default();
    let submit = move || {
        let form =
            AccountForm { service, name: name.get(), address: address.get(), key: key.get() };
        let draft = connections.accounts.read().draft(&form, edited.read_value().as_ref());
        let typed_model = model.get();
        attempt.start(async move {
            let account = draft.map_err(|error| (Problem::Form(error), String::new()))?;
            let address = account.address.clone();
            let result = match edited.get_value() {
                Some(before) => save(connections, &before, account, &typed_model).await,
                None => connect(connections.accounts, account, &typed_model).await,
            };
            let connected = result.map_err(|problem| (problem, address))?;
            match on_saved {
                Some(on_saved) => on_saved.run(()),
                // They belong to this account, and not to the next one.
                None => {
                    for field in [key, name, model] {
                        field.try_set(String::new());
                    }
                }
            }
            Ok(connected)
        });
    };
    let cors = words::cors(service, &location().origin().unwrap_or_default());
    let has_fixed_address = !preset.key_page.is_empty();
    let needs_no_key = cors.is_some() || service == Service::Other;
    let key_hint = Signal::derive(move || {
        let keeps_key = |it: &Account| !it.key.is_empty() && it.address == *address.read();
        match edited.read_value().as_ref() {
            Some(account) if keeps_key(account) => words::key_is_saved().into(),
            _ if needs_no_key => words::optional().into(),
            _ => String::new(),
        }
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
    let model_field =
        move || view! { <Field label=words::model() value=model placeholder=model_hint /> };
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
            {(!has_fixed_address).then(model_field)}
            <details open=on_saved.is_some()>
                <summary>{words::more_options()}</summary>
                <div class="stack">
                    {has_fixed_address.then(model_field)}
                    <Field label=words::name() value=name placeholder=words::optional() />
                </div>
            </details>
            <p class="muted explanation">
                {cors.unwrap_or_else(|| words::key_promise().into())}{key_link}
            </p>
            {attempt.outcome()}
            <div class="actions">
                <button class="button primary" disabled=move || attempt.is_running()>
                    {if on_saved.is_some() { ui::words::save() } else { words::connect() }}
                </button>
            </div>
        </form>
    }
}
