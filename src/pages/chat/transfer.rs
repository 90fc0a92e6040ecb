//! Rooms to and from files.

use leptos::prelude::*;
use madang_rooms::chat::{Card, CardError, CastError, Room, markdown};
use web_sys::File;

use super::{Lobby, Session};
use crate::{
    i18n,
    platform::{
        clock,
        files::{self, ReadError},
        store::{Archive, ArchiveError, MAX_ARCHIVE_BYTES},
    },
    ui,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ImportError {
    File(ReadError),
    Archive(ArchiveError),
    Card(CardError),
    Cast(CastError),
    Storage,
}

pub async fn export_json(lobby: &'static Lobby, session: &'static Session) {
    if let Some(archive) = lobby.records_of(session).await {
        files::download(
            &format!("{}.json", session.chat.read_untracked().room().title),
            &archive.to_json(),
        );
    }
}

pub async fn export_markdown(lobby: &'static Lobby, session: &'static Session) {
    if let Some(archive) = lobby.records_of(session).await {
        let room = session.chat.read_untracked().room().clone();
        files::download(
            &format!("{}.md", room.title),
            &markdown(&room, &archive.all(), ui::words::you()),
        );
    }
}

pub async fn export_everything(lobby: &'static Lobby) {
    if let Some(archive) = lobby.store.everything("").await {
        files::download("madang.json", &archive.to_json());
    }
}

pub async fn read_card(file: &File, user_name: &str) -> Result<Card, ImportError> {
    let bytes = files::read(file, Card::MAX_BYTES).await.map_err(ImportError::File)?;
    Card::read(&bytes, user_name, i18n::language()).map_err(ImportError::Card)
}

/// Takes an export or a character card. Nothing is stored unless all of it can be read.
pub async fn import(lobby: &'static Lobby, file: File) -> Result<(), ImportError> {
    let bytes = files::read(&file, MAX_ARCHIVE_BYTES).await.map_err(ImportError::File)?;
    match Archive::read(&bytes) {
        Ok(archive) => {
            let stored = lobby.store.everything("").await.ok_or(ImportError::Storage)?;
            let archive = archive.without_clashes(stored, clock::fresh_id);
            let room = archive.all::<Room>().pop();
            lobby.store.import(archive).await.ok_or(ImportError::Storage)?;
            if let Some(room) = room {
                lobby.enter(room).await;
            }
        }
        Err(ArchiveError::NotAnExport) => {
            let user_name = lobby
                .open
                .get_untracked()
                .map(|open| open.chat.read_untracked().room().user_name.clone())
                .unwrap_or_default();
            let card =
                Card::read(&bytes, &user_name, i18n::language()).map_err(ImportError::Card)?;
            lobby.create(
                card.into_chat(clock::fresh_id(), i18n::language()).map_err(ImportError::Cast)?,
            );
        }
        Err(error) => return Err(ImportError::Archive(error)),
    }
    Ok(())
}
