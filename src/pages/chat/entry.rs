//! Draws one entry of the transcript.

use leptos::prelude::*;
use madang_llm::Cause;
use madang_rooms::{
    Id,
    chat::{Content, Round, Trouble},
};

use super::{Session, words};
use crate::pages::asking::Cost;
use crate::ui::{self, Alert, Bubble, Button, FailureText, Icon, Note, OriginTag, Speaker};

#[component]
pub fn EntryView(session: &'static Session, id: Id) -> impl IntoView {
    let content = Memo::new(move |_| {
        let chat = session.chat.read();
        let at = chat.entries().binary_search_by_key(&id, |entry| entry.id).ok()?;
        Some(chat.entries()[at].content.clone())
    });
    if let Some(Content::User(text)) = content.get_untracked() {
        return view! { <Bubble speaker=Speaker::user() text sent=id /> }.into_any();
    }
    let round =
        Memo::new(
            move |_| {
                if let Some(Content::Bots(round)) = content.get() { Some(round) } else { None }
            },
        );
    let lines = move || {
        let round = round.read();
        let take = round.as_ref().and_then(Round::take);
        take.iter()
            .flat_map(|take| (0..take.lines.len()).map(|index| (take.id, index)))
            .collect::<Vec<_>>()
    };
    let is_last =
        Memo::new(move |_| session.chat.read().entries().last().is_some_and(|last| last.id == id));
    let is_streaming = Memo::new(move |_| session.chat.read().streaming() == Some(id));
    let ending = move || {
        let round = round.get().filter(|_| !is_streaming.get())?;
        Some(ending(session, &round, is_last.get()))
    };
    view! {
        <For each=lines key=|&line| line children=move |(take, index)| line(session, round, take, index) />
        {ending}
    }
    .into_any()
}

fn line(
    session: &'static Session,
    round: Memo<Option<Round>>,
    take: Id,
    index: usize,
) -> impl IntoView {
    let line = Memo::new(move |_| {
        let round = round.read();
        let take = round.as_ref()?.take()?;
        Some((take.lines.get(index)?.clone(), take.origin))
    });
    let speaker = Memo::new(move |_| {
        let bot = line
            .read()
            .as_ref()
            .and_then(|(line, _)| session.chat.read().room().bot(line.bot).map(Speaker::of));
        bot.unwrap_or_else(Speaker::user)
    });
    let text = Signal::derive(move || line.get().map(|(line, _)| line.text).unwrap_or_default());
    let origin = Signal::derive(move || line.read().as_ref().map(|&(_, origin)| origin));
    view! { <Bubble speaker text sent=take origin /> }
}

/// Only the last round can be tried again, so only its trouble is an alert.
fn ending(session: &'static Session, round: &Round, is_last: bool) -> impl IntoView + use<> {
    let retry = move |class| view! { <Button label=ui::words::retry() icon=Icon::RETRY class on_press=move || session.retry() /> };
    let trouble = round.trouble().cloned().map(|trouble| {
        let (is_error, text) = match trouble {
            Trouble::Unfinished => (false, view! { <p>{words::unfinished()}</p> }.into_any()),
            Trouble::GaveUp => (true, view! { <p>{words::gave_up()}</p> }.into_any()),
            Trouble::Failed(failure) => {
                (failure.cause != Cause::Cancelled, view! { <FailureText failure /> }.into_any())
            }
        };
        match (is_last, is_error) {
            (true, true) => view! { <Alert>{text}{retry("")}</Alert> }.into_any(),
            (true, false) => view! { <Note>{text}{retry("")}</Note> }.into_any(),
            (false, _) => view! { <div class="aside">{text}</div> }.into_any(),
        }
    });
    let usage = round.take().and_then(|take| take.usage);
    view! {
        <div class="afterword">
            {round.take().map(|take| view! { <OriginTag origin=take.origin /> })}
            <Cost store=session.store trace_key=session.key(round.last_try()) usage />
            {(is_last && trouble.is_none()).then(|| retry("quiet round"))}
        </div>
        {trouble}
    }
}
