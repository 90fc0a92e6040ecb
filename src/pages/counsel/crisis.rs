//! Telephone lines that are staffed by people.

use leptos::prelude::*;
use madang_rooms::counsel::suggests_self_harm;

use super::{Session, words};
use crate::{i18n, ui::Button};

/// It opens by itself for what is being typed, so it needs neither a model nor a turn. It also
/// opens when the model sees a risk.
#[component]
pub fn CrisisLines(session: &'static Session) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let is_typed = Memo::new(move |_| suggests_self_harm(&session.draft.read()));
    let alarm = session.live.part(|state| state.counsel.alarm());
    Effect::new(move || {
        if alarm.get().is_some() | is_typed.get() {
            is_open.set(true);
        }
    });
    let mut countries = [
        vec![(words::korea(), "109")],
        vec![(words::united_states(), "988")],
        vec![(words::japan(), "0120-279-338"), (words::japan_sos(), "0120-061-338")],
    ];
    // They are in the order of the languages, and the reader's own comes first.
    countries.rotate_left(i18n::language() as usize);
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
                    {countries.concat().into_iter().map(line).collect_view()}
                    <a href="https://findahelpline.com/" target="_blank" rel="noopener noreferrer">
                        <span>{words::other_countries()}</span>
                        <b>"findahelpline.com"</b>
                    </a>
                    <small>{words::emergency()}</small>
                </div>
            </Show>
        </div>
    }
}
