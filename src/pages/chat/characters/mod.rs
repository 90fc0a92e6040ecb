//! The library of characters and personas.

mod editor;
mod fields;
mod picture;
mod words;

use leptos::{prelude::*, task::spawn_local};
use madang_catalog::RoomKind;
use madang_rooms::chat::{CardData, Character, Profile, Role};

pub use editor::CharacterEditor;
pub use picture::PictureButtons;
pub use words::field_label;

use super::{
    Page, Sheet,
    importing::{self, ImportNews},
};
use crate::{
    pages::library::{self, Deletions, ItemList, Label, Labelled, Source},
    platform::clock,
    ui::{Button, Dialog, FilesButton, Icon, Speaker, alert},
};

impl Labelled for Profile {
    fn label(&self) -> Label {
        let role = (self.role == Role::Persona).then(|| words::persona().to_owned());
        let parts = role.into_iter().chain([self.blurb.clone(), self.tags.join(", ")]);
        let name = self.name.clone();
        Label {
            title: name.clone(),
            detail: parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · "),
            face: Some(Speaker {
                number: 1,
                name,
                avatar: String::new(),
                picture: self.face.clone(),
            }),
        }
    }
}

#[component]
pub fn Characters(page: Page) -> impl IntoView {
    let shell = page.session.shell;
    let has_failed = RwSignal::new(false);
    let is_busy = RwSignal::new(false);
    let create = move |role: Role, name: &'static str| {
        let on_press = move || {
            is_busy.set(true);
            spawn_local(async move {
                let id = clock::fresh_id();
                match shell
                    .library
                    .add_character(Character::new(id, role, CardData::new(name, id)))
                    .await
                {
                    Ok(character) => page.show(Sheet::Character(character.item())),
                    Err(_) => _ = has_failed.try_set(true),
                }
                is_busy.try_set(false);
            });
        };
        let enabled = Signal::derive(move || !is_busy.get());
        view! { <Button label=name icon=Icon::PLUS enabled on_press /> }
    };
    let add = Callback::new(move |files| spawn_local(importing::collect_cards(page, files)));
    view! {
        <Dialog title=super::words::characters() class="characters" on_close=page.on_close()>
            <div class="actions even">
                <FilesButton label=words::add_cards() accept=importing::ANY_FILE on_pick=add />
                {create(Role::Bot, words::new_character())}
                {create(Role::Persona, words::new_persona())}
            </div>
            {move || has_failed.get().then(|| alert(library::failed()))}
            <ImportNews page />
            <Deletions shell room=RoomKind::Chat />
            <ItemList
                shell
                sources=vec![Source::of::<Profile>()]
                empty=words::none_yet()
                search_label=words::search()
                on_open=move |item| page.show(Sheet::Character(item))
            />
        </Dialog>
    }
}
