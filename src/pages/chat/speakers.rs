//! The bar above the composer, where the user says who speaks.

use leptos::prelude::*;
use madang_rooms::chat::{Bot, BotId, Chat, Chatter, Room};

use super::{Session, words};
use crate::ui::{Button, Speaker};

#[component]
pub fn Speakers(session: Session, room: ReadSignal<Room>) -> impl IntoView {
    let bots = Memo::new(move |_| room.read().bots.clone());
    let chatter = Memo::new(move |_| session.read().chat.chatter());
    let chosen = RwSignal::new(None);
    let face = move |bot: Bot| {
        let id = bot.id;
        view! {
            <button
                class:muted-bot=bot.is_muted
                title=bot.name.clone()
                aria-label=bot.name.clone()
                aria-pressed=move || (chosen.get() == Some(id)).to_string()
                on:click=move |_| {
                    chosen.update(|chosen| *chosen = (*chosen != Some(id)).then_some(id));
                }
            >
                {Speaker::of(&bot).face()}
            </button>
        }
    };
    let actions = move || match (
        bots.get().into_iter().find(|bot| Some(bot.id) == chosen.get()),
        chatter.get(),
    ) {
        (Some(bot), _) => bot_actions(session, &bot, chosen).into_any(),
        _ if bots.read().iter().all(|bot| bot.is_muted) => {
            view! { <small role="status">{words::all_muted()}</small> }.into_any()
        }
        (None, Chatter::RoundsLeft(rounds)) => {
            view! { <small role="status">{words::rounds_left(rounds)}</small> }.into_any()
        }
        (None, chatter) => view! {
            <small role="status">{(chatter == Chatter::Repeated).then(words::repeated)}</small>
            <Button
                label=words::let_them_talk()
                on_press=move || session.act(Chat::let_them_talk)
            />
        }
        .into_any(),
    };
    view! {
        <div class="speakers">
            <div class="roster">{move || bots.get().into_iter().map(face).collect_view()}</div>
            {actions}
        </div>
    }
}

fn bot_actions(
    session: Session,
    bot: &Bot,
    chosen: RwSignal<Option<BotId>>,
) -> impl IntoView + use<> {
    let id = bot.id;
    let is_muted = bot.is_muted;
    let speak = move || {
        chosen.set(None);
        session.act(|chat| chat.call_on(id));
    };
    let mute = move || {
        chosen.set(None);
        let mut room = session.driver().room().chat.room().clone();
        room.bots.iter_mut().filter(|bot| bot.id == id).for_each(|bot| bot.is_muted = !is_muted);
        _ = session.act(|chat| chat.edit_room(room));
    };
    view! {
        <Button label=words::speak() enabled=!is_muted on_press=speak />
        <Button label=if is_muted { words::unmute() } else { words::mute() } on_press=mute />
    }
}
