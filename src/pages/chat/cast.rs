//! The editor for a room's bots.

use leptos::prelude::*;
use madang_rooms::chat::{Bot, BotId, Room};

use super::{Session, words};
use crate::ui::{self, Alert, Button, Dialog, Icon};

#[component]
pub fn CastEditor(
    session: &'static Session,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    let cast = RwSignal::new(session.chat.read_untracked().room().bots().to_vec());
    let error = RwSignal::new(None);
    let save = move || match session.change(|chat| chat.set_cast(cast.get())) {
        Ok(()) => on_close.run(()),
        Err(refusal) => error.set(Some(words::cast_error(&refusal))),
    };
    let add = move || cast.update(|cast| cast.push(session.chat.read().room().recruit(cast)));
    let has_room = Signal::derive(move || cast.read().len() < Room::MAX_BOTS);
    view! {
        <Dialog title=words::edit_bots() on_close>
            <For each=move || cast.get() key=|bot| bot.id let:bot>
                <BotFields cast bot />
            </For>
            <footer>
                {move || error.get().map(|error| view! { <Alert><p>{error}</p></Alert> })}
                <Button label=words::add_bot() icon=Icon::PLUS enabled=has_room on_press=add />
                <Button label=ui::words::save() class="primary" on_press=save />
            </footer>
        </Dialog>
    }
}

#[component]
fn BotFields(cast: RwSignal<Vec<Bot>>, bot: Bot) -> impl IntoView {
    let id: BotId = bot.id;
    let edit = move |field: fn(&mut Bot) -> &mut String| {
        move |event: web_sys::Event| {
            if let Some(bot) = cast.write().iter_mut().find(|bot| bot.id == id) {
                *field(bot) = event_target_value(&event);
            }
        }
    };
    let place = move || cast.read().iter().take_while(|bot| bot.id != id).count() + 1;
    view! {
        <fieldset class="bot-fields" aria-label=move || words::bot_number(place())>
            <input class="face" aria-label=words::avatar() maxlength="16" value=bot.avatar on:input=edit(|bot| &mut bot.avatar) />
            <input aria-label=words::name() placeholder=words::name() value=bot.name on:input=edit(|bot| &mut bot.name) />
            <Button
                label=words::remove()
                icon=Icon::TRASH
                class="quiet round"
                enabled=Signal::derive(move || cast.read().len() > 1)
                on_press=move || cast.write().retain(|bot| bot.id != id)
            />
            <textarea
                rows="2"
                aria-label=words::personality()
                placeholder=words::personality()
                prop:value=bot.personality
                on:input=edit(|bot| &mut bot.personality)
            ></textarea>
        </fieldset>
    }
}
