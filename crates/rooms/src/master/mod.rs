//! The game master: any board game, under one of three referees.
//!
//! A [`Match`] says what it [`Need`]s, from the rules' worker or from a model, and takes the answer.

mod audit;
mod calls;
mod descriptions;
mod form;
mod game;
mod game_request;
mod judged;
mod known;
mod ledger;
mod listing;
mod moves;
mod narrow;
mod phase;
mod prepare;
mod prompt;
mod remark;
mod repertoire;
mod ruled;
mod state;
mod stored;
mod write_rules;

pub use form::{Form, FormFault, Said};
pub use game::{Match, Need, Opponent, Pause, Referee, Scene};
pub use game_request::{GameRequest, Named};
pub use known::Known;
pub use moves::Unheard;
pub use prepare::Rulebook;
pub use remark::{Disagreement, Remark, Verdict};
pub use state::{Picker, State};
pub use write_rules::{RulesPrompt, WriteRules};

#[deprecated(note = "renamed to `Pause`")]
pub use game::Pause as Hold;

/// The released name of [`RulesPrompt`].
#[deprecated(note = "renamed to `RulesPrompt`")]
pub type Brief = RulesPrompt;

/// The released name of [`WriteRules`].
#[deprecated(note = "renamed to `WriteRules`")]
pub type Commission<E> = WriteRules<E>;

/// The released name of [`GameRequest`].
#[deprecated(note = "renamed to `GameRequest`")]
pub type Wish = GameRequest;
