//! One bot, in the editor of its room.

use leptos::{prelude::*, task::spawn_local};
use madang_rooms::chat::{Bot, BotId, CardField, Character, Directions, Room, Talkativeness};

use super::{
    Session,
    aloud::VoicePicker,
    characters::{PictureButtons, field_label},
    words,
};
use crate::{
    connection::ModelPicker,
    pages::library,
    platform::{clock, pictures::Image},
    ui::{Button, Choice, Icon, TextBox, ToneFields},
};

#[component]
pub fn BotFields(session: Session, room: RwSignal<Room>, bot: Bot) -> impl IntoView {
    let id: BotId = bot.id;
    let edit = move |edit: &dyn Fn(&mut Bot)| edit_bot(room, id, edit);
    let text = move |field: fn(&mut Bot) -> &mut String| {
        move |event: web_sys::Event| edit(&|bot| *field(bot) = event_target_value(&event))
    };
    let place = Memo::new(move |_| room.read().bots.iter().take_while(|bot| bot.id != id).count());
    let move_up = move || {
        let place = place.get();
        room.write().bots.swap(place - 1, place);
    };
    let talkativeness = Signal::derive(move || {
        room.read().bot(id).map(|bot| bot.talkativeness).unwrap_or_default()
    });
    let is_unfolded = RwSignal::new(false);
    let kinds = [Talkativeness::Quiet, Talkativeness::Normal, Talkativeness::Chatty];
    view! {
        <fieldset class="bot-fields" aria-label=move || words::bot_number(place.get() + 1)>
            <input
                class="face"
                aria-label=words::avatar()
                maxlength="16"
                value=bot.avatar
                on:input=text(|bot| &mut bot.avatar)
            />
            <input
                aria-label=words::name()
                placeholder=words::name()
                value=bot.name
                on:input=text(|bot| &mut bot.name)
            />
            <Button
                label=words::move_up()
                icon=Icon::SEND
                class="quiet round"
                enabled=Signal::derive(move || place.get() != 0)
                on_press=move_up
            />
            <Button
                label=words::remove()
                icon=Icon::TRASH
                class="quiet round"
                enabled=Signal::derive(move || room.read().bots.len() != 1)
                on_press=move || room.write().bots.retain(|bot| bot.id != id)
            />
            <textarea
                rows="2"
                aria-label=words::personality()
                placeholder=words::personality()
                prop:value=bot.personality
                on:input=text(|bot| &mut bot.personality)
            ></textarea>
            <details>
                <summary>{words::manner()}</summary>
                <div class="stack">
                    <ToneFields
                        tone=bot.tone
                        on_change=Callback::new(move |tone| edit(&|bot| bot.tone.clone_from(&tone)))
                    />
                    <Choice
                        legend=words::talkativeness_legend()
                        options=kinds.map(|kind| (kind, words::talkativeness(kind).into())).to_vec()
                        value=talkativeness
                        on_choose=move |kind| edit(&|bot| bot.talkativeness = kind)
                    />
                    <Show when=move || room.read().has_separate_requests>
                        <ModelPicker
                            connections=session.shell.connections
                            user=session.driver().room().model_user(Some(id))
                        />
                    </Show>
                </div>
            </details>
            <details on:toggle=move |_| is_unfolded.set(true)>
                <summary>{words::card_fields()}</summary>
                <Show when=move || is_unfolded.get()>
                    <div class="stack">
                        <CardFields session room id />
                    </div>
                </Show>
            </details>
        </fieldset>
    }
}

/// A picture may arrive after the dialog has closed, and then there is no room to edit.
fn edit_bot(room: RwSignal<Room>, id: BotId, edit: &dyn Fn(&mut Bot)) {
    room.try_update(|room| room.bots.iter_mut().filter(|bot| bot.id == id).for_each(edit));
}

/// What a card would give a bot.
#[component]
fn CardFields(session: Session, room: RwSignal<Room>, id: BotId) -> impl IntoView {
    let bot = move || room.read().bot(id).cloned();
    let edit = move |edit: &dyn Fn(&mut Bot)| edit_bot(room, id, edit);
    let text = move |name: CardField, field: fn(&mut Directions) -> &mut String| {
        let text =
            untrack(bot).map(|mut bot| field(&mut bot.directions).clone()).unwrap_or_default();
        let on_input = Callback::new(move |new: String| {
            edit(&|bot| field(&mut bot.directions).clone_from(&new));
        });
        view! { <TextBox label=field_label(name) text rows=3 on_input /> }
    };
    let set_picture = Callback::new(move |image: Option<Image>| {
        let face = image.and_then(|image| image.face().ok());
        edit(&|bot| bot.picture.clone_from(&face));
    });
    let outcome = RwSignal::new("");
    let keep = move || {
        let Some(bot) = untrack(bot) else { return };
        let lorebook = session.driver().room().chat.lorebook(Some(id)).cloned();
        let character = Character::of_bot(&bot, lorebook, clock::fresh_id());
        outcome.set(words::kept_in_library());
        spawn_local(async move {
            if session.shell.library.add_character(character).await.is_err() {
                outcome.try_set(library::failed());
            }
        });
    };
    let can_keep = Signal::derive(move || {
        outcome.get().is_empty() && bot().is_some_and(|bot| !bot.name.trim().is_empty())
    });
    view! {
        <PictureButtons picture=Signal::derive(move || bot()?.picture) on_change=set_picture />
        <VoicePicker
            chosen=untrack(bot).map(|bot| bot.voice).unwrap_or_default()
            on_choose=Callback::new(move |voice: String| edit(&|bot| bot.voice.clone_from(&voice)))
        />
        {text(CardField::Examples, |it| &mut it.examples)}
        {text(CardField::Scenario, |it| &mut it.scenario)}
        {text(CardField::SystemPrompt, |it| &mut it.system_prompt)}
        {text(CardField::PostHistory, |it| &mut it.post_history)}
        {text(CardField::DepthPrompt, |it| &mut it.depth_prompt)}
        <Button label=words::keep_in_library() enabled=can_keep on_press=keep />
        <small role="status">{outcome}</small>
    }
}
