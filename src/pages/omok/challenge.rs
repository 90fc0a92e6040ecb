//! An address can name the opponent. It changes no game that is under way without asking.
#![expect(clippy::unnecessary_wraps, reason = "the macro adds the failure to load")]

use leptos::prelude::*;
use madang_rooms::omok::Seat;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use super::{Session, dialogs::overlay, link, words};
use crate::{
    route,
    ui::{self, Button, Confirm},
};

/// The opponent that a link names, until the user has said what to do.
type Waiting = RwSignal<Option<Seat>>;
type Properties = (&'static Session, Waiting, Callback<()>);

#[component]
pub fn Challenge(session: &'static Session) -> impl IntoView {
    let waiting: Waiting = RwSignal::new(None);
    let follow_link = move |hash: &str| {
        let setup = session.table.read_untracked().setup();
        let rival = setup.lone_person().map(|own| setup.seat(own.opponent()));
        let opponent = link::opponent(hash).filter(|&opponent| Some(opponent) != rival);
        if session.live.driver().room().is_under_way() {
            waiting.set(opponent);
        } else if let Some(opponent) = opponent {
            session.change(|table, fresh| table.face(opponent, fresh));
        }
    };
    follow_link(&location().hash().unwrap_or_default());
    Effect::watch(
        move || session.live.shell.hash.get(),
        move |hash, _, _| follow_link(hash),
        false,
    );
    let setup = Memo::new(move |_| session.table.read().setup());
    Effect::watch(move || setup.get(), move |_, _, _| describe(session), false);

    let decline = Callback::new(move |()| {
        waiting.set(None);
        describe(session);
    });
    view! {
        <Show when=move || waiting.read().is_some()>
            {overlay(ui::deferred(fetch(), (session, waiting, decline)), decline)}
        </Show>
    }
}

fn describe(session: &Session) {
    route::describe(&link::of(session.table.read_untracked().setup()));
}

#[wasm_split(extras, fallible)]
fn fetch() -> Result<fn(Properties) -> AnyView, SplitLoaderError> {
    Ok(|(session, waiting, decline)| view! { <Question session waiting decline /> }.into_any())
}

#[component]
fn Question(session: &'static Session, waiting: Waiting, decline: Callback<()>) -> impl IntoView {
    let accept = move |starts_anew: bool| {
        let Some(opponent) = waiting.write().take() else { return };
        session.change(|table, fresh| {
            if starts_anew {
                table.start(table.setup(), fresh);
            }
            table.face(opponent, fresh);
        });
    };
    let is_watched = move || session.table.read().setup().is_watched();
    view! {
        <Confirm title=ui::words::under_way() consequence=words::challenged() on_cancel=decline>
            <Show when=move || !is_watched()>
                <Button label=words::take_over() on_press=move || accept(false) />
            </Show>
            <Button label=ui::words::leave_it() class="primary" on_press=move || accept(true) />
        </Confirm>
    }
}
