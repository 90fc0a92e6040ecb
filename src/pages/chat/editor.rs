//! The editor for a room and its bots.

use leptos::{prelude::*, task::spawn_local};
use madang_rooms::{
    chat::{Bot, BotId, Room, Talkativeness},
    item::Item,
};
use web_sys::File;

use super::{Session, transfer, words};
use crate::{
    connection::ModelPicker,
    ui::{self, Button, Choice, Dialog, FileButton, Icon, TextBox, ToneFields, alert},
};

#[component]
pub fn RoomEditor(
    session: Session,
    item: Item,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    let saved = session.driver().room().chat.room().clone();
    let draft = session.draft(item, "room", saved);
    let room = draft.value;
    let original = room.get_untracked();
    let error = RwSignal::new(None);
    let save = move || match session.act(|chat| chat.edit_room(room.get())) {
        Ok(()) => {
            draft.discard();
            on_close.run(());
        }
        Err(refusal) => error.set(Some(words::cast_error(&refusal))),
    };
    let recruit = move || session.driver().room().chat.room().recruit(&room.read_untracked().bots);
    let add = move |bot| _ = room.try_update(|room| room.bots.push(bot));
    let add_card = Callback::new(move |file: File| {
        let id = recruit().id;
        let user_name = room.get_untracked().user_name;
        spawn_local(async move {
            let added = transfer::read_card(&file, &user_name).await.map(|card| add(card.bot(id)));
            error.try_set(added.err().as_ref().map(words::import_error));
        });
    });
    let has_room = Signal::derive(move || room.read().bots.len() < Room::MAX_BOTS);
    let text = move |field: fn(&mut Room) -> &mut String| {
        Callback::new(move |text| *field(&mut room.write()) = text)
    };
    view! {
        <Dialog title=words::edit_room() on_close>
            {draft.reminder(on_close)}
            <TextBox
                label=words::title()
                text=original.title
                on_input=text(|room| &mut room.title)
            />
            <TextBox
                label=words::scene()
                text=original.scene
                rows=2
                on_input=text(|room| &mut room.scene)
            />
            <For each=move || room.get().bots key=|bot| bot.id let:bot>
                <BotFields session room bot />
            </For>
            <div class="actions">
                <Show when=move || has_room.get()>
                    <FileButton label=words::add_card() accept=".json,.png" on_pick=add_card />
                </Show>
                <Button
                    label=words::add_bot()
                    icon=Icon::PLUS
                    enabled=has_room
                    on_press=move || add(recruit())
                />
            </div>
            <details>
                <summary>{words::options()}</summary>
                <div class="stack">
                    <TextBox
                        label=words::your_name()
                        text=original.user_name
                        on_input=text(|room| &mut room.user_name)
                    />
                    <Choice
                        legend=words::requests()
                        options=vec![
                            (false, words::one_request().into()),
                            (true, words::separate_requests().into()),
                        ]
                        value=Signal::derive(move || room.read().has_separate_requests)
                        on_choose=move |choice| room.write().has_separate_requests = choice
                    />
                    <Choice
                        legend=words::chatter_rounds()
                        options=[3, 5, 10, 20]
                            .map(|rounds: u8| (rounds, rounds.to_string()))
                            .to_vec()
                        value=Signal::derive(move || room.read().chatter_rounds)
                        on_choose=move |rounds| room.write().chatter_rounds = rounds
                    />
                </div>
            </details>
            <footer>
                {move || error.get().map(alert)}
                <Button label=ui::words::save() class="primary" on_press=save />
            </footer>
        </Dialog>
    }
}

#[component]
fn BotFields(session: Session, room: RwSignal<Room>, bot: Bot) -> impl IntoView {
    let id: BotId = bot.id;
    let edit = move |edit: &dyn Fn(&mut Bot)| {
        room.write().bots.iter_mut().filter(|bot| bot.id == id).for_each(edit);
    };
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
        </fieldset>
    }
}
