use leptos::{prelude::*, task::spawn_local};
use madang_catalog::RoomKind;
use madang_driver::UndoError;
use madang_rooms::item::Item;

use super::words;
use crate::{
    pages::Shell,
    ui::{self, Button, Icon, Note, alert},
};

const NAME_CHARS: usize = 60;

/// Names a room's latest deletion, and undoes one after another.
#[component]
pub fn Deletions(
    shell: Shell,
    room: RoomKind,
    #[prop(into, optional)] on_restore: Option<Callback<(Item,)>>,
) -> impl IntoView {
    let latest = Memo::new(move |_| {
        shell.watched_library().with_deletions(room, |deletions| {
            let (latest, earlier) = deletions.split_last()?;
            let aside = if latest.has_changed_summary() { words::with_summary() } else { "" };
            Some((words::deleted(shortened(latest.name())) + aside, earlier.len()))
        })
    });
    let problem = RwSignal::new(None);
    let undo = move || {
        spawn_local(async move {
            let result = shell.library.undo(room).await;
            if let (Ok(Some(item)), Some(on_restore)) = (&result, on_restore) {
                on_restore.try_run((*item,));
            }
            problem.try_set(result.err().map(|error| match error {
                UndoError::Overtaken => words::overtaken(),
                UndoError::Store(_) => words::failed(),
            }));
        });
    };
    Effect::watch(
        move || latest.get(),
        move |now, before, _| {
            let count =
                |latest: &Option<(String, usize)>| latest.as_ref().map(|&(_, earlier)| earlier);
            if before.is_none_or(|before| count(now) > count(before)) {
                problem.set(None);
            }
        },
        false,
    );
    // Beside a board, a bare "Undo" would mean taking back a move.
    let has_moves = matches!(room, RoomKind::Omok | RoomKind::Master);
    let label = if has_moves { words::undo_deletion() } else { ui::words::undo() };
    let earlier = move || {
        let (_, count) = latest.get()?;
        (count > 0).then(|| view! { <small>{words::earlier(count)}</small> })
    };
    view! {
        {move || problem.get().map(alert)}
        <Show when=move || latest.read().is_some()>
            <Note>
                <p>{move || latest.get().map(|(text, _)| text)} {earlier}</p>
                <Button label icon=Icon::UNDO on_press=undo />
                <Button
                    label=ui::words::close()
                    icon=Icon::CLOSE
                    class="quiet round"
                    on_press=move || shell.library.empty_trash(room)
                />
            </Note>
        </Show>
    }
}

fn shortened(name: &str) -> String {
    match name.char_indices().nth(NAME_CHARS) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.into(),
    }
}
