//! One entry of a lorebook, as a form.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use leptos::prelude::*;
use madang_driver::DraftKey;
use madang_rooms::{
    chat::{KeyLogic, LoreEntry, LorePosition},
    item::Item,
};

use super::{Owner, words};
use crate::{
    pages::{Shell, draft::Draft},
    ui::{self, Button, Choice, Icon, NumberBox, Switch, TextBox, alert},
};

/// `on_done` gets the entry to save, or nothing to delete it.
#[component]
pub fn EntryForm(
    shell: Shell,
    item: Item,
    owner: Owner,
    entry: LoreEntry,
    on_done: Callback<Option<LoreEntry>>,
    on_cancel: Callback<()>,
) -> impl IntoView {
    let is_new = entry == LoreEntry::new();
    let wording =
        BuildHasherDefault::<DefaultHasher>::new().hash_one((&entry.keys, &entry.content));
    let draft =
        Draft::new(shell, DraftKey::of(item, &format!("lore.{owner:?}.{wording:x}")), entry);
    let entry = draft.value;
    let start = entry.get_untracked();
    let error = RwSignal::new(None);
    let finish = move |result| {
        draft.discard();
        on_done.run(result);
    };
    let save = move || match refusal(&entry.read_untracked()) {
        None => finish(Some(entry.get_untracked())),
        refusal => error.set(refusal),
    };
    view! {
        {draft.reminder(on_cancel)}
        {keys(entry, words::keys(), |entry| &mut entry.keys)}
        <TextBox
            label=words::content()
            text=start.content
            rows=6
            on_input=Callback::new(move |text| entry.write().content = text)
        />
        {switch(entry, words::is_constant(), |entry| &mut entry.is_constant)}
        {(owner != Owner::Room)
            .then(|| switch(entry, words::is_private(), |it| &mut it.is_private))}
        <Tuning entry />
        {move || error.get().map(alert)}
        <div class="actions">
            <Show when=move || !is_new>
                <Button label=ui::words::delete() icon=Icon::TRASH on_press=move || finish(None) />
            </Show>
            <Button label=words::back() on_press=on_cancel />
            <Button label=ui::words::save() class="primary" on_press=save />
        </div>
    }
}

fn refusal(entry: &LoreEntry) -> Option<String> {
    if entry.content.trim().is_empty() {
        Some(words::needs_content().into())
    } else if entry.keys.is_empty()
        && !entry.is_constant
        && !entry.is_off
        && !entry.content.starts_with("@@")
    {
        Some(words::needs_key().into())
    } else {
        entry.unusable_pattern().map(words::bad_pattern)
    }
}

fn keys(
    entry: RwSignal<LoreEntry>,
    label: &'static str,
    field: fn(&mut LoreEntry) -> &mut Vec<String>,
) -> AnyView {
    let text = field(&mut entry.get_untracked()).join(", ");
    let on_input = Callback::new(move |line: String| {
        *field(&mut entry.write()) = LoreEntry::split_keys(&line);
    });
    view! { <TextBox label text on_input /> }.into_any()
}

fn switch(
    entry: RwSignal<LoreEntry>,
    label: &'static str,
    field: fn(&mut LoreEntry) -> &mut bool,
) -> AnyView {
    let is_on = Signal::derive(move || *field(&mut entry.get()));
    let on_change = Callback::new(move |is_on| *field(&mut entry.write()) = is_on);
    view! { <Switch label is_on on_change /> }.into_any()
}

#[component]
fn Tuning(entry: RwSignal<LoreEntry>) -> impl IntoView {
    const AMONG_MESSAGES: LorePosition = LorePosition::Depth(0);
    let start = entry.get_untracked();
    let logics = [
        (KeyLogic::Any, words::any()),
        (KeyLogic::All, words::all()),
        (KeyLogic::None, words::none()),
        (KeyLogic::NotAll, words::not_all()),
    ];
    let positions = [
        (LorePosition::BeforeCast, words::before_cast()),
        (LorePosition::AfterCast, words::after_cast()),
        (AMONG_MESSAGES, words::among_messages()),
    ];
    let depth = move || {
        if let LorePosition::Depth(depth) = entry.read().position { Some(depth) } else { None }
    };
    let position =
        Memo::new(move |_| if depth().is_some() { AMONG_MESSAGES } else { entry.read().position });
    let set_depth = Callback::new(move |depth: Option<usize>| {
        entry.write().position = LorePosition::Depth(depth.unwrap_or(0));
    });
    let set_order = Callback::new(move |order: Option<usize>| {
        entry.write().order = order.and_then(|order| order.try_into().ok()).unwrap_or(0);
    });
    view! {
        <details>
            <summary>{words::tuning()}</summary>
            <div class="stack">
                <TextBox
                    label=words::title()
                    text=start.title
                    on_input=Callback::new(move |text| entry.write().title = text)
                />
                {keys(entry, words::secondary_keys(), |entry| &mut entry.secondary_keys)}
                <Choice
                    legend=words::logic()
                    options=logics.map(|(logic, label)| (logic, label.into())).to_vec()
                    value=Signal::derive(move || entry.read().logic)
                    on_choose=move |logic| entry.write().logic = logic
                />
                <Choice
                    legend=words::position()
                    options=positions.map(|(position, label)| (position, label.into())).to_vec()
                    value=position
                    on_choose=move |position| entry.write().position = position
                />
                <Show when=move || position.get() == AMONG_MESSAGES>
                    <NumberBox label=words::depth() value=untrack(depth) on_change=set_depth />
                </Show>
                <NumberBox
                    label=words::order()
                    value=start.order.try_into().ok()
                    on_change=set_order
                />
                {switch(entry, words::is_case_sensitive(), |entry| &mut entry.is_case_sensitive)}
                {switch(entry, words::is_off(), |entry| &mut entry.is_off)}
            </div>
        </details>
    }
}
