//! What every omok board says and offers beside it, whether in a game, a review or a problem.

use leptos::prelude::*;
use madang_omok::Point;

use super::words;
use crate::ui::{self, Alert, Button, board::Pick};

/// How the game stands. A screen reader is also told the last move.
#[component]
pub fn Announcement(
    last_move: Signal<Option<String>>,
    verdict: Signal<Option<&'static str>>,
    headline: Signal<String>,
) -> impl IntoView {
    let bold = |verdict: &'static str| (view! { <b>{verdict}</b> }, " ");
    view! {
        <p role="status">
            <span class="unseen">{move || last_move.get().map(|told| told + " ")}</span>
            {move || verdict.get().map(bold)}
            <span>{move || headline.get()}</span>
        </p>
    }
}

/// Confirms the point that a finger has touched once.
#[component]
pub fn PlaceButton(
    #[prop(into)] aimed: Signal<Option<Point>>,
    #[prop(into)] on_pick: Callback<Pick>,
) -> impl IntoView {
    move || {
        let point = aimed.get()?;
        let on_press = move || on_pick.run(Pick { point, by_touch: false });
        Some(view! { <Button label=words::place_at(point) class="primary" on_press /> })
    }
}

#[component]
pub fn EngineFailure(
    #[prop(into)] has_failed: Signal<bool>,
    #[prop(into)] on_retry: Callback<()>,
) -> impl IntoView {
    view! {
        <Show when=move || has_failed.get()>
            <Alert>
                <p>{words::engine_failed()}</p>
                <Button label=ui::words::retry() on_press=on_retry />
            </Alert>
        </Show>
    }
}
