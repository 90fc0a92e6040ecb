//! The counsellor: one to one, in a tone that the user chooses and the code checks.

mod crisis;
mod day;
mod listing;
mod lookup;
mod narrow;
mod prompt;
mod reply;
mod settings;
mod state;

pub use crisis::suggests_self_harm;
pub use day::{Counsel, Note, SayError, ToneChange};
pub use listing::Log;
pub use lookup::{Finding, Lookup, Source};
pub use reply::{Advice, NextReply, ReplyFault};
pub use settings::Settings;
pub use state::State;
