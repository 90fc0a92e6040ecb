//! Stands in for a part of the page whose code has not come.

use leptos::prelude::*;

use super::{Alert, Button, Typing, words};

/// A browser remembers a module that failed to load, so only a reload tries again.
#[component]
pub fn ChunkFallback(has_failed: bool) -> impl IntoView {
    let content = if has_failed {
        view! {
            <Alert>
                <p>{words::not_loaded()}</p>
                <Button label=words::retry() on_press=|| location().reload().unwrap_or_default() />
            </Alert>
        }
        .into_any()
    } else {
        view! { <Typing /> }.into_any()
    };
    view! { <div class="interlude">{content}</div> }
}
