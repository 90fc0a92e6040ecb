//! Choosing a chat room whose bots look on.

use leptos::{prelude::*, task::spawn_local};
use madang_rooms::chat::{Listing, Room};

use super::{Session, words};
use crate::{
    i18n,
    platform::clock,
    ui::{Button, Dialog},
};

#[component]
pub fn Invitation(
    session: &'static Session,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    let rooms = RwSignal::new(Vec::new());
    spawn_local(async move {
        let rows = session.live.shell.library.list::<Listing>("", |_| String::new()).await;
        let mut stored: Vec<_> =
            rows.unwrap_or_default().into_iter().map(|row| row.listed.room).collect();
        if stored.is_empty() {
            stored.push(Room::starter(clock::fresh_id(), i18n::language()));
        }
        _ = rooms.try_set(stored);
    });
    let option = move |label: String, room: Option<Room>| {
        let invite = move || {
            session.change(|table, _| table.invite(room.clone()));
            on_close.run(());
        };
        view! { <Button label on_press=invite /> }
    };
    let has_company = session.table.read_untracked().talk().company().is_some();
    let describe = |room: &Room| {
        room.bots.iter().fold(room.title.clone(), |label, bot| label + " " + &bot.avatar)
    };
    view! {
        <Dialog title=words::company() on_close>
            <p class="muted explanation">{words::company_meaning()}</p>
            <div class="stack">
                {move || {
                    rooms
                        .get()
                        .into_iter()
                        .map(|room| option(describe(&room), Some(room)))
                        .collect_view()
                }} {has_company.then(|| option(words::no_company().into(), None))}
            </div>
        </Dialog>
    }
}
