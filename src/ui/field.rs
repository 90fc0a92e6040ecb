//! Fields of a form.

use leptos::prelude::*;
use web_sys::{File, HtmlInputElement};

/// A line of text, with its label.
#[component]
pub fn Field(
    label: &'static str,
    value: RwSignal<String>,
    #[prop(default = "text")] kind: &'static str,
    #[prop(into, default = "".into())] placeholder: Signal<String>,
) -> impl IntoView {
    view! {
        <label class="field">
            <span>{label}</span>
            <input
                type=kind
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                placeholder=placeholder
                bind:value=value
            />
        </label>
    }
}

#[component]
pub fn FileButton(
    label: &'static str,
    accept: &'static str,
    on_pick: Callback<File>,
) -> impl IntoView {
    let pick = move |event| {
        let input: HtmlInputElement = event_target(&event);
        let file = input.files().and_then(|files| files.get(0));
        // Otherwise picking the same file again would raise no event.
        input.set_value("");
        if let Some(file) = file {
            on_pick.run(file);
        }
    };
    view! {
        <label class="button">
            {label}<input class="unseen" type="file" accept=accept on:change=pick />
        </label>
    }
}

/// A labelled field that starts from a text, and reports each edit. With `rows` it takes lines.
#[component]
pub fn TextBox(
    label: &'static str,
    text: String,
    #[prop(optional)] rows: Option<u8>,
    on_input: Callback<String>,
) -> impl IntoView {
    let report = move |event| on_input.run(event_target_value(&event));
    let field = match rows {
        Some(rows) => {
            view! { <textarea rows=rows prop:value=text on:input=report></textarea> }.into_any()
        }
        None => view! { <input value=text on:input=report /> }.into_any(),
    };
    view! {
        <label class="field">
            <span>{label}</span>
            {field}
        </label>
    }
}
