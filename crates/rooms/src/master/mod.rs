//! The game master: any board game, under one of three referees.
//!
//! A [`Match`] says what it [`Need`]s, from the rules' worker or from a model, and takes the answer.

mod audit;
mod blurb;
mod commission;
mod form;
mod judged;
mod known;
mod ledger;
mod moves;
mod prepare;
mod prompt;
mod remark;
mod ruled;
mod state;
mod wish;

pub use commission::{Brief, Commission};
pub use form::{Form, FormFault, Said};
pub use known::Known;
pub use moves::Unheard;
pub use prepare::Rulebook;
pub use remark::{Disagreement, Remark, Verdict};
pub use state::{Hold, Match, Need, Opponent, Referee, Scene};
pub use wish::{Named, Wish};
