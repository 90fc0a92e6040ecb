//! What every room needs around a request to a model: a way to stop it, and to show its state.

use std::time::Duration;

use futures::{FutureExt, channel::oneshot};
use leptos::prelude::*;
use madang_llm::{Cause, Origin, Outcome, Progress, Question, Trace, Usage, ask};
use madang_rooms::chat::Trouble;

use crate::{
    connection::{Connections, Loading, Model},
    platform::{clock, store::Store},
    ui::{self, Alert, Button, Countdown, Dialog, FailureText, Icon, Note, TraceView, Typing},
};

#[derive(Clone, Copy, Default)]
pub struct Asker {
    /// When a request that a busy service turned away goes again.
    waiting_until: RwSignal<Option<Duration>>,
    /// Dropping it cancels the request in flight.
    request: StoredValue<Option<oneshot::Sender<()>>>,
}

impl Asker {
    pub async fn ask<Q: Question>(
        self,
        model: Model,
        question: &mut Q,
        on_words: impl Fn(&str, Origin),
    ) -> Outcome<Q::Answer, Q::Fault> {
        let (request, cancelled) = oneshot::channel();
        self.request.set_value(Some(request));
        self.waiting_until.set(None);
        let watch = |progress: Progress| match progress {
            Progress::Partial { text, origin } => on_words(text, origin),
            Progress::Waiting(time) => self.waiting_until.set(Some(clock::now() + time)),
        };
        ask(&model, question, cancelled.map(drop), watch).await
    }

    /// The exchange then ends as cancelled, with the words so far.
    pub fn cancel(self) {
        self.request.set_value(None);
    }
}

/// Stands where a reply is about to.
#[component]
pub fn Awaiting(
    asker: Asker,
    connections: &'static Connections,
    #[prop(into)] on_cancel: Callback<()>,
) -> impl IntoView {
    move || match asker.waiting_until.get().filter(|&until| until > clock::now()) {
        Some(until) => {
            set_timeout(
                move || asker.waiting_until.notify(),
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

#[component]
pub fn Unanswered(#[prop(into)] on_retry: Callback<()>) -> impl IntoView {
    view! {
        <Note>
            <p>{ui::words::unanswered()}</p>
            <Button label=ui::words::retry() icon=Icon::RETRY on_press=on_retry />
        </Note>
    }
}

/// Trouble that is long past is only mentioned.
#[component]
pub fn TroubleNotice(
    trouble: Trouble,
    is_pressing: bool,
    #[prop(into)] on_retry: Callback<()>,
) -> impl IntoView {
    let (is_error, text) = match trouble {
        Trouble::Unfinished => (false, view! { <p>{ui::words::unfinished()}</p> }.into_any()),
        Trouble::GaveUp => (true, view! { <p>{ui::words::gave_up()}</p> }.into_any()),
        Trouble::Failed(failure) => {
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

/// An answer's tokens, and a button that shows its trace.
#[component]
pub fn Cost(store: &'static Store, trace_key: String, usage: Option<Usage>) -> impl IntoView {
    let (is_open, key) = (RwSignal::new(false), StoredValue::new(trace_key));
    view! {
        <small>{usage.map(|usage| ui::words::tokens(usage.total()))}</small>
        <Button
            label=ui::words::details()
            icon=Icon::INFO
            class="quiet round"
            on_press=move || is_open.set(true)
        />
        <Show when=move || is_open.get()>
            <Details store trace_key=key.get_value() on_close=move || is_open.set(false) />
        </Show>
    }
}

#[component]
fn Details(
    store: &'static Store,
    trace_key: String,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    let found = RwSignal::new(None);
    leptos::task::spawn_local(async move {
        _ = found.try_set(Some(store.get::<Trace>(&trace_key).await));
    });
    let content = move || {
        Some(match found.get()? {
            Some(trace) => view! { <TraceView trace /> }.into_any(),
            None => view! { <p class="muted">{ui::words::no_trace()}</p> }.into_any(),
        })
    };
    view! {
        <Dialog title=ui::words::details() on_close>
            {content}
        </Dialog>
    }
}
