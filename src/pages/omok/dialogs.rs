//! The table's dialogs. A first game needs none of them, so their code is fetched on demand.
#![expect(clippy::unnecessary_wraps, reason = "the macro adds the failure to load")]

use leptos::prelude::*;
use madang_omok::Record;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use super::{
    Session,
    company::Invitation,
    link,
    new_game::NewGame,
    saved::SavedGames,
    share::{self, Share},
    words,
};
use crate::ui;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sheet {
    NewGame,
    Company,
    SavedGames,
    Share,
}

type Properties = (&'static Session, Sheet, Callback<()>);

#[component]
pub fn Dialogs(session: &'static Session, open: RwSignal<Option<Sheet>>) -> impl IntoView {
    let on_close = Callback::new(move |()| open.set(None));
    move || Some(overlay(ui::deferred(fetch(), (session, open.get()?, on_close)), on_close))
}

/// Holds a dialog whose code is being fetched. If that fails, a touch beside the message closes it.
pub fn overlay(dialog: impl IntoView, on_close: Callback<()>) -> impl IntoView {
    let dismiss = move |event: leptos::ev::MouseEvent| {
        if event_target::<web_sys::Element>(&event).matches(".interlude") == Ok(true) {
            on_close.run(());
        }
    };
    view! {
        <div class="sheet" on:click=dismiss>
            {dialog}
        </div>
    }
}

#[wasm_split(extras, fallible)]
fn fetch() -> Result<fn(Properties) -> AnyView, SplitLoaderError> {
    Ok(|(session, sheet, on_close)| match sheet {
        Sheet::NewGame => view! { <NewGame session on_close /> }.into_any(),
        Sheet::Company => view! { <Invitation session on_close /> }.into_any(),
        Sheet::SavedGames => view! { <SavedGames session on_close /> }.into_any(),
        Sheet::Share => share_game(session, on_close).into_any(),
    })
}

fn share_game(session: &'static Session, on_close: Callback<()>) -> impl IntoView {
    let table = session.table.read_untracked();
    let hash = link::to(&Record::from(table.tree()));
    let caption = share::caption(&words::players(&table));
    view! { <Share hash game=table.game().clone() caption on_close /> }
}
