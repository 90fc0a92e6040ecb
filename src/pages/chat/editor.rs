//! The editor for a room.

use leptos::{prelude::*, task::spawn_local};
use madang_rooms::{
    chat::{Length, Room, Style},
    item::Item,
};

use super::{
    Page, Sheet,
    bot_fields::BotFields,
    characters::PictureButtons,
    importing::{self, Destination},
    words,
};
use crate::{
    platform::pictures::Image,
    ui::{self, Button, Choice, Dialog, FileButton, Icon, TextBox, alert},
};

#[component]
pub fn RoomEditor(page: Page, item: Item) -> impl IntoView {
    let session = page.session;
    let base = StoredValue::new(session.room());
    // The draft is kept with the room that it began as, which may change before it is saved.
    let draft = session.draft(item, "room", (base.get_value(), base.get_value()));
    let (began_as, edited) = draft.value.get_untracked();
    let room = RwSignal::new(edited.rebased(&began_as, &base.read_value()));
    Effect::watch(
        move || room.get(),
        move |room, _, _| draft.value.set((base.get_value(), room.clone())),
        false,
    );
    let error = RwSignal::new(None);
    // Returns whether the room could be saved.
    let save = move || {
        let edited = room.get_untracked().rebased(&base.read_value(), &session.room());
        let refusal = session.act(|chat| chat.edit_room(edited)).err();
        error.set(refusal.as_ref().map(words::cast_error));
        if refusal.is_none() {
            draft.discard();
            page.close();
        }
        refusal.is_none()
    };
    let add_bot = move || {
        let bot = session.room().recruit(&room.read_untracked().bots);
        room.write().bots.push(bot);
    };
    let add_card = Callback::new(move |file| {
        if save() {
            spawn_local(importing::import_card(page, file, Destination::OpenRoom));
        }
    });
    let to_library = Callback::new(move |()| {
        if save() {
            page.show(Sheet::Characters);
        }
    });
    let has_room = Signal::derive(move || room.read().bots.len() < Room::MAX_BOTS);
    view! {
        <Dialog title=words::edit_room() on_close=page.on_close()>
            {draft.reminder(page.on_close())}
            {text_box(room, words::title(), None, |room| &mut room.title)}
            {text_box(room, words::scene(), Some(2), |room| &mut room.scene)}
            <For each=move || room.get().bots key=|bot| bot.id let:bot>
                <BotFields session room bot />
            </For>
            <div class="actions even">
                <Show when=move || has_room.get()>
                    <Button label=words::from_library() on_press=to_library />
                    <FileButton
                        label=words::add_card()
                        accept=importing::ANY_FILE
                        on_pick=add_card
                    />
                </Show>
                <Button label=words::add_bot() icon=Icon::PLUS enabled=has_room on_press=add_bot />
            </div>
            <WritingFields room />
            <Options room to_library />
            <footer>
                {move || error.get().map(alert)}
                <Button label=ui::words::save() class="primary" on_press=move || _ = save() />
            </footer>
        </Dialog>
    }
}

fn text_box(
    room: RwSignal<Room>,
    label: &'static str,
    rows: Option<u8>,
    field: fn(&mut Room) -> &mut String,
) -> AnyView {
    let text = field(&mut room.get_untracked()).clone();
    let on_input = Callback::new(move |text| *field(&mut room.write()) = text);
    view! { <TextBox label text nostrip:rows=rows on_input /> }.into_any()
}

#[component]
fn WritingFields(room: RwSignal<Room>) -> impl IntoView {
    let styles = [(Style::Messenger, words::messenger()), (Style::Prose, words::prose())];
    let lengths = [
        (Length::Short, words::short()),
        (Length::Medium, words::medium()),
        (Length::Long, words::long()),
    ];
    view! {
        <details>
            <summary>{words::writing()}</summary>
            <div class="stack">
                <Choice
                    legend=words::style()
                    options=styles.map(|(style, label)| (style, label.into())).to_vec()
                    value=Signal::derive(move || room.read().writing.style)
                    on_choose=move |style| room.write().writing.style = style
                />
                <Choice
                    legend=words::reply_length()
                    options=lengths.map(|(length, label)| (length, label.into())).to_vec()
                    value=Signal::derive(move || room.read().writing.length)
                    on_choose=move |length| room.write().writing.length = length
                />
                {text_box(room, words::authors_note(), Some(3), |room| &mut room.writing.note)}
            </div>
        </details>
    }
}

#[component]
fn Options(room: RwSignal<Room>, to_library: Callback<()>) -> impl IntoView {
    let set_picture = Callback::new(move |image: Option<Image>| {
        room.try_update(|room| room.persona.picture = image.and_then(|image| image.face().ok()));
    });
    view! {
        <details>
            <summary>{words::options()}</summary>
            <div class="stack">
                {text_box(room, words::your_name(), None, |room| &mut room.user_name)}
                {text_box(room, words::about_you(), Some(2), |room| &mut room.persona.description)}
                <PictureButtons
                    picture=Signal::derive(move || room.read().persona.picture.clone())
                    on_change=set_picture
                /> <Button label=words::pick_persona() on_press=to_library />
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
                    options=[3, 5, 10, 20].map(|rounds: u8| (rounds, rounds.to_string())).to_vec()
                    value=Signal::derive(move || room.read().chatter_rounds)
                    on_choose=move |rounds| room.write().chatter_rounds = rounds
                />
            </div>
        </details>
    }
}
