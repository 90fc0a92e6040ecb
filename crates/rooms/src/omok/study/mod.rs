//! The analysis board: a game with its variations, the engine's review of it, and a coach.

mod advising;
mod board;
mod coach;
mod listing;
mod review;
mod rows;
mod searches;
mod state;

pub use board::Study;
pub use coach::{Advice, Coaching, CoachingFault};
pub use listing::SavedStudy;
pub use review::Grade;
pub use rows::Row;
pub use state::{Demonstration, State};
