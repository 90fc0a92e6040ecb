//! Files that come in: exports, cards, lorebooks and other programs' chats.

mod views;
mod words;

use std::sync::Arc;

use leptos::prelude::*;
use madang_catalog::ItemKind;
use madang_driver::{Archive, ArchiveError};
use madang_rooms::chat::{
    Bot, CardField, CardFile, CastError, Character, Chat, ChatLog, Gain, Gap, ImportError,
    Imported, Lorebook, Report, Role,
};
use web_sys::File;

pub use views::{ImportNews, Naming};

use super::{Page, Sheet};
use crate::{
    i18n,
    pages::settings::backup::RestoreError,
    platform::{
        clock, files,
        pictures::{Image, PictureError},
    },
};

/// iOS offers no file whose ending it does not know, so all are allowed.
pub const ANY_FILE: &str = "";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileError {
    Restore(RestoreError),
    Import(ImportError),
    Cast(CastError),
    /// It can be read, and is not what was asked for here.
    OtherKind,
}

impl<E: Into<RestoreError>> From<E> for FileError {
    fn from(error: E) -> Self {
        Self::Restore(error.into())
    }
}

/// What the user is told after an import.
#[derive(Clone, Default)]
pub struct News {
    /// What came in.
    names: Vec<String>,
    report: Report,
    creator_notes: String,
    /// With the file's name, if there were several.
    errors: Vec<(Option<String>, FileError)>,
}

impl From<FileError> for News {
    fn from(error: FileError) -> Self {
        Self { errors: vec![(None, error)], ..Self::default() }
    }
}

#[derive(Clone, Copy)]
pub enum Destination {
    NewRoom,
    OpenRoom,
}

/// A card on its way into the library and a room.
#[derive(Clone)]
pub struct Arrival {
    character: Character,
    report: Report,
    destination: Destination,
}

/// Takes a file of any kind. Nothing is stored unless all of it can be read.
pub async fn import(page: Page, file: File) {
    let news = async {
        let bytes = files::read(&file, Archive::MAX_BYTES).await?;
        match Archive::read(&bytes) {
            Err(ArchiveError::NotAnExport) => {}
            archive => return restore(page, archive?).await.map(|()| None),
        }
        match Imported::read(&bytes).map_err(FileError::Import)? {
            Imported::Card(card) => {
                admit(page, Arrival::of(*card, Destination::NewRoom).await).await
            }
            Imported::Chat(log) => open_chat(page, log).await.map(Some),
            Imported::Lore(book, report) => Ok(Some(add_room_lore(page, book, report))),
        }
    };
    tell(page, news.await);
}

pub async fn import_card(page: Page, file: File, destination: Destination) {
    let news = async { admit(page, Arrival::of(read_card(&file).await?, destination).await).await };
    tell(page, news.await);
}

/// Adds cards to the library alone. A name that will not do is mended without asking.
pub async fn collect_cards(page: Page, files: Vec<File>) {
    let mut news = News::default();
    for file in files {
        match collect_card(page, &file).await {
            Ok((name, report)) => {
                news.names.push(name);
                news.report.append(report);
            }
            Err(error) => news.errors.push((Some(file.name()), error)),
        }
        page.news.try_set(Some(news.clone()));
    }
}

/// Reads a lorebook, or that of a card, and tells the user what came of it.
pub async fn read_lore(page: Page, file: File) -> Option<Lorebook> {
    let read = async {
        match read(&file).await? {
            Imported::Lore(book, report) => Ok((book, report)),
            Imported::Card(file) => {
                let book = file.card.lorebook.ok_or(FileError::OtherKind)?;
                let mut report = file.report;
                report.gains.retain(|&gain, _| gain == Gain::LoreEntries);
                report.gaps.retain(|gap, _| {
                    matches!(
                        gap,
                        Gap::LoreSettings | Gap::Patterns | Gap::FilteredEntries | Gap::Macros
                    )
                });
                Ok((book, report))
            }
            Imported::Chat(_) => Err(FileError::OtherKind),
        }
    };
    let (book, news) = match read.await {
        Ok((book, report)) => {
            (Some(book), News { names: vec![file.name()], report, ..News::default() })
        }
        Err(error) => (None, error.into()),
    };
    page.news.try_set(Some(news));
    book
}

fn tell(page: Page, news: Result<Option<News>, FileError>) {
    page.news.try_set(news.unwrap_or_else(|error| Some(error.into())));
}

async fn read(file: &File) -> Result<Imported, FileError> {
    Imported::read(&files::read(file, Archive::MAX_BYTES).await?).map_err(FileError::Import)
}

