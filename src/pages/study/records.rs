//! Games in and out: saved ones, links, and files.

use leptos::{ev::DragEvent, prelude::*, task::spawn_local};
use madang_omok::{Format, Game, Record, RecordError};
use madang_rooms::omok::Table;
use web_sys::File;

use super::{Desk, words};
use crate::{
    pages::omok::{self, link},
    platform::{clock, files},
    ui::{Button, Dialog, FileButton, Icon, TextBox, alert},
};

const GAMES_LISTED: usize = 200;

#[component]
pub fn Records(desk: Desk, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let (text, error) = (RwSignal::new(String::new()), RwSignal::new(None));
    let open = move |game: Result<Game, RecordError>| match game {
        Ok(game) => {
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
                text=String::new()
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
            <Saved desk on_close />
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

#[component]
fn Saved(desk: Desk, on_close: Callback<()>) -> impl IntoView {
    let saved = RwSignal::new(Vec::new());
    spawn_local(async move {
        saved.try_set(desk.omok.store.last::<Table>("", None, GAMES_LISTED).await.0);
    });
    let row = move |table: Table| {
        let game = table.game();
        let detail = words::saved(omok::words::game(game.rule(), game.size()), game.moves().len());
        view! {
            <li>
                <a href=link::to(table.game()) on:click=move |_| on_close.run(())>
                    {clock::stamp(table.id())}
                </a>
                <small>{detail}</small>
            </li>
        }
    };
    view! {
        <ul class="saved">
            {move || {
                saved
                    .get()
                    .into_iter()
                    .rev()
                    .filter(|table| !table.game().moves().is_empty())
                    .map(row)
                    .collect_view()
            }}
        </ul>
    }
}
