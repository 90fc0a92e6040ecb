//! The conversation log: how long it is kept, its pages, and its export.

use gloo_net::http::Method;
use leptos::{prelude::*, task::spawn_local};
use madang_catalog::RoomKind;
use madang_llm::strip_reasoning;
use serde_json::json;

use super::{
    Desk,
    api::{self, LogEntry, Problem},
    readable::{as_chat, readable},
    words,
};
use crate::{
    pages::title,
    platform::{clock, files, task::Spawned},
    route::Route,
    ui::{self, Button, Choice, Confirm},
};

const PAGE_ENTRIES: usize = 20;
/// The most that the proxy sends at once.
const EXPORT_ENTRIES: usize = 200;

#[component]
pub fn Log(desk: Desk) -> impl IntoView {
    let log_days = desk.part(|it| it.log_days);
    let count = desk.part(|it| it.log_count);
    let keep = move |days: u32| desk.send(Method::PUT, "/logging", Some(json!({ "days": days })));
    let spans = Memo::new(move |_| {
        // The proxy's routes take any number of days.
        let mut spans = vec![0, 1, 7, 30, log_days.get()];
        spans.sort_unstable();
        spans.dedup();
        spans
    });
    let choice = move || {
        let name = |days| if days == 0 { words::off().into() } else { words::days(days) };
        let options = spans.get().into_iter().map(|days| (days, name(days))).collect();
        view! { <Choice legend=words::keep() options value=log_days on_choose=keep /> }
    };
    let is_clearing = RwSignal::new(false);
    let clear = move || {
        is_clearing.set(false);
        desk.send(Method::DELETE, "/logs", None);
    };
    let is_exporting = RwSignal::new(false);
    let export = move || {
        is_exporting.set(true);
        let secret = desk.secret.get();
        spawn_local(async move {
            let lines = all_as_json_lines(&secret).await;
            is_exporting.try_set(false);
            desk.problem.try_set(lines.as_ref().err().copied());
            if let Ok(lines) = lines {
                files::download("madang-log.jsonl", &lines);
            }
        });
    };
    let has_entries = Signal::derive(move || count.get() > 0 && !is_exporting.get());
    view! {
        <section>
            <h2>{words::logs()}</h2>
            {choice}
            <Pages desk count />
            <div class="actions">
                <Button label=words::export() enabled=has_entries on_press=export />
                <Button
                    label=words::clear()
                    enabled=has_entries
                    on_press=move || is_clearing.set(true)
                />
            </div>
            <Show when=move || is_clearing.get()>
                <Confirm
                    title=words::clear()
                    consequence=words::clear_consequence()
                    on_cancel=move || is_clearing.set(false)
                >
                    <Button label=ui::words::delete() class="primary" on_press=clear />
                </Confirm>
            </Show>
        </section>
    }
}

/// Oldest first.
async fn all_as_json_lines(secret: &str) -> Result<String, Problem> {
    let mut entries: Vec<LogEntry> = Vec::new();
    loop {
        let page = api::logs(secret, entries.last().map(|entry| entry.id), EXPORT_ENTRIES).await?;
        let is_last = page.len() < EXPORT_ENTRIES;
        entries.extend(page);
        if is_last {
            return Ok(entries.iter().rev().map(|entry| json!(entry).to_string() + "\n").collect());
        }
    }
}

#[derive(Clone, Default)]
struct Page {
    /// The last id of each page before it.
    turned: Vec<u64>,
    entries: Vec<LogEntry>,
    has_older: bool,
}

#[component]
fn Pages(desk: Desk, count: Memo<usize>) -> impl IntoView {
    let page = RwSignal::new(Page::default());
    let fetching = StoredValue::new(None);
    let turn_to = move |turned: Vec<u64>| {
        let secret = desk.secret.get_untracked();
        fetching.set_value(Some(Spawned::spawn(async move {
            let fetched = api::logs(&secret, turned.last().copied(), PAGE_ENTRIES + 1).await;
            desk.problem.try_set(fetched.as_ref().err().copied());
            if let Ok(mut entries) = fetched {
                let has_older = entries.len() > PAGE_ENTRIES;
                entries.truncate(PAGE_ENTRIES);
                page.try_set(Page { turned, entries, has_older });
            }
        })));
    };
    Effect::new(move || {
        count.track();
        turn_to(Vec::new());
    });
    let has_newer = Signal::derive(move || !page.read().turned.is_empty());
    let has_older = Signal::derive(move || page.read().has_older);
    let newer = move || {
        turn_to(page.read().turned.split_last().map_or(Vec::new(), |(_, rest)| rest.into()));
    };
    let older = move || {
        let Page { mut turned, entries, .. } = page.get();
        turned.extend(entries.last().map(|entry| entry.id));
        turn_to(turned);
    };
    let place = move || {
        let first = page.read().turned.len() * PAGE_ENTRIES;
        words::entries(first + 1, first + page.read().entries.len(), count.get())
    };
    view! {
        <Show
            when=move || count.get() != 0
            fallback=|| view! { <p class="muted">{words::nothing_yet()}</p> }
        >
            <div class="actions pager">
                <Button label=words::newer() enabled=has_newer on_press=newer />
                <small>{place}</small>
                <Button label=words::older() enabled=has_older on_press=older />
            </div>
            <div class="talk-log" role="table" aria-label=words::logs()>
                {move || page.get().entries.into_iter().map(exchange).collect_view()}
            </div>
        </Show>
    }
}

fn exchange(entry: LogEntry) -> impl IntoView {
    let answered = readable(strip_reasoning(&entry.answered));
    let [said, answered] = as_chat(&entry.said, &answered).unwrap_or([entry.said, answered]);
    let room =
        RoomKind::named(&entry.room).map_or(entry.room.as_str(), |room| title(Route::Room(room)));
    let visitor = if entry.label.is_empty() { &entry.visitor } else { &entry.label };
    let time = clock::stamp_of_seconds(entry.at);
    let facts: Vec<&str> =
        [time.as_str(), visitor, room].into_iter().filter(|it| !it.is_empty()).collect();
    view! {
        <div role="row">
            <small role="rowheader">{facts.join(" · ")}</small>
            <p role="cell" class="said">
                {said}
            </p>
            <p role="cell">{answered}</p>
        </div>
    }
}
