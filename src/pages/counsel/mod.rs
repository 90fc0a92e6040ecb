//! `#/counsel`.

mod crisis;
mod log;
mod session;
mod settings;
mod words;

use leptos::prelude::*;
use madang_llm::Usage;
use madang_rooms::{counsel::SayError, tone::Register};

use crisis::CrisisLines;
use log::EarlierDays;
pub use session::Session;
use settings::SettingsEditor;

use crate::{
    connection::{ModelButton, Offer, Readiness},
    pages::{
        asking::{Awaiting, TroubleNotice, Unanswered},
        words::title,
    },
    route::{self, Route},
    ui::{self, Button, Composer, Icon, Scroll, Transcript, alert},
};

#[component]
pub fn CounselPage(session: &'static Session, hash: RwSignal<String>) -> impl IntoView {
    session.turn_the_page();
    Effect::new(move || {
        for tone in route::parameters(&hash.read(), "tone") {
            match tone.as_str() {
                "banmal" => session.settings.write().tone.register = Some(Register::Casual),
                "polite" => session.settings.write().tone.register = Some(Register::Polite),
                "short" => session.settings.write().tone.is_brief = true,
                _ => {}
            }
        }
    });
    let scroll = Scroll::new();
    let turns_left = Memo::new(move |_| session.counsel.read().turns_left(&session.terms()));
    let is_offline = Memo::new(move |_| session.readiness() == Readiness::NoModel);
    let busy = Memo::new(move |_| session.counsel.read().is_busy() && !is_offline.get());
    let send = Callback::new(move |()| {
        scroll.follow();
        if let Err(SayError::Message(error)) = session.send() { Err(error) } else { Ok(()) }
    });
    let on_retry = move || session.retry();
    let ending = move || match session.counsel.read().trouble().cloned() {
        _ if busy.get() => view! {
            <Awaiting
                asker=session.asker
                connections=session.connections
                on_cancel=move || session.stop()
            />
        }
        .into_any(),
        _ if turns_left.get() == 0 => alert(words::no_turns()),
        _ if is_offline.get() => ().into_any(),
        Some(trouble) => view! { <TroubleNotice trouble is_pressing=true on_retry /> }.into_any(),
        None => session
            .counsel
            .read()
            .is_unanswered()
            .then(|| view! { <Unanswered on_retry /> })
            .into_any(),
    };
    view! {
        <div class="chat alone">
            <Header session turns_left />
            <CrisisLines session />
            <Transcript scroll busy>
                <Show when=move || session.counsel.read().notes().is_empty()>
                    <div class="welcome">
                        <p class="cup" aria-hidden="true">
                            "🍵"
                        </p>
                        <p class="muted">{words::invitation()}</p>
                    </div>
                </Show>
                <For
                    each=move || session.counsel.read().notes().to_vec()
                    key=|note| note.id
                    children=move |note| log::draw(session, note)
                />
                {ending}
                <Show when=move || is_offline.get()>
                    <Offer connections=session.connections />
                </Show>
            </Transcript>
            <Composer
                draft=session.draft
                placeholder=words::placeholder()
                busy
                on_send=send
                on_stop=move || session.stop()
            />
        </div>
    }
}

#[component]
fn Header(session: &'static Session, turns_left: Memo<usize>) -> impl IntoView {
    let (is_editing, is_browsing) = (RwSignal::new(false), RwSignal::new(false));
    let facts = move || {
        let tone = session.settings.read().tone.clone();
        let usage = Usage::known_sum(session.counsel.read().notes().iter().map(|note| note.usage));
        let facts = [
            Some(words::turns_left(turns_left.get())),
            tone.register.map(|_| ui::words::register(tone.register).into()),
            tone.is_brief.then(|| ui::words::brief().into()),
            usage.map(|usage| ui::words::tokens(usage.total())),
        ];
        facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    };
    view! {
        <header>
            <div class="heading">
                <h2>{title(Route::Counsel)}</h2>
                <small>{facts}</small>
            </div>
            <ModelButton connections=session.connections user=session::NAME.to_owned() />
            <Button
                label=words::earlier_days()
                icon=Icon::LIST
                class="quiet round"
                on_press=move || is_browsing.set(true)
            />
            <Button
                label=words::settings()
                icon=Icon::SETTINGS
                class="quiet round"
                on_press=move || is_editing.set(true)
            />
        </header>
        <Show when=move || is_editing.get()>
            <SettingsEditor session on_close=move || is_editing.set(false) />
        </Show>
        <Show when=move || is_browsing.get()>
            <EarlierDays session on_close=move || is_browsing.set(false) />
        </Show>
    }
}
