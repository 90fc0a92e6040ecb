//! A table where omok is played.

mod setup;
mod table;

pub use setup::{Seat, Setup};
pub use table::{Refusal, Standing, Table};
