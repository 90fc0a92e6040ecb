//! The counsellor: one to one, in a tone that the user chooses and the code checks.

mod crisis;
mod day;
mod reply;
mod settings;

pub use crisis::suggests_self_harm;
pub use day::{Counsel, Note, SayError};
pub use reply::{Advice, NextReply, ReplyFault};
pub use settings::Settings;
