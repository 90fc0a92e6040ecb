use leptos::{html, prelude::*};

use super::{Button, Icon, words};

/// A modal dialog, open for as long as it is drawn.
#[component]
pub fn Dialog(
    title: &'static str,
    /// Such as `roomy`, for an editor of long texts.
    #[prop(optional)]
    class: &'static str,
    #[prop(into)] on_close: Callback<()>,
    children: Children,
) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    Effect::new(move || _ = dialog.get().map(|dialog| dialog.show_modal()));
    // Closing it first gives the focus back to whatever opened it.
    on_cleanup(move || {
        if let Some(dialog) = dialog.try_get_untracked().flatten() {
            dialog.close();
        }
    });
    // The event of that closing comes late, and must not close whatever has opened since,
    // which may be drawn in the same element.
    let on_close = Callback::new(move |()| on_close.run(()));
    let closed = move |event| {
        if !event_target::<web_sys::HtmlDialogElement>(&event).open() {
            on_close.try_run(());
        }
    };
    view! {
        <dialog class=class node_ref=dialog aria-label=title on:close=closed>
            <header>
                <h2>{title}</h2>
                <Button
                    label=words::close()
                    icon=Icon::CLOSE
                    class="quiet round"
                    on_press=on_close
                />
            </header>
            {children()}
        </dialog>
    }
}
