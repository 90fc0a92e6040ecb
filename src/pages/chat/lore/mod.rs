//! The editor of a lorebook, for a room, a bot or a character.

mod entry;
mod words;

use leptos::{prelude::*, task::spawn_local};
use madang_rooms::{
    chat::{BotId, LoreEntry, Lorebook, Room},
    item::Item,
};

use super::{
    Page, Sheet,
    importing::{self, ImportNews},
};
use crate::ui::{self, Button, Dialog, FileButton, Icon, Note, NumberBox, Switch, distinct};
use entry::EntryForm;

/// How many entries are drawn at a time. A search looks at all of them.
const PAGE: usize = 50;
/// A shorter list needs no search.
const SHORT_LIST: usize = 8;

/// A change to the book as it is by then, which another tab may have changed too.
pub type LoreEdit = Box<dyn FnOnce(&mut Lorebook)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Room,
    Bot(BotId),
    Character,
}

/// The lorebooks of the open room and of its bots.
#[component]
pub fn RoomLore(
    page: Page,
    item: Item,
    room: ReadSignal<Room>,
    owner: Option<BotId>,
) -> impl IntoView {
    let session = page.session;
    let has_lore = session.part(madang_rooms::chat::State::has_lore);
    let book = distinct(move || session.read().chat.lorebook(owner).cloned().unwrap_or_default());
    let on_edit = Callback::new(move |edit: LoreEdit| {
        session.act(|chat| {
            let mut book = chat.lorebook(owner).cloned().unwrap_or_default();
            edit(&mut book);
            chat.set_lorebook(owner, book);
        });
    });
    let option = |id: Option<BotId>, name: &str| {
        let count = session.driver().room().chat.lorebook(id).map_or(0, |book| book.entries.len());
        let label =
            if count > 0 && id != owner { format!("{name} ({count})") } else { name.into() };
        view! {
            <option
                value=id.map(|BotId(number)| number.to_string()).unwrap_or_default()
                selected=id == owner
            >
                {label}
            </option>
        }
    };
    let bots =
        room.read_untracked().bots.iter().map(|bot| option(Some(bot.id), &bot.name)).collect_view();
    let whole_room = option(None, words::whole_room());
    let choose =
        move |event| page.show(Sheet::Lore(event_target_value(&event).parse().ok().map(BotId)));
    view! {
        <Dialog title=super::words::lore() on_close=page.on_close()>
            <label class="field">
                <span>{words::whose()}</span>
                <select on:change=choose>{whole_room} {bots}</select>
            </label>
            <Show when=move || has_lore.get()>
                <LoreEditor
                    page
                    item
                    owner=owner.map_or(Owner::Room, Owner::Bot)
                    book=book.into()
                    on_edit
                />
            </Show>
        </Dialog>
    }
}

