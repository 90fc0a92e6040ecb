//! One message, with its tags.

use leptos::prelude::*;
use madang_llm::Origin;
use madang_rooms::{
    Id,
    chat::{Author, MessageRef, Room},
    item::Item,
    tone::Lapse,
};

use super::{Page, actions::Actions, entry::Standing, words};
use crate::ui::{Bubble, Speaker, lapse_tags};

#[derive(Clone, PartialEq, Eq)]
struct Shown {
    speaker: Speaker,
    text: String,
    origin: Option<Origin>,
    author: Option<Author>,
    lapses: Vec<Lapse>,
    /// Who did or did not hear it, unless all did.
    audience: Option<String>,
}

fn shown(room: &Room, standing: &Standing, line: usize) -> Option<Shown> {
    let entry = standing.entry.as_ref()?;
    let audience = words::audience(room, &standing.audience);
    let Some(take) = entry.round().and_then(|round| round.take()) else {
        return Some(Shown {
            speaker: Speaker { picture: room.persona.picture.clone(), ..Speaker::user() },
            text: entry.user_text()?.into(),
            origin: None,
            author: None,
            lapses: Vec::new(),
            audience,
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
        author: line.author.filter(|&author| author == Author::User || !take.is_imported),
        lapses: if is_judged { bot.tone.lapses(&line.text) } else { Vec::new() },
        audience,
    })
}

#[component]
pub fn Message(
    page: Page,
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
        let Shown { author, lapses, audience, .. } = shown.get()?;
        Some(view! {
            {author.map(|author| view! { <span class="tag">{words::author(author)}</span> })}
            {audience.map(|text| view! { <span class="tag secret">{text}</span> })}
            {lapse_tags(&lapses)}
        })
    };
    let is_found = Signal::derive(move || {
        let found = page.found.read();
        found.as_ref().is_some_and(|(id, words)| {
            *id == place.entry && text.read().to_lowercase().contains(words)
        })
    });
    let is_open = RwSignal::new(false);
    let on_more = Callback::new(move |()| is_open.set(true));
    view! {
        <Bubble speaker text sent origin is_found on_more>
            {tags}
        </Bubble>
        <Show when=move || is_open.get()>
            <Actions
                page
                item
                place
                sent
                is_settled=Signal::derive(move || !standing.read().is_streaming)
                text
                on_close=move || _ = is_open.try_set(false)
            />
        </Show>
    }
}
