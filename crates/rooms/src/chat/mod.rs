//! A group chat in which one request voices every bot.

mod conversation;
mod entry;
mod format;
mod prompt;
mod room;
mod round;
mod starters;

pub use conversation::{Change, Chat, MAX_MESSAGE_CHARS, MessageError};
pub use entry::{Content, Entry, Line, Round, Take, Trouble};
pub use format::{Said, Script};
pub use room::{Bot, BotId, CastError, Room};
pub use round::{NextRound, RoundFault};
