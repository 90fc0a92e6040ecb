//! What the page itself has to say.

use std::time::Duration;

use leptos::prelude::*;
use madang_llm::{Cause, Failure};

use super::words;
use crate::{platform::clock, route::Route};

/// An error, with the buttons that deal with it.
#[component]
pub fn Alert(children: Children) -> impl IntoView {
    view! {
        <div class="notice alert" role="alert">
            {children()}
        </div>
    }
}

/// An error that has no button.
pub fn alert(text: impl Into<String>) -> AnyView {
    let text = text.into();
    view! {
        <Alert>
            <p>{text}</p>
        </Alert>
    }
    .into_any()
}

/// A model's failure that has no button.
pub fn failure_alert(failure: Failure) -> AnyView {
    view! {
        <Alert>
            <FailureText failure />
        </Alert>
    }
    .into_any()
}

/// News that is no error.
#[component]
pub fn Note(children: Children) -> impl IntoView {
    view! {
        <div class="notice" role="status">
            {children()}
        </div>
    }
}

/// What went wrong and what to try, then the service's own words.
#[component]
#[allow(clippy::needless_pass_by_value, reason = "a component owns its properties")]
pub fn FailureText(failure: Failure) -> impl IntoView {
    // The proxy's words for these say the same in English, and in UTC.
    let is_told = matches!(failure.cause, Cause::Rationed(_) | Cause::Uninvited);
    let advice = words::failure(&failure);
    let cause = failure.cause;
    let own_words = failure.words().to_owned();
    let detail = (!is_told && !own_words.is_empty()).then(|| view! { <small>{own_words}</small> });
    let is_setting = matches!(
        cause,
        Cause::Unreachable
            | Cause::BadKey
            | Cause::NoCredit
            | Cause::NotFound
            | Cause::Rationed(_)
            | Cause::Uninvited
    );
    let resets = match cause {
        Cause::Rationed(seconds) => words::resets(clock::stamp_of_seconds(seconds)),
        _ => String::new(),
    };
    let link = (is_setting && !Route::Settings.is_current()).then(|| {
        view! {
            " "
            <a href=Route::Settings.href()>{words::open_settings()}</a>
        }
    });
    view! { <p>{advice} {resets} {link} {detail}</p> }
}

/// The wait for a busy service, until this time since the Unix epoch.
#[component]
pub fn Countdown(until: Duration) -> impl IntoView {
    let now = RwSignal::new(clock::now());
    if let Ok(ticker) =
        set_interval_with_handle(move || now.set(clock::now()), Duration::from_millis(250))
    {
        on_cleanup(move || ticker.clear());
    }
    let seconds = move || until.saturating_sub(now.get()).as_millis().div_ceil(1000);
    view! { <p role="timer">{move || words::retrying_in(seconds())}</p> }
}
