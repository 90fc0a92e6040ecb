use leptos::prelude::*;

use super::{Button, Dialog, words};

/// Asks before something is replaced or erased. Its children are the buttons that go ahead.
#[component]
pub fn Confirm(
    title: &'static str,
    consequence: &'static str,
    #[prop(into)] on_cancel: Callback<()>,
    children: Children,
) -> impl IntoView {
    view! {
        <Dialog title on_close=on_cancel>
            <p>{consequence}</p>
            <div class="actions">
                <Button label=words::cancel() on_press=on_cancel />
                {children()}
            </div>
        </Dialog>
    }
}
