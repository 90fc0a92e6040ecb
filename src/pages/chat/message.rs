//! One message, with what can be done to it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use leptos::prelude::*;
use madang_llm::Origin;
use madang_rooms::{
    Id, MAX_MESSAGE_CHARS, MessageError,
    chat::{Author, MessageRef, Room},
    item::Item,
    tone::Lapse,
};

use super::{Session, entry::Standing, words};
use crate::{
    platform::files,
    ui::{self, Bubble, Button, Dialog, Icon, Speaker, TextBox, alert, lapse_tags},
};

#[derive(Clone, PartialEq, Eq)]
struct Shown {
    speaker: Speaker,
    text: String,
    origin: Option<Origin>,
    author: Option<Author>,
    lapses: Vec<Lapse>,
}

fn shown(room: &Room, standing: &Standing, line: usize) -> Option<Shown> {
    let entry = standing.entry.as_ref()?;
    let Some(take) = entry.round().and_then(|round| round.take()) else {
        return Some(Shown {
            speaker: Speaker::user(),
            text: entry.user_text()?.into(),
            origin: None,
            author: None,
            lapses: Vec::new(),
        });
    };
    let line = take.lines.get(line)?;
    let bot = room.bot(line.bot)?;
    // Half a sentence cannot be judged.
    let is_judged = line.author.is_none() && !standing.is_streaming;
    Some(Shown {
        speaker: Speaker::of(bot),
        text: line.text.clone(),
        origin: line.author.is_none().then_some(take.origin),
        author: line.author,
        lapses: if is_judged { bot.tone.lapses(&line.text) } else { Vec::new() },
    })
}

#[component]
pub fn Message(
    session: Session,
    item: Item,
    room: ReadSignal<Room>,
    standing: ReadSignal<Standing>,
    place: MessageRef,
    sent: Id,
) -> impl IntoView {
    let shown = Memo::new(move |_| shown(&room.read(), &standing.read(), place.line));
    let speaker = Memo::new(move |_| shown.get().map_or_else(Speaker::user, |shown| shown.speaker));
    let text = Memo::new(move |_| shown.get().map(|shown| shown.text).unwrap_or_default());
    let origin = Signal::derive(move || shown.read().as_ref()?.origin);
    let tags = move || {
        let Shown { author, lapses, .. } = shown.get()?;
        Some(view! {
            {author.map(|author| view! { <span class="tag">{words::author(author)}</span> })}
            {lapse_tags(&lapses)}
        })
    };
    let is_open = RwSignal::new(false);
    view! {
        <Bubble speaker text sent origin on_more=Callback::new(move |()| is_open.set(true))>
            {tags}
        </Bubble>
        <Show when=move || is_open.get()>
            <Actions
                session
                item
                place
                sent
                is_settled=Signal::derive(move || !standing.read().is_streaming)
                text=text.get_untracked()
                on_close=move || _ = is_open.try_set(false)
            />
        </Show>
    }
}

#[component]
fn Actions(
    session: Session,
    item: Item,
    place: MessageRef,
    sent: Id,
    is_settled: Signal<bool>,
    text: String,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    // Lines move up when one is deleted, so a draft is known by the words that it began as.
    let wording = BuildHasherDefault::<DefaultHasher>::new().hash_one(&text);
    let edit = session.draft(item, &format!("{sent}.{wording:x}"), text);
    let draft = edit.value;
    let error = RwSignal::new(None);
    let then_close = move |action: fn(Session, MessageRef, &str)| {
        move || {
            action(session, place, &draft.get_untracked());
            on_close.run(());
        }
    };
    let save = move || match session.change(|state, _| state.edit(place, &draft.read_untracked())) {
        Ok(()) => {
            edit.discard();
            on_close.run(());
        }
        Err(MessageError::Empty) => error.set(Some(words::empty_message().into())),
        Err(MessageError::TooLong) => error.set(Some(ui::words::too_long(MAX_MESSAGE_CHARS))),
    };
    let is_reply = session
        .driver()
        .room()
        .chat
        .entry(place.entry)
        .is_some_and(|entry| entry.round().is_some());
    let regenerate =
        then_close(|session, place, _| session.act(|chat| chat.regenerate(place.entry)));
    let delete = move || {
        edit.discard();
        session.delete(place);
        on_close.run(());
    };
    view! {
        <Dialog title=ui::words::message() on_close>
            <div class="tools">
                <Button
                    label=words::copy()
                    icon=Icon::COPY
                    class="tool"
                    on_press=then_close(|_, _, text| files::copy(text))
                />
                {is_reply
                    .then(|| {
                        view! {
                            <Button
                                label=words::regenerate()
                                icon=Icon::RETRY
                                class="tool"
                                enabled=is_settled
                                on_press=regenerate
                            />
                        }
                    })}
                <Button
                    label=ui::words::delete()
                    icon=Icon::TRASH
                    class="tool"
                    enabled=is_settled
                    on_press=delete
                />
            </div>
            {edit.reminder(on_close)}
            <TextBox
                label=words::edit()
                text=draft.get_untracked()
                rows=5
                on_input=Callback::new(move |new| draft.set(new))
            />
            <footer>
                {move || error.get().map(alert)}
                <Button label=ui::words::save() class="primary" enabled=is_settled on_press=save />
            </footer>
        </Dialog>
    }
}
