//! `#/admin`: for the owner of a proxy. The secret is kept only while the page is open.

mod api;
mod forms;
mod words;

use gloo_net::http::Method;
use leptos::{prelude::*, task::spawn_local};
use serde_json::Value;
use wasm_split_helpers::wasm_split;

use crate::ui::{Button, Field, alert};
use crate::{
    i18n::pick,
    pages::screen::{Screen, Shell, Starting, start},
    ui::Icon,
};
use api::{Overview, Problem};

pub const SCREEN: Screen = Screen {
    title: || pick("관리", "Admin", "管理"),
    icon: Icon::SETTINGS,
    open: |shell| Box::pin(open(shell)),
};

#[wasm_split(admin, fallible)]
fn open(shell: Shell) -> Starting {
    start(std::future::ready(shell), |shell| view! { <AdminPage shell /> })
}

#[derive(Clone, Copy, Default)]
struct Desk {
    secret: RwSignal<String>,
    overview: RwSignal<Option<Overview>>,
    problem: RwSignal<Option<Problem>>,
}

impl Desk {
    fn send(self, method: Method, path: String, body: Option<Value>) {
        let secret = self.secret.get_untracked();
        spawn_local(async move {
            let result = api::call(&secret, method, &path, body).await;
            self.problem.try_set(result.as_ref().err().copied());
            if let Ok(overview) = result {
                self.overview.try_set(Some(overview));
            }
        });
    }

    fn part<T: PartialEq + Send + Sync + 'static>(self, pick: fn(Overview) -> T) -> Memo<T> {
        Memo::new(move |_| pick(self.overview.get().unwrap_or_default()))
    }
}

#[component]
fn AdminPage(shell: Shell) -> impl IntoView {
    let desk = Desk::default();
    let refresh = move || desk.send(Method::GET, String::new(), None);
    let door = move || {
        view! {
            <section>
                <form
                    class="stack"
                    on:submit=move |event| {
                        event.prevent_default();
                        refresh();
                    }
                >
                    <Field label=words::secret() value=desk.secret kind="password" />
                    <p class="muted explanation">{words::where_secret()}</p>
                    <button class="button primary">{words::enter()}</button>
                </form>
            </section>
        }
    };
    let calls = ("calls", words::calls());
    let tokens = ("tokens", words::tokens());
    let day = ("day", words::day());
    let visitor = ("visitor", words::visitor());
    view! {
        <div class="settings admin">
            {move || desk.problem.get().map(|problem| alert(words::problem(problem)))}
            <Show when=move || desk.overview.read().is_some() fallback=door>
                <section>
                    <h2>{words::usage()}</h2>
                    {table(
                        desk.part(|it| it.days),
                        words::usage(),
                        vec![day, ("visitors", words::visitors()), calls, tokens],
                    )}
                    {table(
                        desk.part(|it| it.visitors),
                        words::visitors(),
                        vec![day, visitor, ("label", words::label()), calls, tokens],
                    )}
                    <div class="actions">
                        <Button label=words::refresh() on_press=refresh />
                    </div>
                </section>
                <forms::Invites desk />
                <forms::Rooms shell desk />
                <section>
                    <forms::Logging desk />
                    {table(
                        desk.part(|it| it.logs),
                        words::logs(),
                        vec![
                            ("time", words::time()),
                            visitor,
                            ("room", words::room()),
                            ("said", words::said()),
                            ("answered", words::answered()),
                        ],
                    )}
                </section>
            </Show>
        </div>
    }
}

/// `columns` has each field's name and its heading.
fn table(
    rows: Memo<Vec<Value>>,
    title: &'static str,
    columns: Vec<(&'static str, &'static str)>,
) -> impl IntoView {
    let headings = columns.iter().map(|&(_, heading)| view! { <th>{heading}</th> }).collect_view();
    let row = move |row: &Value| {
        let cell = |&(field, _): &(&str, _)| {
            view! { <td>{row[field].as_str().map_or_else(|| row[field].to_string(), Into::into)}</td> }
        };
        view! { <tr>{columns.iter().map(cell).collect_view()}</tr> }
    };
    view! {
        <div class="sheet" role="group" tabindex="0" aria-label=title>
            <table>
                <thead>
                    <tr>{headings}</tr>
                </thead>
                <tbody>{move || rows.read().iter().map(&row).collect_view()}</tbody>
            </table>
            <Show when=move || rows.read().is_empty()>
                <p class="muted">{words::nothing_yet()}</p>
            </Show>
        </div>
    }
}
