//! A room's heading, and its menu.

use leptos::{prelude::*, task::spawn_local};
use madang_rooms::chat::Room;

use super::{Lobby, Session, editor::RoomEditor, transfer, words};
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
    lobby: &'static Lobby,
    session: &'static Session,
    room: ReadSignal<Room>,
    on_back: Callback<()>,
) -> impl IntoView {
    let spent = move || session.meter.total().map(|total| ui::words::tokens(total) + " · ");
    let sheet = RwSignal::new(None);
    let on_close = move || sheet.set(None);
    let dialog = move || {
        Some(match sheet.get()? {
            Sheet::Menu => view! { <Menu lobby session sheet /> }.into_any(),
            Sheet::Editor => view! { <RoomEditor session on_close /> }.into_any(),
            Sheet::Summary => view! { <SummaryEditor session on_close /> }.into_any(),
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
            <ModelButton connections=session.connections user=session.model_user(None) />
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
fn Menu(
    lobby: &'static Lobby,
    session: &'static Session,
    sheet: RwSignal<Option<Sheet>>,
) -> impl IntoView {
    let page = move |label: &'static str, next| {
        view! { <Button label on_press=move || sheet.set(Some(next)) /> }
    };
    let task = move |label: &'static str, start: fn(&'static Lobby, &'static Session)| {
        let run = move || {
            start(lobby, session);
            sheet.set(None);
        };
        view! { <Button label on_press=run /> }
    };
    let duplicate = |lobby: &'static Lobby, session: &'static Session| {
        spawn_local(
            lobby.duplicate(session, words::copy_of(&session.chat.read_untracked().room().title)),
        );
    };
    view! {
        <Dialog title=words::room_menu() on_close=move || sheet.set(None)>
            <div class="stack">
                {page(words::rename(), Sheet::Editor)} {page(words::summary(), Sheet::Summary)}
                {task(words::duplicate(), duplicate)}
                {task(
                    words::export_json(),
                    |lobby, session| spawn_local(transfer::export_json(lobby, session)),
                )}
                {task(
                    words::export_markdown(),
                    |lobby, session| spawn_local(transfer::export_markdown(lobby, session)),
                )} {task(words::delete_room(), |lobby, session| spawn_local(lobby.delete(session)))}
            </div>
        </Dialog>
    }
}

#[component]
fn SummaryEditor(session: &'static Session, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let text = RwSignal::new(session.chat.read_untracked().summary().text.clone());
    let save = move || {
        session.change(|chat| chat.edit_summary(&text.read()));
        on_close.run(());
    };
    view! {
        <Dialog title=words::summary() on_close>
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
