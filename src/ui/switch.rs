use leptos::prelude::*;

/// Something that is on or off.
#[component]
pub fn Switch(
    label: &'static str,
    is_on: Signal<bool>,
    on_change: Callback<bool>,
) -> impl IntoView {
    let flip = move |event| on_change.run(event_target_checked(&event));
    view! {
        <label class="switch">
            <input type="checkbox" role="switch" prop:checked=is_on on:change=flip />
            <span>{label}</span>
        </label>
    }
}
