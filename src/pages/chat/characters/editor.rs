//! One character of the library: its editor, and the ways to use it.

use leptos::{prelude::*, task::spawn_local};
use madang_driver::DraftKey;
use madang_rooms::{
    chat::{Character, Picture, Profile, Role},
    item::Item,
};

use super::{
    PictureButtons,
    fields::{CardForm, Texts},
    words,
};
use crate::{
    i18n,
    pages::{
        chat::{
            Page, Sheet,
            importing::{self, Destination},
            lore::{LoreEdit, LoreEditor, Owner},
            words::cast_error,
        },
        draft::Draft,
        library,
    },
    platform::{
        clock, files,
        pictures::{self, Image, PictureError},
    },
    ui::{self, Button, Choice, Dialog, alert},
};

#[component]
pub fn CharacterEditor(page: Page, item: Item) -> impl IntoView {
    let loaded = RwSignal::new(None);
    spawn_local(async move {
        loaded.try_set(Some(page.session.shell.library.character(item).await.unwrap_or_default()));
    });
    let content = move || {
        Some(match loaded.get()? {
            Some(character) => view! { <Editor page character /> }.into_any(),
            None => alert(words::gone()),
        })
    };
    view! {
        <Dialog
            title=words::character()
            class="roomy"
            on_close=move || page.show(Sheet::Characters)
        >
            {content}
        </Dialog>
    }
}

/// The character in the editor.
#[derive(Clone, Copy)]
struct Stored {
    page: Page,
    character: RwSignal<Character>,
    /// Its row as it is stored, or about to be.
    profile: StoredValue<Profile>,
    error: RwSignal<Option<String>>,
}

impl Stored {
    /// The change shows at once, so that the next one can build on it. If it cannot be stored it
    /// stays on show, and Save tries again.
    fn change(
        self,
        change: impl FnOnce(&mut Character),
    ) -> impl Future<Output = Option<Character>> + 'static {
        self.character.update(change);
        let edited = self.character.get_untracked();
        let before = self.profile.get_value();
        self.profile.set_value(edited.profile());
        async move {
            if edited.profile() == before {
                return Some(edited);
            }
            let library = self.page.session.shell.library;
            let Ok(saved) = library.save_character(edited, Some(before.clone())).await else {
                self.profile.try_set_value(before);
                self.error.try_set(Some(library::failed().into()));
                return None;
            };
            if saved.item() == before.item() {
                return Some(saved);
            }
            self.profile.try_set_value(saved.profile());
            self.character.try_set(saved);
            self.error.try_set(Some(words::saved_as_copy().into()));
            None
        }
    }

    fn change_now(self, change: impl FnOnce(&mut Character)) {
        let saving = self.change(change);
        spawn_local(async move { _ = saving.await });
    }
}

#[derive(Clone, Copy)]
enum Use {
    Keep,
    Seat(Destination),
    Become,
    Export,
}

#[component]
fn Editor(page: Page, character: Character) -> impl IntoView {
    let role = character.role;
    let item = character.item();
    let notes = character.card.creator_notes(i18n::language());
    let draft =
        Draft::new(page.session.shell, DraftKey::of(item, "card"), Texts::of(&character.card));
    let is_seated = page.session.driver().room().chat.has_seated(&character);
    let stored = Stored {
        page,
        profile: StoredValue::new(character.profile()),
        character: RwSignal::new(character),
        error: RwSignal::new(None),
    };
    let is_saving = RwSignal::new(false);
    // Whatever is done with the character, what has been typed is saved first.
    let button = move |label: &'static str, class: &'static str, then: Use| {
        let on_press = move || {
            let mut edited = stored.character.get_untracked();
            draft.value.get_untracked().apply(&mut edited.card);
            if let Err(refusal) = edited.check() {
                return stored.error.set(Some(cast_error(&refusal)));
            }
            is_saving.set(true);
            let saving = stored.change(|character| *character = edited);
            spawn_local(async move {
                if let Some(saved) = saving.await {
                    draft.discard();
                    stored.error.try_set(apply(page, &saved, then).await.err());
                }
                is_saving.try_set(false);
            });
        };
        view! { <Button label class enabled=Signal::derive(move || !is_saving.get()) on_press /> }
    };
    let uses = match role {
        Role::Persona => button(words::become_persona(), "", Use::Become).into_any(),
        Role::Bot => view! {
            {button(words::start_chat(), "", Use::Seat(Destination::NewRoom))}
            {button(
                if is_seated { words::update_here() } else { words::seat_here() },
                "",
                Use::Seat(Destination::OpenRoom),
            )}
            {button(words::export_png(), "", Use::Export)}
        }
        .into_any(),
    };
    let set_picture = Callback::new(move |image: Option<Image>| {
        stored.change_now(|character| {
            character.card.use_own_picture();
            _ = importing::set_picture(character, image.as_ref());
        });
    });
    let book =
        Memo::new(move |_| stored.character.read().card.lorebook.clone().unwrap_or_default());
    let edit_lore = Callback::new(move |edit: LoreEdit| {
        stored.change_now(|character| edit(character.card.lorebook.get_or_insert_default()));
    });
    let shows_lore = RwSignal::new(false);
    let tabs = move || {
        let options =
            vec![(false, words::card().into()), (true, words::lore(book.read().entries.len()))];
        view! { <Choice legend="" options value=shows_lore on_choose=move |it| shows_lore.set(it) /> }
    };
    let card = move || {
        view! {
            <div class="character">
                <div class="stack">
                    <PictureButtons
                        picture=Signal::derive(move || stored.character.read().portrait.clone())
                        on_change=set_picture
                    />
                    <small class="notes">{notes.clone()}</small>
                </div>
                <div class="stack">
                    <CardForm texts=draft.value role />
                </div>
            </div>
        }
    };
    view! {
        {draft.reminder(Callback::new(move |()| page.show(Sheet::Characters)))}
        <div class="actions even">{uses}</div>
        {(role == Role::Bot).then_some(tabs)}
        <Show when=move || shows_lore.get() fallback=card>
            <LoreEditor page item owner=Owner::Character book=book.into() on_edit=edit_lore />
        </Show>
        <footer>
            {move || stored.error.get().map(alert)}
            <Show when=move || {
                !shows_lore.get()
            }>{button(ui::words::save(), "primary", Use::Keep)}</Show>
        </footer>
    }
}

async fn apply(page: Page, character: &Character, then: Use) -> Result<(), String> {
    match then {
        Use::Keep => page.show(Sheet::Characters),
        Use::Seat(destination) => {
            importing::seat(page, character, destination).map_err(|it| cast_error(&it))?;
        }
        Use::Become => {
            page.session.adjust_room(|room| {
                room.user_name = character.name();
                room.persona = character.persona();
            });
            page.enter();
        }
        Use::Export => export(character).await.map_err(|PictureError| words::bad_picture())?,
    }
    Ok(())
}

async fn export(character: &Character) -> Result<(), PictureError> {
    let image = match character.portrait.as_ref().and_then(Picture::bytes) {
        Some(bytes) => Image::of_bytes(&bytes).await.and_then(|image| image.png()),
        None => pictures::nameplate(&character.name()),
    };
    let file = character.card.to_png(&image?, clock::fresh_id()).map_err(|_| PictureError)?;
    files::download_bytes(&format!("{}.png", character.name()), &file);
    Ok(())
}
