//! Everything that appears in a conversation.

use std::time::Duration;

use leptos::prelude::*;
use madang_llm::{Cause, Chunk, Failure, Line, Origin, Scripted, Usage};
use madang_rooms::{
    MessageError, Pause,
    chat::{Chat, Room},
    tone::Lapse,
};

use super::{
    Story,
    words::{sample, short_sample},
};
use crate::{
    i18n,
    pages::asking::{PauseNotice, Unanswered},
    platform::clock,
    ui::{
        Alert, Bubble, Composer, Countdown, FailureText, Note, OriginTag, Scroll, Speaker,
        TraceView, Transcript, Typing, lapse_tags,
    },
};

const CAUSES: [Cause; 12] = [
    Cause::Unreachable,
    Cause::BadKey,
    Cause::NoCredit,
    Cause::Busy,
    Cause::NotFound,
    Cause::TooLong,
    Cause::Refused,
    Cause::Server,
    Cause::Stalled,
    Cause::Interrupted,
    Cause::Cut,
    Cause::Garbled,
];

pub fn stories() -> Vec<Story> {
    let composer = |(text, busy, result): (&str, bool, Result<(), MessageError>)| {
        view! {
            <Composer
                draft=RwSignal::new(text.into())
                placeholder=short_sample()
                busy
                on_send=Callback::new(move |()| result)
                on_stop=|| {}
            />
        }
    };
    let composers =
        [("", false, Ok(())), (sample(), false, Err(MessageError::TooLong)), ("", true, Ok(()))];
    let pause = |(pause, is_pressing)| view! { <PauseNotice pause is_pressing on_retry=|| {} /> };
    let troubles = [
        (Pause::Unfinished, true),
        (Pause::GaveUp, true),
        (Pause::Failed(Cause::Cancelled.into()), true),
        (Pause::Unfinished, false),
    ];
    let notes = view! {
        <Note>
            <Countdown until=clock::now() + Duration::from_mins(2) />
        </Note>
        <Unanswered on_retry=|| {} />
        {troubles.map(pause)}
    };
    let alert = |cause| {
        view! {
            <Alert>
                <FailureText failure=Failure {
                    cause,
                    detail: short_sample().into(),
                } />
            </Alert>
        }
    };
    vec![
        ("Transcript, Bubble, OriginTag, Typing", transcript()),
        ("Composer", composers.map(composer).into_any()),
        ("Note, Countdown, PauseNotice", notes.into_any()),
        ("TraceView", trace().map(|trace| view! { <TraceView trace /> }).into_any()),
        ("Alert, FailureText", CAUSES.map(alert).into_any()),
    ]
}

fn transcript() -> AnyView {
    let sent = clock::fresh_id();
    let room = Room::starter(clock::fresh_id(), i18n::language());
    let origins = [Origin::FirstTry, Origin::Repaired, Origin::Fallback];
    let replies = room.bots.iter().zip(origins).map(|(bot, origin)| {
        let text = if origin == Origin::FirstTry { sample() } else { short_sample() };
        view! {
            <Bubble speaker=Speaker::of(bot) text sent origin=Some(origin)>
                <OriginTag origin />
            </Bubble>
        }
    });
    let replies = replies.collect_view();
    let lapses = lapse_tags(&[
        Lapse::NotPolite(String::new()),
        Lapse::NotCasual(String::new()),
        Lapse::TooLong(3),
    ]);
    view! {
        <Transcript scroll=Scroll::new() busy=false>
            <Bubble speaker=Speaker::user() text=short_sample() sent on_more=Callback::new(drop) />
            {replies}
            <div class="afterword">{lapses}</div>
            <Typing />
        </Transcript>
    }
    .into_any()
}

/// A real exchange, with a scripted model.
fn trace() -> Option<madang_llm::Trace> {
    let mut chat = Chat::new(Room::starter(clock::fresh_id(), i18n::language()));
    chat.say(short_sample(), clock::fresh_id()).ok()?;
    let usage = Chunk::Usage(Usage { input: 200, output: 4 });
    let lines = ["0: …", "<think>…</think>1: …"].map(|text| Line::from(text).and(usage.clone()));
    Some(Scripted::new(lines).answer(&mut chat.next_round(clock::fresh_id())?.1).trace)
}
