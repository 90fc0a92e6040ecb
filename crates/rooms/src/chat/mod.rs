//! A group chat in which one request voices every bot.

mod audience;
mod bot;
mod branch;
mod card;
mod casting;
mod character;
mod chatter;
mod conversation;
mod editing;
mod entry;
mod format;
mod import;
mod knowledge;
mod listing;
mod loose;
mod lore;
mod macros;
mod memory;
mod mention;
mod paging;
mod picture;
mod rebase;
mod replying;
mod report;
mod request;
mod room;
mod round;
mod seating;
mod speakers;
mod starters;
mod state;
mod sweep;
mod transcript;
mod turn;
mod writing;

pub use audience::Audience;
pub use bot::{Bot, BotId, CastError, Directions, Talkativeness};
pub use branch::cut_after;
pub use card::{CardData, CardError, CardField, CardFile, CharacterCard};
pub use casting::DraftCast;
pub use character::{Character, Profile, Role};
pub use chatter::Chatter;
pub use conversation::{Change, Chat};
pub use editing::MessageRef;
pub use entry::{Author, Content, Entry, Line, Round, Take};
pub use format::{Said, Script};
pub use import::{ChatLog, ImportError, Imported};
pub use listing::Listing;
pub use lore::{KeyLogic, LoreEntry, LorePosition, Lorebook};
pub use memory::{Chapter, ChapterState, Fact, NextChapter, PinError, Summary};
pub use picture::Picture;
pub use report::{Gain, Gap, Report};
pub use request::{Contents, Fate, Part, PartKind};
pub use room::{Persona, Room};
pub use round::{NextRound, RoundFault, Voiced};
pub use state::State;
pub use transcript::markdown;
pub use writing::{Length, Style, Writing};

pub(crate) use listing::StoredEntry;

#[deprecated(note = "moved to the crate's root, where `Trouble` is `Pause`")]
pub use crate::{MAX_MESSAGE_CHARS, MessageError, Pause as Trouble};

/// The released name of [`CharacterCard`].
#[deprecated(note = "renamed to `CharacterCard`")]
pub type Card = CharacterCard;

/// The released name of [`MessageRef`].
#[deprecated(note = "renamed to `MessageRef`")]
pub type Place = MessageRef;
