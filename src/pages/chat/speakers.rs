//! The bar above the composer, where the user says who speaks and who hears.

use std::collections::BTreeSet;

use leptos::prelude::*;
use madang_rooms::chat::{Bot, BotId, Chat, Chatter, Room};

use super::{Page, Session, words};
use crate::ui::{Button, Icon, Speaker};

#[component]
pub fn Speakers(
    page: Page,
    room: ReadSignal<Room>,
    /// The bots that the user is whispering to.
    hearers: RwSignal<BTreeSet<BotId>>,
    is_offline: Memo<bool>,
) -> impl IntoView {
    let session = page.session;
    let chatter = session.part(|state| state.chat.chatter());
    let chosen = RwSignal::new(None);
    let face = move |bot: &Bot| {
        let id = bot.id;
        let name = if bot.is_away { words::away(&bot.name) } else { bot.name.clone() };
        view! {
            <button
                class:muted-bot=bot.is_muted
                class:away=bot.is_away
                title=name.clone()
                aria-label=name
                aria-pressed=move || (chosen.get() == Some(id)).to_string()
                on:click=move |_| {
                    chosen.update(|chosen| *chosen = (*chosen != Some(id)).then_some(id));
                }
            >
                {Speaker::of(bot).face()}
            </button>
        }
    };
    let menu = move || {
        let room = room.read();
        let bot = room.bots.iter().find(|bot| Some(bot.id) == chosen.get())?;
        Some(bot_menu(session, bot, chosen, hearers))
    };
    let status = |text: String| view! { <small role="status">{text}</small> };
    let actions = move || match chatter.get() {
        _ if !hearers.read().is_empty() => view! {
            {status(whisper_status(&room.read(), &hearers.read()))}
            <Button
                label=words::end_whisper()
                icon=Icon::CLOSE
                class="quiet round"
                on_press=move || hearers.write().clear()
            />
        }
        .into_any(),
        _ if room.read().unmuted().all(|bot| bot.is_away) => {
            status(words::all_muted().into()).into_any()
        }
        Chatter::RoundsLeft(rounds) => status(words::rounds_left(rounds)).into_any(),
        chatter => view! {
            <small role="status">{(chatter == Chatter::Repeated).then(words::repeated)}</small>
            <Prompts session room is_offline />
        }
        .into_any(),
    };
    view! {
        <div class="speakers">
            {menu}
            <div class="roster">{move || room.read().bots.iter().map(face).collect_view()}</div>
            {actions}
        </div>
    }
}

fn whisper_status(room: &Room, hearers: &BTreeSet<BotId>) -> String {
    let names = words::names_of(room, hearers);
    if room.unmuted().any(|bot| hearers.contains(&bot.id)) {
        words::whispering(names)
    } else {
        words::whispering_unanswered(names)
    }
}

/// The ways to have the bots speak without writing to them.
#[component]
fn Prompts(session: Session, room: ReadSignal<Room>, is_offline: Memo<bool>) -> impl IntoView {
    let enabled = Signal::derive(move || !is_offline.get());
    let has_begun = session.part(|state| state.chat.entries().len() > 1);
    let has_chair = move || {
        room.with(|room| room.unmuted().any(|bot| room.chair == Some(bot.id) && !bot.is_away))
    };
    view! {
        <Show when=move || has_chair() && has_begun.get()>
            <Button label=words::conclude() enabled on_press=move || session.act(Chat::conclude) />
        </Show>
        <Button
            label=words::let_them_talk()
            enabled
            on_press=move || session.act(Chat::let_them_talk)
        />
    }
}

fn bot_menu(
    session: Session,
    bot: &Bot,
    chosen: RwSignal<Option<BotId>>,
    hearers: RwSignal<BTreeSet<BotId>>,
) -> impl IntoView + use<> {
    let id = bot.id;
    let speak = move || {
        chosen.set(None);
        session.act(|chat| match hearers.get_untracked() {
            hearers if hearers.contains(&id) => chat.call_on_among(id, hearers),
            _ => chat.call_on(id),
        });
    };
    let whisper = move || {
        chosen.set(None);
        hearers.update(|hearers| _ = hearers.remove(&id) || hearers.insert(id));
    };
    let switch = move |label: &'static str, field: fn(&mut Bot) -> &mut bool| {
        let flip = move || {
            chosen.set(None);
            session.adjust_room(|room| {
                room.bots.iter_mut().filter(|bot| bot.id == id).for_each(|bot| *field(bot) ^= true);
            });
        };
        view! { <Button label on_press=flip /> }
    };
    let is_hearer = hearers.read().contains(&id);
    view! {
        <div class="bot-menu" role="group" aria-label=bot.name.clone()>
            <b>{bot.name.clone()}</b>
            <Button label=words::speak() enabled=!bot.is_muted && !bot.is_away on_press=speak />
            <Button
                label=if is_hearer { words::end_whisper() } else { words::whisper() }
                on_press=whisper
            />
            {switch(
                if bot.is_muted { words::unmute() } else { words::mute() },
                |bot| &mut bot.is_muted,
            )}
            {switch(
                if bot.is_away { words::bring_back() } else { words::send_away() },
                |bot| &mut bot.is_away,
            )}
        </div>
    }
}
