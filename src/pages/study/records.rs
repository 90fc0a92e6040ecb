//! Games in and out: saved ones, links, and files.

use leptos::{ev::DragEvent, prelude::*, task::spawn_local};
use madang_driver::DraftKey;
use madang_omok::{Format, Game, Record, RecordError};
use madang_rooms::{item::Item, omok::Table};
use web_sys::File;

use super::{Desk, words};
use crate::{
    pages::{
        draft::Draft,
        omok::{SavedGames, link},
    },
    platform::files,
    ui::{Button, Dialog, FileButton, Icon, TextBox, alert},
};

#[component]
pub fn Records(desk: Desk, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let shell = desk.omok.live.shell;
    let pasted = Draft::new(shell, DraftKey::named("study.record"), String::new());
    let text = pasted.value;
    let error = RwSignal::new(None);
    let open = move |game: Result<Game, RecordError>| match game {
        Ok(game) => {
            pasted.discard();
            on_close.try_run(());
            _ = location().set_hash(&link::to(&game));
        }
        Err(problem) => _ = error.try_set(Some(problem)),
    };
    let read = move |bytes: &[u8]| open(Record::read(bytes).and_then(|record| record.game()));
    let import = move |file: File| {
        spawn_local(async move {
            match files::read(&file, Record::MAX_BYTES).await {
                Ok(bytes) => read(&bytes),
                Err(files::ReadError::TooLarge(_)) => open(Err(RecordError::TooLarge)),
                Err(files::ReadError::Unreadable) => open(Err(RecordError::NoGame)),
            }
        });
    };
    let review = move |item: Item| {
        spawn_local(async move {
            if let Ok(table) =
                shell.library.records(item).await.unwrap_or_default().latest::<Table>()
            {
                open(Ok(table.game().clone()));
            }
        });
    };
    let on_drop = move |event: DragEvent| {
        if let Some(file) = event.data_transfer().and_then(|data| data.files()?.get(0)) {
            event.prevent_default();
            import(file);
        }
    };
    view! {
        <Dialog
            title=words::records()
            on_close
            on:dragover=|event| event.prevent_default()
            on:drop=on_drop
        >
            <Exports desk />
            <TextBox
                label=words::paste()
                text=text.get_untracked()
                rows=3
                on_input=Callback::new(move |new| text.set(new))
            />
            {move || error.get().map(|error| alert(words::record_error(error)))}
            <div class="actions">
                <FileButton label=words::file() accept="" on_pick=Callback::new(import) />
                <Button
                    label=words::open()
                    class="primary"
                    on_press=move || read(text.get().as_bytes())
                />
            </div>
            <SavedGames session=desk.omok on_open=review />
        </Dialog>
    }
}

#[component]
fn Exports(desk: Desk) -> impl IntoView {
    // At the record's end, moves that are being tried go along.
    let game = desk.study.with_untracked(|study| {
        if study.ply() == study.record().moves().len() { study.shown() } else { study.record() }
            .clone()
    });
    let address = format!(
        "{}{}",
        location().href().unwrap_or_default().split('#').next().unwrap_or_default(),
        link::to(&game)
    );
    let export = |(format, extension): (Format, &'static str)| {
        let text = Record::from(&game).write(format).unwrap_or_default();
        view! {
            <Button
                label=format!(".{extension}")
                icon=Icon::DOWN
                on_press=move || files::download(&format!("omok.{extension}"), &text)
            />
        }
    };
    let exports = [(Format::Moves, "txt"), (Format::Sgf, "sgf"), (Format::Psq, "psq")].map(export);
    view! {
        <label class="field">
            <span>{words::link()}</span>
            <input readonly value=address.clone() />
        </label>
        <div class="actions">
            {exports}
            <Button
                label=words::copy()
                icon=Icon::COPY
                class="round"
                on_press=move || files::copy(&address)
            />
        </div>
    }
}
