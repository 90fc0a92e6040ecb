//! The counsellor: one to one, in a tone that the user chooses and the code checks.

mod crisis;
mod day;
mod listing;
mod reply;
mod settings;
mod state;

pub use crisis::suggests_self_harm;
pub use day::{Counsel, Note, SayError};
pub use listing::Log;
pub use reply::{Advice, NextReply, ReplyFault};
pub use settings::Settings;
pub use state::State;
