//! What every room shows around a request to a model.

use std::time::Duration;

use leptos::{prelude::*, task::spawn_local};
use madang_llm::{Cause, Usage};
use madang_rooms::{Id, Pause, item::Item};

use super::Shell;
use crate::{
    connection::{Connections, Loading},
    platform::clock,
    ui::{self, Alert, Button, Countdown, Dialog, FailureText, Icon, Note, TraceView, Typing},
};

/// Stands where a reply is about to.
#[component]
pub fn Awaiting(
    /// When a request that a busy service turned away goes again.
    waiting_until: Signal<Option<Duration>>,
    connections: &'static Connections,
    #[prop(into)] on_cancel: Callback<()>,
) -> impl IntoView {
    let alarm = ArcTrigger::new();
    move || match waiting_until.get().filter(|&until| until > clock::now()) {
        Some(until) => {
            alarm.track();
            let alarm = alarm.clone();
            set_timeout(
                move || alarm.notify(),
                until.saturating_sub(clock::now()) + Duration::from_millis(5),
            );
            view! {
                <Note>
                    <Countdown until />
                    <Button label=ui::words::cancel() on_press=on_cancel />
                </Note>
            }
            .into_any()
        }
        None => view! {
            <Loading connections />
            <Typing />
        }
        .into_any(),
    }
}

/// Stands where this tab would offer to ask, while another is asking.
#[component]
pub fn Elsewhere() -> impl IntoView {
    view! {
        <Note>
            <p>{ui::words::elsewhere()}</p>
        </Note>
    }
}

#[component]
pub fn Unanswered(#[prop(into)] on_retry: Callback<()>) -> impl IntoView {
    view! {
        <Note>
            <p>{ui::words::unanswered()}</p>
            <Button label=ui::words::retry() icon=Icon::RETRY on_press=on_retry />
        </Note>
    }
}

/// A pause that is long past is only mentioned.
#[component]
pub fn PauseNotice(
    pause: Pause,
    is_pressing: bool,
    #[prop(into)] on_retry: Callback<()>,
) -> impl IntoView {
    let (is_error, text) = match pause {
        Pause::Unfinished => (false, view! { <p>{ui::words::unfinished()}</p> }.into_any()),
        Pause::GaveUp => (true, view! { <p>{ui::words::gave_up()}</p> }.into_any()),
        Pause::Failed(failure) => {
            (failure.cause != Cause::Cancelled, view! { <FailureText failure /> }.into_any())
        }
    };
    let retry =
        move || view! { <Button label=ui::words::retry() icon=Icon::RETRY on_press=on_retry /> };
    match (is_pressing, is_error) {
        (true, true) => view! { <Alert>{text}{retry()}</Alert> }.into_any(),
        (true, false) => view! { <Note>{text}{retry()}</Note> }.into_any(),
        (false, _) => view! { <div class="aside">{text}</div> }.into_any(),
    }
}

/// A button that shows an answer's tokens and its trace.
#[component]
pub fn Cost(shell: Shell, item: Item, trace: Id, usage: Option<Usage>) -> impl IntoView {
    let is_open = RwSignal::new(false);
    view! {
        <Button
            label=ui::words::details()
            icon=Icon::INFO
            class="quiet round"
            on_press=move || is_open.set(true)
        />
        <Show when=move || is_open.get()>
            <Details shell item trace usage on_close=move || is_open.set(false) />
        </Show>
    }
}

#[component]
fn Details(
    shell: Shell,
    item: Item,
    trace: Id,
    usage: Option<Usage>,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    let found = RwSignal::new(None);
    spawn_local(async move {
        found.try_set(Some(shell.library.trace(item, trace).await.unwrap_or_default()));
    });
    let content = move || {
        Some(match found.get()? {
            Some(trace) => view! { <TraceView trace /> }.into_any(),
            None => view! { <p class="muted">{ui::words::no_trace()}</p> }.into_any(),
        })
    };
    view! {
        <Dialog title=ui::words::details() on_close>
            {usage.map(|usage| view! { <p>{ui::words::tokens(usage.total())}</p> })}
            {content}
        </Dialog>
    }
}
