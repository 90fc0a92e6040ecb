//! A model drives the robot from three distances and fourteen written rules.

mod command;
mod drive;
mod log;
mod question;
mod recording;
mod rules;
mod run;
mod setup;
mod state;
mod trial;

pub use command::Command;
pub use drive::{Drive, EPISODE};
pub use log::{Answer, Entry, Event, Fate};
pub use question::{Fault, NextCommand};
pub use recording::{Frame, Recording};
pub use rules::{Breach, Rules};
pub use run::Run;
pub use setup::{Driver, Setup};
pub use state::State;
pub use trial::Totals;
