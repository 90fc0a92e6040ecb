//! Tells other programs' files apart, and reads each kind.

mod chat_log;
mod dates;

pub use chat_log::ChatLog;

use super::{CardError, CardFile, CharacterCard, Lorebook, Report, card, lore::is_lorebook};

/// What a file holds.
#[derive(Clone, Debug)]
pub enum Imported {
    /// A character.
    Card(Box<CardFile>),
    /// A lorebook by itself.
    Lore(Lorebook, Report),
    /// A chat of SillyTavern's.
    Chat(ChatLog),
}

/// Why a file is not imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    /// A fault that any kind of file can have.
    #[error(transparent)]
    Card(#[from] CardError),
    /// A zip archive is cut off, encrypted or packed in an unusual way.
    #[error("the archive cannot be unpacked")]
    DamagedArchive,
    /// It holds more than [`Imported::MAX_FILES`].
    #[error("the archive holds too many files")]
    TooManyFiles,
    /// It unpacks to more than [`Imported::MAX_UNPACKED_BYTES`], or its card or picture to more
    /// than [`CharacterCard::MAX_BYTES`].
    #[error("the archive unpacks to too much")]
    UnpacksTooLarge,
    /// A lorebook has more than [`Lorebook::MAX_ENTRIES`].
    #[error("the lorebook has too many entries")]
    TooMuchLore,
    /// A chat has more than [`ChatLog::MAX_MESSAGES`].
    #[error("the chat has too many messages")]
    TooManyMessages,
    /// This line of a chat is JSON, but no message.
    #[error("line {0} is no message")]
    NotAMessage(usize),
    /// A chat has no messages.
    #[error("the chat is empty")]
    EmptyChat,
}

impl Imported {
    /// The most files in a CHARX archive.
    pub const MAX_FILES: usize = card::MAX_FILES;
    /// The most that one may unpack to.
    pub const MAX_UNPACKED_BYTES: usize = card::MAX_UNPACKED_BYTES;

    /// Reads a file by its content, whatever it is called.
    pub fn read(file: &[u8]) -> Result<Self, ImportError> {
        if CardFile::is_container(file) {
            return Ok(Self::Card(CardFile::read(file)?.into()));
        }
        let text = card::without_mark(file);
        if chat_log::is_chat(text) {
            return Ok(Self::Chat(ChatLog::read(text)?));
        }
        if file.len() > CharacterCard::MAX_BYTES {
            return Err(CardError::TooLarge.into());
        }
        let json = card::parse(file)?;
        if !is_lorebook(&json) {
            return Ok(Self::Card(CardFile::of_json(json)?.into()));
        }
        let mut report = Report::default();
        Ok(Self::Lore(Lorebook::read(&json, &mut report)?, report))
    }
}
