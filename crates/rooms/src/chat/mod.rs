//! A group chat in which one request voices every bot.

mod card;
mod conversation;
mod editing;
mod entry;
mod floor;
mod format;
mod mention;
mod prompt;
mod replying;
mod room;
mod round;
mod starters;
mod summary;
mod transcript;

pub use card::{Card, CardError};
pub use conversation::{Change, Chat, MAX_MESSAGE_CHARS, MessageError};
pub use editing::Place;
pub use entry::{Author, Content, Entry, Line, Round, Take, Trouble};
pub use format::{Said, Script};
pub use replying::Chatter;
pub use room::{Bot, BotId, CastError, Room, Talkativeness};
pub use round::{NextRound, RoundFault, Voiced};
pub use summary::Summary;
pub use transcript::markdown;
