//! Games in and out: saved ones, pasted ones, and files.

use leptos::{ev::DragEvent, prelude::*, task::spawn_local};
use madang_catalog::RoomKind;
use madang_driver::DraftKey;
use madang_omok::{Format, GameTree, Record, RecordError};
use madang_rooms::{
    item::Item,
    omok::{Table, study::SavedStudy},
};
use web_sys::File;

use super::{Session, words};
use crate::{
    pages::{
        draft::Draft,
        library::{self, Deletions, ItemList, Label, Labelled, Source},
        omok,
    },
    platform::files,
    ui::{Button, Dialog, FileButton, Icon, TextBox, alert},
};

/// How many of a file's games are listed at a time.
const PAGE: usize = 100;

type Games = Vec<Result<Record, RecordError>>;

fn label(tree: &GameTree) -> Label {
    let [black, white] = words::players(tree);
    let length = library::move_count(tree.main_line().count());
    let terms = omok::words::game(tree.start().rule(), tree.start().size());
    let details: Vec<String> =
        tree.ending().map(omok::words::result).into_iter().chain([length, terms]).collect();
    Label { title: library::versus(black, white), detail: details.join(" · "), face: None }
}

impl Labelled for SavedStudy {
    fn label(&self) -> Label {
        let label = label(self.tree());
        Label { title: format!("{}: {}", words::analysis(), label.title), ..label }
    }
}

/// A button, and its dialog.
#[component]
pub fn Records(session: &'static Session) -> impl IntoView {
    let is_open = RwSignal::new(false);
    view! {
        <Button label=words::records() icon=Icon::LIST on_press=move || is_open.set(true) />
        <Show when=move || is_open.get()>
            <Browser session on_close=move || is_open.set(false) />
        </Show>
    }
}

#[component]
fn Browser(session: &'static Session, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let shell = session.live.shell;
    let pasted = Draft::new(shell, DraftKey::named("study.record"), String::new());
    let text = pasted.value;
    let found: RwSignal<Games> = RwSignal::new(Vec::new());
    let open = Callback::new(move |record: Record| {
        pasted.discard();
        on_close.try_run(());
        session.visit_record(&record);
    });
    let read = move |bytes: &[u8]| {
        let games: Games =
            Record::read_all(bytes).map_or_else(|error| vec![Err(error)], Iterator::collect);
        match &games[..] {
            [Ok(only)] => _ = open.try_run(only.clone()),
            _ => _ = found.try_set(games),
        }
    };
    let import = move |file: File| {
        spawn_local(async move {
            match files::read(&file, Record::MAX_BYTES).await {
                Ok(bytes) => read(&bytes),
                Err(files::ReadError::TooLarge(_)) => {
                    _ = found.try_set(vec![Err(RecordError::TooLarge)]);
                }
                Err(files::ReadError::Unreadable) => {
                    _ = found.try_set(vec![Err(RecordError::NoGame)]);
                }
            }
        });
    };
    let review = move |item: Item| {
        on_close.run(());
        session.visit_item(item);
    };
    let on_drop = move |event: DragEvent| {
        if let Some(file) = event.data_transfer().and_then(|data| data.files()?.get(0)) {
            event.prevent_default();
            import(file);
        }
    };
    let outcome = move || match &found.read()[..] {
        [] => None,
        [Err(error)] => Some(alert(words::record_error(error.clone()))),
        _ => Some(view! { <Chooser found open /> }.into_any()),
    };
    view! {
        <Dialog
            title=words::records()
            on_close
            on:dragover=|event| event.prevent_default()
            on:drop=on_drop
        >
            <TextBox
                label=words::paste()
                text=text.get_untracked()
                rows=3
                on_input=Callback::new(move |new| text.set(new))
            />
            <div class="actions">
                <FileButton label=words::file() accept="" on_pick=Callback::new(import) />
                <Button
                    label=words::open()
                    class="primary"
                    on_press=move || read(text.get().as_bytes())
                />
            </div>
            {outcome}
            <Exports session />
            <div class="saved stack">
                <Deletions shell room=RoomKind::Omok />
                <ItemList
                    shell
                    sources=vec![Source::of::<Table>(), Source::of::<SavedStudy>()]
                    empty=omok::words::no_saved_games()
                    current=session.live.item()
                    on_open=review
                />
            </div>
        </Dialog>
    }
}

/// The games of a file that has several.
#[component]
fn Chooser(found: RwSignal<Games>, open: Callback<Record>) -> impl IntoView {
    let drawn = RwSignal::new(PAGE);
    let count = found.read_untracked().len();
    let row = move |index: usize| {
        let game = found.read_untracked().get(index)?.clone();
        let Label { title, detail, .. } = match &game {
            Ok(record) => label(record.tree()),
            Err(error) => Label { detail: words::record_error(error.clone()), ..Label::default() },
        };
        let is_damaged = game.is_err();
        Some(view! {
            <li>
                <button
                    class="button"
                    disabled=is_damaged
                    on:click=move |_| game.iter().for_each(|it| open.run(it.clone()))
                >
                    <b>{format!("{}. {title}", index + 1)}</b>
                    <small>{detail}</small>
                </button>
            </li>
        })
    };
    view! {
        <p role="status">{words::choose(count)}</p>
        <ol class="chooser">
            <For each=move || 0..count.min(drawn.get()) key=|&index| index children=row />
        </ol>
        <Show when=move || drawn.get() < count>
            <Button label=words::show_more() on_press=move || *drawn.write() += PAGE />
        </Show>
    }
}

/// Each format, with what it would leave out.
#[component]
fn Exports(session: &'static Session) -> impl IntoView {
    let record = Record::from(session.live.driver().room().study().tree().clone());
    let export = |(format, extension): (Format, &'static str)| {
        let text = record.write(format).ok();
        let losses: Vec<&str> = record.losses(format).into_iter().map(words::loss).collect();
        let note = match text {
            None => words::cannot_hold(extension),
            Some(_) if losses.is_empty() => words::holds_all().into(),
            Some(_) => words::leaves_out(extension, losses.join(", ")),
        };
        let enabled = text.is_some();
        let save =
            move || text.iter().for_each(|text| files::download(&format!("omok{extension}"), text));
        view! {
            <Button label=extension icon=Icon::DOWN enabled on_press=save />
            <small>{note}</small>
        }
    };
    view! {
        <div class="exports">
            {[(Format::Sgf, ".sgf"), (Format::Psq, ".psq"), (Format::Moves, ".txt")].map(export)}
        </div>
    }
}
