use std::{cmp::Reverse, time::Duration};

use futures::{StreamExt, channel::mpsc};
use leptos::{ev::MouseEvent, prelude::*, task::spawn_local};
use madang_rooms::{Id, item::Item};

use super::{Label, Line, Source, words};
use crate::{
    pages::Shell,
    platform::{clock, task::Spawned},
    ui::{Button, Icon, alert},
};

/// The store changes with every few words of a reply, so a list rests between readings.
const REST: Duration = Duration::from_millis(250);

/// How many rows are drawn at a time. A search looks at all of them.
const PAGE: usize = 50;

/// The items of some kinds, the latest first. Its children stand beside the search field.
#[component]
pub fn ItemList(
    shell: Shell,
    sources: Vec<Source>,
    /// What it says while nothing is kept.
    empty: &'static str,
    #[prop(into)] on_open: Callback<(Item,)>,
    /// Takes its place during a search, with the message that was found and the words.
    #[prop(into, optional)]
    on_find: Option<Callback<(Item, Id, String)>>,
    #[prop(into, optional)] current: Signal<Option<Item>>,
    /// A row for something that is open, and not yet stored.
    #[prop(into, optional)]
    unstored: Signal<Option<Line>>,
    #[prop(default = words::search())] search_label: &'static str,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let sources = StoredValue::new(sources);
    let query = RwSignal::new(String::new());
    let found = watch(shell, sources, query);
    let lines = Memo::new(move |_| {
        let mut lines = found.get()?;
        if let Some(unstored) = unstored.get()
            && query.read().is_empty()
            && lines.iter().all(|line| line.item != unstored.item)
        {
            lines.insert(0, unstored);
        }
        Some(lines)
    });
    let count = Memo::new(move |_| lines.read().as_ref().map(Vec::len));
    let drawn = RwSignal::new(PAGE);
    let hidden = Memo::new(move |_| count.get().unwrap_or(0).saturating_sub(drawn.get()));
    let has_failed = RwSignal::new(false);
    let delete = Callback::new(move |(item, name): (Item, String)| {
        let source = sources.get_value().into_iter().find(|source| source.kind == item.kind());
        let Some(source) = source else { return };
        spawn_local(async move {
            has_failed.try_set((source.delete)(shell.library, item, name).await.is_err());
        });
    });
    let row = move |item: Item| {
        let line = Memo::new(move |_| {
            lines.read().iter().flatten().find(|line| line.item == item).cloned()
        });
        let is_stored =
            Signal::derive(move || unstored.read().as_ref().is_none_or(|line| line.item != item));
        let on_open = Callback::new(move |(item,)| match on_find.zip(line.get_untracked()) {
            Some((on_find, line)) if !query.read_untracked().trim().is_empty() => {
                on_find.run((item, line.when, query.get_untracked()));
            }
            _ => on_open.run((item,)),
        });
        view! { <Row item line is_stored current on_open on_delete=delete /> }
    };
    let items = move || {
        lines.read().iter().flatten().take(drawn.get()).map(|line| line.item).collect::<Vec<_>>()
    };
    let is_bare = move || count.get().unwrap_or(0) == 0 && query.read().is_empty();
    let nothing = move || if query.read().is_empty() { empty } else { words::nothing_found() };
    view! {
        <div class="library">
            <header>
                <input
                    type="search"
                    aria-label=search_label
                    placeholder=search_label
                    hidden=is_bare
                    bind:value=query
                />
                {children.map(|children| children())}
            </header>
            {move || has_failed.get().then(|| alert(words::failed()))}
            <div class="rows">
                <ul>
                    <For each=items key=|&item| item children=row />
                </ul>
                <Show when=move || count.get() == Some(0)>
                    <p class="aside">{nothing}</p>
                </Show>
                {move || {
                    let label = words::more(hidden.get().min(PAGE));
                    (hidden.get() > 0)
                        .then(|| {
                            view! {
                                <Button
                                    label
                                    class="quiet"
                                    on_press=move || *drawn.write() += PAGE
                                />
                            }
                        })
                }}
            </div>
        </div>
    }
}

/// The rows that match the query, once they have been read. They follow the library.
fn watch(
    shell: Shell,
    sources: StoredValue<Vec<Source>>,
    query: RwSignal<String>,
) -> RwSignal<Option<Vec<Line>>> {
    let found = RwSignal::new(None);
    let (wake, mut changes) = mpsc::channel(0);
    let wake = StoredValue::new(wake);
    Effect::new(move || {
        shell.library_changed.track();
        query.track();
        // A full channel already holds the news that there is something to read.
        _ = wake.write_value().try_send(());
    });
    StoredValue::new(Spawned::spawn(async move {
        while changes.next().await.is_some() {
            let started = clock::now();
            let mut lines = Vec::new();
            for source in sources.get_value() {
                lines.extend(
                    (source.lines)(shell.library, query.get_untracked()).await.unwrap_or_default(),
                );
            }
            lines.sort_by_key(|line| Reverse(line.when));
            found.set(Some(lines));
            // Searching a large library takes long, and must not take most of the time.
            clock::sleep(REST.max(clock::now().saturating_sub(started) * 3)).await;
        }
    }));
    found
}

#[component]
fn Row(
    item: Item,
    line: Memo<Option<Line>>,
    is_stored: Signal<bool>,
    current: Signal<Option<Item>>,
    on_open: Callback<(Item,)>,
    on_delete: Callback<(Item, String)>,
) -> impl IntoView {
    let content = move || {
        let Line { label: Label { title, detail, face }, when, excerpt, .. } = line.get()?;
        Some(view! {
            {face.map(|speaker| speaker.face())}
            <b>{title}</b>
            <time>{clock::stamp(when)}</time>
            {(!excerpt.is_empty()).then(|| view! { <small class="excerpt">{excerpt}</small> })}
            <small class="detail">{detail}</small>
        })
    };
    let title = Memo::new(move |_| line.get().map(|line| line.label.title).unwrap_or_default());
    let label = move || words::delete(title.get());
    // The second click of a double click would land on the row that has moved up.
    let delete = move |click: MouseEvent| {
        if click.detail() <= 1 {
            on_delete.run((item, title.get_untracked()));
        }
    };
    view! {
        <li>
            <button
                class="item"
                aria-current=move || (current.get() == Some(item)).then_some("true")
                on:click=move |_| on_open.run((item,))
            >
                {content}
            </button>
            <Show when=move || is_stored.get()>
                <button class="button quiet round" aria-label=label title=label on:click=delete>
                    {Icon::TRASH.draw()}
                </button>
            </Show>
        </li>
    }
}