async fn read_card(file: &File) -> Result<CardFile, FileError> {
    if let Imported::Card(card) = read(file).await? { Ok(*card) } else { Err(FileError::OtherKind) }
}

async fn restore(page: Page, archive: Archive) -> Result<(), FileError> {
    let restored = page.session.shell.library.import(archive).await?;
    if let Some(&room) = restored.added.iter().rfind(|item| item.kind() == ItemKind::ChatRoom) {
        page.session.driver().open(room).await;
    }
    page.enter();
    Ok(())
}

async fn collect_card(page: Page, file: &File) -> Result<(String, Report), FileError> {
    let Arrival { mut character, mut report, .. } =
        Arrival::of(read_card(file).await?, Destination::NewRoom).await;
    let name = character.name();
    let file_name = file.name();
    let stem = file_name.rsplit_once('.').map_or(&*file_name, |(stem, _)| stem);
    let usable = Bot::usable_name(if name.is_empty() { stem } else { &name }, &[]);
    if usable != name {
        report.gap(Gap::Renamed, format!("“{name}” → {usable}"));
        character.card.set_text(CardField::Name, &usable);
    }
    page.session.shell.library.add_character(character).await?;
    Ok((usable, report))
}

/// There is no news yet if the user has to be asked for a name.
async fn admit(page: Page, arrival: Arrival) -> Result<Option<News>, FileError> {
    match arrival.character.check() {
        Err(CastError::Nameless | CastError::LongName | CastError::ReservedName(_)) => {
            page.show(Sheet::Naming(Arc::new(arrival)));
            return Ok(None);
        }
        checked => checked.map_err(FileError::Cast)?,
    }
    let character = page.session.shell.library.add_character(arrival.character).await?;
    let is_here = page.session.driver().room().chat.has_seated(&character);
    if is_here && matches!(arrival.destination, Destination::OpenRoom) {
        return Err(FileError::Cast(CastError::SameName(character.name())));
    }
    seat(page, &character, arrival.destination).map_err(FileError::Cast)?;
    Ok(Some(News {
        names: vec![character.name()],
        report: arrival.report,
        creator_notes: character.card.creator_notes(i18n::language()),
        errors: Vec::new(),
    }))
}

pub fn seat(page: Page, character: &Character, destination: Destination) -> Result<(), CastError> {
    let session = page.session;
    match destination {
        Destination::NewRoom => {
            session.create(Chat::with_character(
                character,
                &session.room(),
                clock::fresh_id(),
                i18n::language(),
            )?);
        }
        Destination::OpenRoom => session.act(|chat| chat.seat(character, clock::fresh_id()))?,
    }
    page.enter();
    Ok(())
}

async fn open_chat(page: Page, log: ChatLog) -> Result<News, FileError> {
    let library = page.session.shell.library;
    let speakers: Vec<String> = log.speakers().into_iter().map(str::to_lowercase).collect();
    let mut known = Vec::new();
    for profile in library.profiles().await?.iter().rev() {
        if profile.role == Role::Bot && speakers.contains(&profile.name.to_lowercase()) {
            known.extend(library.character(profile.item()).await?);
        }
    }
    let (chat, report) = log.into_chat(&known, clock::fresh_id(), i18n::language());
    let names = vec![chat.room().title.clone()];
    page.create(chat);
    Ok(News { names, report, ..News::default() })
}

fn add_room_lore(page: Page, book: Lorebook, report: Report) -> News {
    page.session.act(|chat| {
        let mut merged = chat.lorebook(None).cloned().unwrap_or_default();
        merged.merge(book);
        chat.set_lorebook(None, merged);
    });
    page.enter();
    News { names: vec![words::lore_of(page.session.room().title)], report, ..News::default() }
}

impl Arrival {
    async fn of(CardFile { card, image, mut report }: CardFile, destination: Destination) -> Self {
        let mut character = Character::new(clock::fresh_id(), Role::Bot, card);
        if let Some(bytes) = image {
            match Image::of_bytes(&bytes)
                .await
                .and_then(|image| set_picture(&mut character, Some(&image)))
            {
                Ok(()) => report.gain(Gain::Picture, 1),
                Err(PictureError) => report.gap(Gap::Picture, character.name()),
            }
        }
        Self { character, report, destination }
    }
}

pub fn set_picture(character: &mut Character, image: Option<&Image>) -> Result<(), PictureError> {
    let face = image.map(Image::face).transpose()?;
    character.portrait = image.map(Image::portrait).transpose()?;
    character.face = face;
    Ok(())
}
