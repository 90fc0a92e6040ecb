//! Where the user types.

use std::time::Duration;

use leptos::{
    ev::{CompositionEvent, KeyboardEvent},
    html,
    prelude::*,
};
use madang_rooms::{MAX_MESSAGE_CHARS, MessageError};

use super::{
    Button, Icon, alert,
    enter::{Enter, Key},
    words,
};

/// `on_send` clears the draft if it takes it, so that sending twice sends once.
#[component]
pub fn Composer(
    draft: RwSignal<String>,
    placeholder: &'static str,
    #[prop(into)] busy: Signal<bool>,
    on_send: Callback<(), Result<(), MessageError>>,
    #[prop(into)] on_stop: Callback<()>,
) -> impl IntoView {
    let field = NodeRef::<html::Textarea>::new();
    let enter = StoredValue::new(Enter::default());
    let is_too_long = RwSignal::new(false);
    let submit =
        move || _ = is_too_long.try_set(on_send.try_run(()) == Some(Err(MessageError::TooLong)));
    let on_key = move |event: KeyboardEvent| {
        // On Windows, a key that an input method takes is called "Process".
        let is_enter =
            (event.key() == "Enter" || event.code().ends_with("Enter")) && !event.shift_key();
        if enter.write_value().key_down(Key {
            is_enter,
            is_composing: event.is_composing(),
            code: event.key_code(),
        }) {
            event.prevent_default();
            submit();
        }
    };
    let on_composed = move |event: CompositionEvent| {
        if enter.write_value().composition_end(&event.data().unwrap_or_default()) {
            // Firefox's last input event comes after this one.
            set_timeout(submit, Duration::ZERO);
        }
    };
    let send = move || {
        submit();
        _ = field.get_untracked().map(|field| field.focus());
    };
    view! {
        <Show when=move || is_too_long.get()>{alert(words::too_long(MAX_MESSAGE_CHARS))}</Show>
        <div class="composer">
            <div class="grows" data-value=draft>
                <textarea
                    data-composer=""
                    rows="1"
                    enterkeyhint="send"
                    aria-label=words::message()
                    placeholder=placeholder
                    node_ref=field
                    bind:value=draft
                    on:keydown=on_key
                    on:compositionend=on_composed
                ></textarea>
            </div>
            <Show when=move || busy.get()>
                <Button label=words::stop() icon=Icon::STOP class="round" on_press=on_stop />
            </Show>
            <Button
                label=words::send()
                icon=Icon::SEND
                class="primary round"
                enabled=Signal::derive(move || !draft.read().trim().is_empty())
                on_press=send
            />
        </div>
    }
}