#[component]
pub fn LoreEditor(
    page: Page,
    /// What the drafts belong to.
    item: Item,
    owner: Owner,
    book: Signal<Lorebook>,
    on_edit: Callback<LoreEdit>,
) -> impl IntoView {
    let edited = RwSignal::new(None::<LoreEntry>);
    let removed = RwSignal::new(None::<LoreEntry>);
    let query = RwSignal::new(String::new());
    let form = move |old: LoreEntry| {
        let entry = old.clone();
        let on_done = Callback::new(move |new: Option<LoreEntry>| {
            removed.set(new.is_none().then(|| old.clone()));
            let old = old.clone();
            on_edit.run(Box::new(move |book| book.replace(&old, new)));
            edited.set(None);
        });
        let on_cancel = Callback::new(move |()| edited.set(None));
        view! { <EntryForm shell=page.session.shell item owner entry on_done on_cancel /> }
            .into_any()
    };
    let add_file = Callback::new(move |file| {
        spawn_local(async move {
            if let Some(more) = importing::read_lore(page, file).await {
                on_edit.try_run(Box::new(move |book| book.merge(more)));
            }
        });
    });
    let undo = move || {
        if let Some(entry) = removed.write().take() {
            on_edit.run(Box::new(move |book| book.entries.push(entry)));
        }
    };
    let overview = move || {
        view! {
            <p class="muted explanation">
                {if owner == Owner::Room { words::room_meaning() } else { words::bot_meaning() }}
            </p>
            <ImportNews page />
            <Show when=move || removed.read().is_some()>
                <Note>
                    <p>
                        {move || removed.read().as_ref().map(|entry| words::removed(entry.label()))}
                    </p>
                    <Button label=ui::words::undo() icon=Icon::UNDO on_press=undo />
                </Note>
            </Show>
            <div class="actions even">
                <FileButton label=words::add_file() accept=importing::ANY_FILE on_pick=add_file />
                <Button
                    label=words::add_entry()
                    icon=Icon::PLUS
                    on_press=move || edited.set(Some(LoreEntry::new()))
                />
            </div>
            <Entries book query edited />
            <Settings book on_edit />
        }
        .into_any()
    };
    view! { <div class="stack">{move || edited.get().map_or_else(overview, form)}</div> }
}

#[component]
fn Entries(
    book: Signal<Lorebook>,
    query: RwSignal<String>,
    edited: RwSignal<Option<LoreEntry>>,
) -> impl IntoView {
    let drawn = RwSignal::new(PAGE);
    let row = move |entry: &LoreEntry| {
        let marks = [
            (entry.is_off, words::off()),
            (entry.is_constant, words::constant()),
            (entry.is_private, words::secret()),
        ];
        let tags = marks
            .into_iter()
            .filter(|&(is_set, _)| is_set)
            .map(|(_, text)| view! { <span class="tag">{text}</span> });
        let opened = entry.clone();
        view! {
            <li>
                <button on:click=move |_| edited.set(Some(opened.clone()))>
                    <b>{entry.label()}</b>
                    {tags.collect_view()}
                    <span class="muted">{entry.content.chars().take(100).collect::<String>()}</span>
                </button>
            </li>
        }
    };
    let rows = move || {
        let book = book.read();
        let query = query.read();
        let mut found = book.search(&query);
        let rows = found.by_ref().take(drawn.get()).map(row).collect_view();
        let more = found.next().map(|_| {
            view! { <Button label=words::more() class="quiet" on_press=move || *drawn.write() += PAGE /> }
        });
        view! {
            <ul class="plain-rows">{rows}</ul>
            {more}
        }
    };
    view! {
        <Show when=move || { book.read().entries.len() > SHORT_LIST || !query.read().is_empty() }>
            <input
                type="search"
                aria-label=words::search()
                placeholder=words::search()
                bind:value=query
            />
        </Show>
        {rows}
    }
}

#[component]
fn Settings(book: Signal<Lorebook>, on_edit: Callback<LoreEdit>) -> impl IntoView {
    let number = move |field: fn(&mut Lorebook) -> &mut Option<usize>| {
        Callback::new(move |value| on_edit.run(Box::new(move |book| *field(book) = value)))
    };
    view! {
        <details>
            <summary>{words::settings()}</summary>
            <div class="stack">
                <NumberBox
                    label=words::scan_depth()
                    value=book.read_untracked().scan_depth
                    placeholder=Lorebook::USUAL_SCAN_DEPTH.to_string()
                    on_change=number(|book| &mut book.scan_depth)
                />
                <NumberBox
                    label=words::budget()
                    value=book.read_untracked().token_budget
                    on_change=number(|book| &mut book.token_budget)
                />
                <Switch
                    label=words::recursive()
                    is_on=Signal::derive(move || book.read().is_recursive)
                    on_change=Callback::new(move |is_on| {
                        on_edit.run(Box::new(move |book| book.is_recursive = is_on));
                    })
                />
            </div>
        </details>
    }
}
