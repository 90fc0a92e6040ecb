//! Rooms to and from files, and copies of them.

use madang_catalog::ItemKind;
use madang_driver::{Archive, ArchiveError};
use madang_rooms::{
    chat::{CardError, CastError, CharacterCard, Room, markdown},
    record::Records,
};
use web_sys::File;

use super::{Session, words};
use crate::{
    i18n,
    pages::settings::backup::RestoreError,
    platform::{clock, files},
    ui,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ImportError {
    Restore(RestoreError),
    Card(CardError),
    Cast(CastError),
}

impl<E: Into<RestoreError>> From<E> for ImportError {
    fn from(error: E) -> Self {
        Self::Restore(error.into())
    }
}

async fn open_room(session: Session) -> Option<(Room, Records)> {
    let item = session.kept_item()?;
    let room = session.driver().room().chat.room().clone();
    Some((room, session.shell.library.records(item).await.ok()?))
}

pub async fn export_json(session: Session) {
    if let Some((room, records)) = open_room(session).await {
        files::download(&format!("{}.json", room.title), &Archive::from(records).to_json());
    }
}

pub async fn export_markdown(session: Session) {
    if let Some((room, records)) = open_room(session).await {
        files::download(
            &format!("{}.md", room.title),
            &markdown(&room, &records.all(), ui::words::you()),
        );
    }
}

pub async fn duplicate(session: Session) {
    let Some(original) = session.kept_item() else { return };
    let mut copy = session.driver().room().chat.room().copy_as(clock::fresh_id());
    copy.title = words::copy_of(&copy.title);
    if let Ok(item) = session.shell.library.duplicate(original, &copy).await {
        session.driver().open(item).await;
    }
}

pub async fn read_card(file: &File, user_name: &str) -> Result<CharacterCard, ImportError> {
    let bytes = files::read(file, CharacterCard::MAX_BYTES).await?;
    CharacterCard::read(&bytes, user_name, i18n::language()).map_err(ImportError::Card)
}

/// Takes an export or a character card. Nothing is stored unless all of it can be read.
pub async fn import(session: Session, file: File) -> Result<(), ImportError> {
    let bytes = files::read(&file, Archive::MAX_BYTES).await?;
    match Archive::read(&bytes) {
        Err(ArchiveError::NotAnExport) => {
            let user_name = session.driver().room().chat.room().user_name.clone();
            let card = CharacterCard::read(&bytes, &user_name, i18n::language())
                .map_err(ImportError::Card)?;
            session.create(
                card.into_chat(clock::fresh_id(), i18n::language()).map_err(ImportError::Cast)?,
            );
        }
        archive => {
            let restored = session.shell.library.import(archive?).await?;
            if let Some(&room) =
                restored.added.iter().rfind(|item| item.kind() == ItemKind::ChatRoom)
            {
                session.driver().open(room).await;
            }
        }
    }
    Ok(())
}
