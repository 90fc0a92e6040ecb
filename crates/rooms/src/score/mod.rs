//! A fixed set of tasks for a model, put with each room's own prompts and checks.

mod card;
mod judging;
mod mark;
mod positions;
mod talking;
mod task;

pub use card::{Card, Tally};
pub use mark::{Mark, Miss};
pub use task::{Skill, Subject, Task};
