//! Says what is happening, tells a screen reader each move, and offers what comes after the end.

use leptos::prelude::*;
use madang_rooms::omok::{Cues, Table};

use super::{
    Session,
    dialogs::Sheet,
    notices::{Announcement, PlaceButton},
    words,
};
use crate::{
    pages::title,
    route::Route,
    ui::{Button, Icon, after_double_tap},
};

#[component]
pub fn Status(session: &'static Session, open: RwSignal<Option<Sheet>>) -> impl IntoView {
    let headline = move || match session.cues.get() {
        Cues { hint: Some(point), .. } => words::hint_is(point),
        Cues { is_hinting: true, .. } => words::finding_hint().into(),
        _ => {
            let table = session.table.read();
            let standing = words::standing(&table);
            if table.has_just_swapped() && table.mover().is_some() {
                words::swapped(standing)
            } else {
                standing
            }
        }
    };
    let is_over = Memo::new(move |_| session.table.read().mover().is_none());
    view! {
        <div class="status" class:over=is_over>
            <Announcement
                last_move=Signal::derive(move || words::last_move(session.table.read().game()))
                verdict=Signal::derive(move || words::verdict(&session.table.read()))
                headline=Signal::derive(headline)
            />
            <PlaceButton
                aimed=Signal::derive(move || session.cues.get().aimed)
                on_pick=move |pick| session.pick(pick)
            />
            <Show when=move || is_over.get()>
                <Ending session open />
            </Show>
        </div>
    }
}

#[component]
fn Ending(session: &'static Session, open: RwSignal<Option<Sheet>>) -> impl IntoView {
    let enabled = after_double_tap();
    let play_again = move || {
        let is_friendly = session.table.read_untracked().friend().is_some();
        if is_friendly { Route::Play.visit() } else { session.change(Table::rematch) }
    };
    view! {
        <div class="actions">
            <Button
                label=title(Route::Study)
                icon=Icon::CHART
                enabled
                on_press=|| Route::Study.visit()
            />
            <Button
                label=words::share()
                icon=Icon::SHARE
                enabled
                on_press=move || open.set(Some(Sheet::Share))
            />
            <Button label=words::play_again() class="primary" enabled on_press=play_again />
        </div>
    }
}
