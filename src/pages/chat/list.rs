//! The list of rooms.

use leptos::{prelude::*, task::spawn_local};
use madang_rooms::{
    Id,
    chat::{Listing, State},
    protocol::RoomState,
};

use super::{Page, Sheet, importing, words};
use crate::{
    pages::{
        library::{ItemList, Label, Labelled, Line, Source},
        settings::backup,
    },
    ui::{Button, FileButton, Icon, Speaker, without_marks},
};

impl Labelled for Listing {
    fn label(&self) -> Label {
        let room = &self.room;
        Label {
            title: room.title.clone(),
            detail: words::subtitle(room),
            face: room.bots.first().map(Speaker::of),
        }
    }

    fn excerpt(text: String) -> String {
        without_marks(&text)
    }
}

fn unused_starter(state: &State) -> Option<Line> {
    if state.chat.is_used() {
        return None;
    }
    let room = state.chat.room();
    Some(Line {
        item: state.item()?,
        label: Listing::from(room.clone()).label(),
        when: room.id(),
        excerpt: String::new(),
    })
}

#[component]
pub fn RoomList(page: Page) -> impl IntoView {
    let session = page.session;
    let import = Callback::new(move |file| spawn_local(importing::import(page, file)));
    let enter = move |item, found: Option<(Id, String)>| {
        spawn_local(async move {
            session.driver().open(item).await;
            if let Some(&(entry, _)) = found.as_ref()
                && session.driver().room().item() == Some(item)
            {
                session.change(|state, _| state.show_around(entry));
            }
            page.found.try_set(found);
            page.enter();
        });
    };
    view! {
        <nav class="rooms" aria-label=words::rooms()>
            <ItemList
                shell=session.shell
                sources=vec![Source::of::<Listing>()]
                empty=words::no_rooms()
                search_label=words::search()
                current=session.item()
                unstored=session.part(unused_starter)
                on_open=move |item| enter(item, None)
                on_find=move |item, entry, query: String| {
                    enter(item, Some((entry, query.trim().to_lowercase())));
                }
            >
                <Button
                    label=words::new_room()
                    icon=Icon::PLUS
                    class="primary captioned"
                    on_press=move || page.show(Sheet::NewRoom)
                />
            </ItemList>
            <footer>
                <Button label=words::characters() on_press=move || page.show(Sheet::Characters) />
                <FileButton label=words::import() accept=importing::ANY_FILE on_pick=import />
                <Button
                    label=words::export_everything()
                    on_press=move || spawn_local(backup::download(session.shell, None))
                />
            </footer>
        </nav>
    }
}
