//! Draws one entry of the transcript.

use leptos::prelude::*;
use madang_rooms::{
    Id, Pause,
    chat::{Audience, Entry, MessageRef, Room, Round},
    item::Item,
};

use super::{Page, Session, Sheet, message::Message, words};
use crate::{
    pages::asking::{Cost, PauseNotice},
    ui::{Button, Icon, OriginTag, distinct},
};

/// An entry as it stands. Its messages read this, so that a reply under way wakes no older ones.
#[derive(PartialEq, Eq)]
pub struct Standing {
    pub entry: Option<Entry>,
    pub audience: Audience,
    /// In this tab or in another.
    pub is_streaming: bool,
    is_last: bool,
}

#[component]
pub fn EntryView(page: Page, item: Item, room: ReadSignal<Room>, id: Id) -> impl IntoView {
    let session = page.session;
    let standing = distinct(move || {
        let chat = &session.read().chat;
        let is_unfinished = chat.entry(id).and_then(Entry::round).and_then(Round::pause)
            == Some(&Pause::Unfinished);
        Standing {
            entry: chat.entry(id).cloned(),
            audience: chat.audience(id).clone(),
            is_streaming: chat.streaming() == Some(id)
                || is_unfinished && session.watched().is_busy_elsewhere(),
            is_last: chat.entries().last().is_some_and(|last| last.id == id),
        }
    });
    let messages = move || {
        let entry = &standing.read().entry;
        let sent =
            entry.as_ref().and_then(Entry::round).and_then(Round::take).map_or(id, |take| take.id);
        (0..entry.as_ref().map_or(0, |entry| entry.texts().count())).map(move |line| (sent, line))
    };
    let message = move |(sent, line)| {
        view! { <Message page item room standing place=MessageRef { entry: id, line } sent /> }
    };
    let ending = move || {
        let standing = standing.read();
        if standing.is_streaming {
            return None;
        }
        let round = standing.entry.as_ref()?.round()?;
        Some(ending(page, item, id, round, standing.is_last))
    };
    view! {
        <For each=messages key=|&key| key children=message />
        {ending}
    }
}

fn ending(page: Page, item: Item, id: Id, round: &Round, is_last: bool) -> impl IntoView + use<> {
    let session = page.session;
    let regenerate = move || session.act(|chat| chat.regenerate(id));
    let take = round.take().filter(|take| take.lines.iter().any(|line| line.author.is_none()));
    let tried =
        if round.pause().is_some() { Some(round.last_try()) } else { take.map(|take| take.id) };
    let usage = take.and_then(|take| take.usage);
    // An earlier round still calls for attention when trying it again has failed.
    let is_pressing = is_last || round.take().is_some_and(|take| take.id != round.last_try());
    let cost = |trace| view! { <Cost shell=session.shell item trace usage /> };
    let again = (is_last && round.pause().is_none())
        .then(|| tool(words::regenerate(), Icon::RETRY, regenerate));
    let more = (is_last && round.take().is_some()).then(|| {
        tool(words::go_on(), Icon::FAST, move || session.act(|chat| chat.continue_reply(id)))
    });
    // A round with no message has no menu to delete it from.
    let delete = round.take().is_none().then(|| {
        tool(words::delete_reply(), Icon::TRASH, move || {
            session.delete(MessageRef { entry: id, line: 0 });
        })
    });
    let trimmed = (is_last && round.was_trimmed()).then(|| {
        view! {
            <Button
                label=words::trimmed()
                class="quiet small"
                on_press=move || page.show(Sheet::NextRequest)
            />
        }
    });
    let notice = |pause| view! { <PauseNotice pause is_pressing on_retry=regenerate /> };
    view! {
        <div class="afterword">
            {take.map(|take| view! { <OriginTag origin=take.origin /> })}
            {versions(session, id, round.version())} {tried.map(cost)} {again} {more} {delete}
            {trimmed}
        </div>
        {round.pause().cloned().map(notice)}
    }
}

fn tool(label: &'static str, icon: Icon, on_press: impl Fn() + Send + Sync + 'static) -> AnyView {
    view! { <Button label icon class="quiet round" on_press /> }.into_any()
}

fn versions(session: Session, id: Id, (shown, count): (usize, usize)) -> impl IntoView {
    let step = move |label: &'static str, icon, to: Option<usize>| {
        let show = move || session.act(|chat| chat.show_version(id, to.unwrap_or(shown)));
        view! { <Button label icon class="quiet round" enabled=to.is_some() on_press=show /> }
    };
    (count > 1).then(|| {
        view! {
            {step(words::previous_version(), Icon::LEFT, shown.checked_sub(1))}
            <small>{format!("{}/{count}", shown + 1)}</small>
            {step(words::next_version(), Icon::RIGHT, Some(shown + 1).filter(|&next| next < count))}
        }
    })
}
