//! A group chat in which one request voices every bot.

mod card;
mod conversation;
mod editing;
mod entry;
mod format;
mod listing;
mod mention;
mod prompt;
mod replying;
mod room;
mod round;
mod speakers;
mod starters;
mod state;
mod summary;
mod sweep;
mod transcript;

pub use card::{CardError, CharacterCard};
pub use conversation::{Change, Chat};
pub use editing::MessageRef;
pub use entry::{Author, Content, Entry, Line, Round, Take};
pub use format::{Said, Script};
pub use listing::Listing;
pub use replying::Chatter;
pub use room::{Bot, BotId, CastError, Room, Talkativeness};
pub use round::{NextRound, RoundFault, Voiced};
pub use state::State;
pub use summary::Summary;
pub use transcript::markdown;

#[deprecated(note = "moved to the crate's root, where `Trouble` is `Pause`")]
pub use crate::{MAX_MESSAGE_CHARS, MessageError, Pause as Trouble};

/// The released name of [`CharacterCard`].
#[deprecated(note = "renamed to `CharacterCard`")]
pub type Card = CharacterCard;

/// The released name of [`MessageRef`].
#[deprecated(note = "renamed to `MessageRef`")]
pub type Place = MessageRef;
