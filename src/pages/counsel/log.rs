//! The log: one message of it, and the days gone by.

use leptos::{prelude::*, task::spawn_local};
use madang_rooms::counsel::Note;

use super::{Session, words};
use crate::{
    pages::asking::Cost,
    ui::{Bubble, Dialog, OriginTag, Speaker, lapse_tags},
};

pub fn draw(session: &'static Session, note: Note) -> impl IntoView {
    let counsellor = Speaker { number: 1, name: words::counsellor().into(), avatar: "🍵".into() };
    let speaker = if note.origin.is_some() { counsellor } else { Speaker::user() };
    let afterword = note.origin.map(|origin| {
        view! {
            <div class="afterword">
                <OriginTag origin />
                {lapse_tags(&note.lapses)}
                <Cost store=session.store trace_key=Session::trace_key(note.id) usage=note.usage />
            </div>
        }
    });
    view! {
        <Bubble speaker text=note.text sent=note.id origin=note.origin />
        {afterword}
    }
}

#[component]
pub fn EarlierDays(
    session: &'static Session,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    let days = RwSignal::new(None);
    spawn_local(async move {
        days.try_set(Some(session.earlier_days().await));
    });
    let day = move |day: String| {
        let (notes, title) = (RwSignal::new(Vec::new()), day.clone());
        let load = move |_| {
            let day = day.clone();
            spawn_local(async move {
                notes.try_set(session.notes_of(&day).await);
            });
        };
        view! {
            <details on:toggle=load>
                <summary>{title}</summary>
                <div class="messages">
                    {move || notes.get().into_iter().map(|note| draw(session, note)).collect_view()}
                </div>
            </details>
        }
    };
    let list = move || {
        let days = days.get()?;
        Some(view! {
            <p class="muted">{days.is_empty().then(words::no_earlier_days)}</p>
            {days.into_iter().map(day).collect_view()}
        })
    };
    view! {
        <Dialog title=words::earlier_days() on_close>
            {list}
        </Dialog>
    }
}
