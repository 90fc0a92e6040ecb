//! An attempt to connect, and what the user is told of it.

use leptos::prelude::*;
use madang_llm::Cause;

use crate::{
    connection::{address, verify::Problem, words},
    platform::{browser, task::Spawned},
    ui::{Note, alert, failure_alert},
};

/// A new attempt cancels the one before, and so does leaving the form.
#[derive(Clone, Copy, Default)]
pub struct Attempt {
    task: RwSignal<Option<Spawned>>,
    /// The model that answered, or what went wrong at which address.
    result: RwSignal<Option<Result<String, (Problem, String)>>>,
}

impl Attempt {
    pub fn start(self, work: impl Future<Output = Result<String, (Problem, String)>> + 'static) {
        self.result.set(None);
        self.task
            .set(Some(Spawned::spawn(async move { _ = self.result.try_set(Some(work.await)) })));
    }

    pub fn is_running(self) -> bool {
        self.task.read().is_some() && self.result.read().is_none()
    }

    pub fn outcome(self) -> impl IntoView {
        let note = |text: String| {
            view! {
                <Note>
                    <p>{text}</p>
                </Note>
            }
            .into_any()
        };
        move || match self.result.get() {
            Some(Ok(model)) => Some(note(words::connected(model))),
            Some(Err((problem, address))) => Some(problem_alert(problem, &address)),
            None => self.is_running().then(|| note(words::asking_model().into())),
        }
    }
}

pub fn problem_alert(problem: Problem, address: &str) -> AnyView {
    let is_barred =
        browser::is_page_on_https() && address::is_mixed_content(address, browser::is_webkit());
    match problem {
        // The browser gives no reason, so it is told from the address.
        Problem::NoServer if is_barred => alert(words::plain_http_barred()),
        Problem::Service(failure) if failure.cause == Cause::Unreachable && is_barred => {
            alert(words::plain_http_barred())
        }
        Problem::Service(failure) => failure_alert(failure),
        Problem::Form(error) => alert(words::account_error(error)),
        Problem::NoModel => alert(words::name_a_model()),
        Problem::NoServer => alert(words::none_found()),
    }
}
