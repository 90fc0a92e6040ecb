//! The one list of kept things, with the one way to search it, delete from it and undo that.

mod deletions;
mod list;
mod source;
mod words;

pub use deletions::Deletions;
pub use list::ItemList;
pub use source::{Label, Labelled, Line, Source};
pub use words::{failed, move_count, saved_games, unfinished, versus};
