use std::sync::atomic::{AtomicU32, Ordering};

use leptos::prelude::*;

static GROUPS: AtomicU32 = AtomicU32::new(0);

/// A row of radio buttons.
#[component]
pub fn Choice<T: Copy + PartialEq + Send + Sync + 'static>(
    legend: &'static str,
    options: Vec<(T, String)>,
    #[prop(into)] value: Signal<T>,
    on_choose: impl Fn(T) + Send + Sync + 'static,
) -> impl IntoView {
    let (values, labels): (Vec<T>, Vec<String>) = options.into_iter().unzip();
    let known = values.clone();
    let chosen = Signal::derive(move || known.iter().position(|&option| option == value.get()));
    radios(legend, labels, chosen, Callback::new(move |index: usize| on_choose(values[index])))
}

/// Not generic, so that it is compiled once.
fn radios(
    legend: &'static str,
    labels: Vec<String>,
    chosen: Signal<Option<usize>>,
    on_choose: Callback<usize>,
) -> impl IntoView {
    let group = format!("choice-{}", GROUPS.fetch_add(1, Ordering::Relaxed));
    // A click checks its button at once, though the value may change later or not at all.
    let clicked = Trigger::new();
    let radio = |(index, label): (usize, String)| {
        view! {
            <label>
                <input
                    type="radio"
                    name=group.clone()
                    prop:checked=move || {
                        clicked.track();
                        chosen.get() == Some(index)
                    }
                    on:change=move |_| {
                        clicked.notify();
                        on_choose.run(index);
                    }
                />
                <span>{label}</span>
            </label>
        }
    };
    let radios = labels.into_iter().enumerate().map(radio).collect_view();
    view! {
        <fieldset class="choice">
            <legend>{legend}</legend>
            <div>{radios}</div>
        </fieldset>
    }
}
