//! Telephone lines that are staffed by people.

use leptos::prelude::*;
use madang_rooms::counsel::suggests_self_harm;

use super::{Session, words};
use crate::{i18n, ui::Button};

/// It opens by itself for what is being typed, so it needs neither a model nor a turn.
#[component]
pub fn CrisisLines(session: &'static Session) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let is_typed = Memo::new(move |_| suggests_self_harm(&session.draft.read()));
    let last_said = Memo::new(move |_| {
        session
            .notes
            .read()
            .iter()
            .rfind(|note| note.origin.is_none())
            .filter(|note| suggests_self_harm(&note.text))
            .map(|note| note.id)
    });
    Effect::new(move || {
        if last_said.get().is_some() | is_typed.get() {
            is_open.set(true);
        }
    });
    let mut lines = [
        (words::korea(), "109"),
        (words::united_states(), "988"),
        (words::japan(), "0120-279-338"),
    ];
    // They are in the order of the languages, and the reader's own comes first.
    lines.rotate_left(i18n::language() as usize);
    let line = |(name, number): (&'static str, &'static str)| {
        view! {
            <a href=format!("tel:{}", number.replace('-', ""))>
                <span>{name}</span>
                <b>{number}</b>
            </a>
        }
    };
    view! {
        <div class="caution">
            <small>{words::no_therapist()}</small>
            <Button
                label=words::crisis_lines()
                attr:aria-expanded=move || is_open.get().to_string()
                on_press=move || is_open.update(|open| *open = !*open)
            />
        </div>
        <div aria-live="assertive">
            <Show when=move || is_open.get()>
                <div class="crisis">
                    <p>{words::reach_out()}</p>
                    {lines.map(line)}
                    <small>{words::emergency()}</small>
                </div>
            </Show>
        </div>
    }
}
