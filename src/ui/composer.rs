//! Where the user types.

use leptos::{ev::KeyboardEvent, html, prelude::*};
use madang_rooms::chat::{MAX_MESSAGE_CHARS, MessageError};

use super::{Alert, Button, Icon, words};

/// What Safari reports, instead of `isComposing`, for the key that ends a composition.
const COMPOSING_KEY_CODE: u32 = 229;

/// `on_send` clears the draft if it takes it.
#[component]
pub fn Composer(
    draft: RwSignal<String>,
    placeholder: &'static str,
    #[prop(into)] busy: Signal<bool>,
    on_send: Callback<(), Result<(), MessageError>>,
    #[prop(into)] on_stop: Callback<()>,
) -> impl IntoView {
    let field = NodeRef::<html::Textarea>::new();
    let is_too_long = RwSignal::new(false);
    let submit = move || is_too_long.set(on_send.run(()) == Err(MessageError::TooLong));
    let on_key = move |event: KeyboardEvent| {
        let is_composing = event.is_composing() || event.key_code() == COMPOSING_KEY_CODE;
        if event.key() == "Enter" && !event.shift_key() && !is_composing {
            event.prevent_default();
            submit();
        }
    };
    let send = move || {
        submit();
        _ = field.get_untracked().map(|field| field.focus());
    };
    view! {
        <Show when=move || is_too_long.get()><Alert><p>{words::too_long(MAX_MESSAGE_CHARS)}</p></Alert></Show>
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
