//! Choosing among the models that are connected, and testing one.

use leptos::prelude::*;
use madang_llm::{Checkup, Failure};

use super::{
    Connections,
    accounts::ModelId,
    context_length::{self, RANGE},
    words,
};
use crate::{
    platform::task::Spawned,
    route::Route,
    ui::{Button, Dialog, Field, Note, alert, failure_alert},
};

/// `user` is a room, a bot, or empty for the default.
#[component]
pub fn ModelPicker(connections: &'static Connections, user: String) -> impl IntoView {
    connections.downloads.refresh();
    let is_default = user.is_empty();
    let user = StoredValue::new(user);
    let current = Memo::new(move |_| match user.read_value().as_str() {
        "" => connections.chosen(""),
        user => connections.accounts.read().choice(user).cloned(),
    });
    let option = move |model: ModelId| {
        let value = serde_json::to_string(&model).ok();
        let name = model.name.clone();
        view! {
            <option value=value prop:selected=move || current.read().as_ref() == Some(&model)>
                {name}
            </option>
        }
    };
    let groups = move || {
        let groups = connections.on_offer().into_iter().map(|(place, models)| {
            view! { <optgroup label=place>{models.into_iter().map(option).collect_view()}</optgroup> }
        });
        groups.collect_view()
    };
    let choose = move |event| {
        let model = serde_json::from_str(&event_target_value(&event)).ok();
        connections.accounts.write().choose(&user.read_value(), model);
    };
    let unchosen = move || {
        let above = user.read_value().rsplit_once('/').map_or("", |(room, _)| room).to_owned();
        match connections.chosen(&above) {
            Some(model) if !is_default => format!("{} ({})", words::default_model(), model.name),
            _ => words::no_model().into(),
        }
    };
    view! {
        <label class="field">
            <span>{if is_default { words::default_model() } else { words::model() }}</span>
            <select on:change=choose>
                <option value="" hidden=is_default prop:selected=move || current.read().is_none()>
                    {unchosen}
                </option>
                {groups}
            </select>
        </label>
    }
}

#[component]
pub fn Test(connections: &'static Connections, user: String) -> impl IntoView {
    let user = StoredValue::new(user);
    let model = Memo::new(move |_| connections.chosen(&user.read_value()));
    // A result is about one model, so another choice starts afresh.
    move || {
        let id = model.get()?;
        let result = RwSignal::new(None);
        let task = RwSignal::new(None);
        let test = move || {
            let Some(model) = connections.model(&user.read_value()) else { return };
            result.set(None);
            task.set(Some(Spawned::spawn(async move { result.set(Some(model.check_up().await)) })));
        };
        let findings = move || match result.get() {
            Some(result) => findings(result),
            None => task
                .read()
                .is_some()
                .then(|| {
                    view! {
                        <Note>
                            <p>{words::testing()}</p>
                        </Note>
                    }
                })
                .into_any(),
        };
        Some(view! {
            <ContextLength connections model=id />
            <div class="actions">
                <Button label=words::test() on_press=test />
            </div>
            {findings}
        })
    }
}

#[component]
fn ContextLength(connections: &'static Connections, model: ModelId) -> impl IntoView {
    let own = connections.accounts.read_untracked().own_context_length(&model);
    let typed = RwSignal::new(own.map(|tokens| tokens.to_string()).unwrap_or_default());
    let is_wrong = RwSignal::new(false);
    let model = StoredValue::new(model);
    let in_force = move || match connections.context_length(&model.read_value()) {
        Some(tokens) => words::context_of(tokens),
        None => words::context_unknown().into(),
    };
    let stated = Signal::derive(move || {
        connections
            .stated_context_length(&model.read_value())
            .map(|it| it.to_string())
            .unwrap_or_default()
    });
    let save = move |_| {
        // A dialog that closes takes the focus from its field, after the field is gone.
        let Some(text) = typed.try_get_untracked() else { return };
        let length = context_length::parse(&text);
        is_wrong.set(length.is_err());
        if let Ok(tokens) = length {
            connections.accounts.write().set_context_length(&model.read_value(), tokens);
        }
    };
    let complaint = || alert(words::no_length(RANGE.start(), RANGE.end()));
    view! {
        <details>
            <summary>{in_force}</summary>
            <div class="stack" on:change=save>
                <Field label=words::context_tokens() value=typed placeholder=stated />
                {move || is_wrong.get().then(complaint)}
                <p class="muted explanation">{words::context_help()}</p>
            </div>
        </details>
    }
}

fn findings(result: Result<Checkup, Failure>) -> AnyView {
    match result {
        Err(failure) => failure_alert(failure),
        Ok(Checkup { millis, structure }) => {
            let works = structure.as_ref().ok().map(|&structure| words::structure(structure));
            view! {
                <Note>
                    <p>{words::chat_works(millis)}<br />{works}</p>
                </Note>
                {structure.err().map(failure_alert)}
            }
            .into_any()
        }
    }
}

/// Names a room's model, and opens a dialog to change it.
#[component]
pub fn ModelButton(
    connections: &'static Connections,
    #[prop(into)] user: Signal<String>,
) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let name = Memo::new(move |_| connections.chosen(&user.read()).map(|model| model.name));
    view! {
        {move || {
            name.get()
                .map(|label| {
                    view! {
                        <Button
                            label
                            class="quiet chip"
                            attr:title=words::room_model()
                            on_press=move || is_open.set(true)
                        />
                    }
                })
        }}
        <Show when=move || is_open.get()>
            <Dialog title=words::room_model() on_close=move || is_open.set(false)>
                <ModelPicker connections user=user.get_untracked() />
                <Test connections user=user.get_untracked() />
                <p>
                    <a href=Route::Settings.href()>{words::more_models()}</a>
                </p>
            </Dialog>
        </Show>
    }
}

#[component]
pub fn Loading(connections: &'static Connections) -> impl IntoView {
    move || {
        connections.is_loading.get().then(|| {
            view! {
                <Note>
                    <p>{words::loading()}</p>
                </Note>
            }
        })
    }
}
