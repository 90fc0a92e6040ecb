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
    let on_pick =
        Callback::new(move |files: Vec<File>| files.into_iter().for_each(|it| on_pick.run(it)));
    view! { <FilesButton label accept multiple=false on_pick /> }
}

#[component]
pub fn FilesButton(
    label: &'static str,
    accept: &'static str,
    #[prop(default = true)] multiple: bool,
    on_pick: Callback<Vec<File>>,
) -> impl IntoView {
    let pick = move |event| {
        let input: HtmlInputElement = event_target(&event);
        let Some(list) = input.files() else { return };
        let files = (0..list.length()).filter_map(|index| list.get(index)).collect();
        // Otherwise picking the same file again would raise no event.
        input.set_value("");
        on_pick.run(files);
    };
    view! {
        <label class="button">
            {label}
            <input class="unseen" type="file" accept=accept multiple=multiple on:change=pick />
        </label>
    }
}

/// A whole number from 0 up, which is reported once it has been typed. Empty is none.
#[component]
pub fn NumberBox(
    label: &'static str,
    value: Option<usize>,
    #[prop(optional)] placeholder: String,
    on_change: Callback<Option<usize>>,
) -> impl IntoView {
    let report = move |event| {
        let input: HtmlInputElement = event_target(&event);
        if input.report_validity() {
            on_change.run(input.value().parse().ok());
        }
    };
    view! {
        <label class="field">
            <span>{label}</span>
            <input
                type="number"
                min="0"
                max="1000000"
                value=value
                placeholder=placeholder
                on:change=report
            />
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
