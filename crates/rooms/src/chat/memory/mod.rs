//! What a room remembers beyond its latest messages: chapters, and pinned facts.

mod chapter;
mod editing;
pub(super) mod heading;
mod summary;
mod summing;

pub use chapter::{Chapter, ChapterState};
pub use editing::PinError;
pub use summary::{Fact, Summary};
pub use summing::NextChapter;

pub(super) use summing::Summing;
