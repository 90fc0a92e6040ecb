//! The rooms of Madang, each a plain struct with synchronous methods.
//!
//! A room hands out a question with a [`Ticket`]. The shell awaits the model or the engine, and
//! the room accepts the answer, or drops it as [`Stale`]. Time and randomness come in as an [`Id`].
//!
//! ```
//! use madang_rooms::{Id, Language, Stale, omok::{Refusal, Setup, Table}};
//!
//! let mut table = Table::new(Id::new(0, 0), Setup::default());
//! table.play("h8".parse()?)?;
//! let (ticket, _need) = table.need(Language::English).ok_or("it is the engine's turn")?;
//! table.undo();
//! let late = table.receive(ticket, &["i9".parse()?], Id::new(1, 0));
//! assert_eq!(late, Err(Refusal::Stale(Stale)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod chat;
pub mod counsel;
mod id;
mod language;
pub mod master;
pub mod omok;
pub mod robot;
pub mod score;
mod text;
mod ticket;
pub mod tone;

pub use id::{Id, ParseIdError};
pub use language::Language;
pub use ticket::{Stale, Ticket};
