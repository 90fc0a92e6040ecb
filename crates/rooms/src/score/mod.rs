//! A fixed set of tasks for a model, put with each room's own prompts and checks.

mod driving;
mod exercise;
mod judging;
mod mark;
mod positions;
mod scorecard;
mod state;
mod talking;
mod task;
mod wording;

pub use exercise::{Exercise, Skill, Subject};
pub use mark::{Mark, Miss};
pub use scorecard::{Scorecard, Tally};
pub use state::{Pause, State};
pub use task::Task;

/// The released name of [`Scorecard`].
#[deprecated(note = "renamed to `Scorecard`")]
pub type Card = Scorecard;
