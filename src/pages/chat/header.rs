//! A room's heading, and its menu.

use leptos::{prelude::*, task::spawn_local};
use madang_rooms::{
    chat::{Chat, Room},
    item::Item,
};

use super::{Session, editor::RoomEditor, transfer, words};
use crate::{
    connection::ModelButton,
    ui::{self, Button, Dialog, Icon, TextBox},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sheet {
    Menu,
    Editor,
    Summary,
}

#[component]
pub fn Header(
    session: Session,
    item: Item,
    room: ReadSignal<Room>,
    on_back: Callback<()>,
) -> impl IntoView {
    let spent = move || session.watched().tokens().map(|total| ui::words::tokens(total) + " · ");
    let sheet = RwSignal::new(None);
    let on_close = move || sheet.set(None);
    let dialog = move || {
        Some(match sheet.get()? {
            Sheet::Menu => view! { <Menu session sheet /> }.into_any(),
            Sheet::Editor => view! { <RoomEditor session item on_close /> }.into_any(),
            Sheet::Summary => view! { <SummaryEditor session item on_close /> }.into_any(),
        })
    };
    view! {
        <header>
            <Button
                label=words::rooms()
                icon=Icon::LIST
                class="quiet round back"
                on_press=on_back
            />
            <div class="heading">
                <h2>{move || room.read().title.clone()}</h2>
                <small>{spent}{move || words::names(&room.read())}</small>
            </div>
            <ModelButton connections=session.shell.connections user=item.to_string() />
            <Button
                label=words::edit_room()
                icon=Icon::PEOPLE
                class="quiet round"
                on_press=move || sheet.set(Some(Sheet::Editor))
            />
            <Button
                label=words::room_menu()
                icon=Icon::MORE
                class="quiet round"
                on_press=move || sheet.set(Some(Sheet::Menu))
            />
        </header>
        {dialog}
    }
}

#[component]
fn Menu(session: Session, sheet: RwSignal<Option<Sheet>>) -> impl IntoView {
    let page = move |label: &'static str, next| {
        view! { <Button label on_press=move || sheet.set(Some(next)) /> }
    };
    let task = move |label: &'static str, start: fn(Session)| {
        let run = move || {
            sheet.set(None);
            start(session);
        };
        view! { <Button label on_press=run /> }
    };
    view! {
        <Dialog title=words::room_menu() on_close=move || sheet.set(None)>
            <div class="stack">
                {page(words::rename(), Sheet::Editor)} {page(words::summary(), Sheet::Summary)}
                {task(words::duplicate(), |session| spawn_local(transfer::duplicate(session)))}
                {task(words::export_json(), |session| spawn_local(transfer::export_json(session)))}
                {task(
                    words::export_markdown(),
                    |session| spawn_local(transfer::export_markdown(session)),
                )} {task(words::delete_room(), delete_room)}
            </div>
        </Dialog>
    }
}

fn delete_room(session: Session) {
    session.act(Chat::keep);
    let title = session.driver().room().chat.room().title.clone();
    spawn_local(session.driver().delete(title));
}

#[component]
fn SummaryEditor(
    session: Session,
    item: Item,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    let saved = session.driver().room().chat.summary().text.clone();
    let draft = session.draft(item, "summary", saved);
    let text = draft.value;
    let save = move || {
        session.change(|state, _| state.edit_summary(&text.read_untracked()));
        draft.discard();
        on_close.run(());
    };
    view! {
        <Dialog title=words::summary() on_close>
            {draft.reminder(on_close)}
            <TextBox
                label=words::summary_meaning()
                text=text.get_untracked()
                rows=8
                on_input=Callback::new(move |new| text.set(new))
            />
            <footer>
                <Button label=ui::words::save() class="primary" on_press=save />
            </footer>
        </Dialog>
    }
}
