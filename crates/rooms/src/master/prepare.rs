//! Before the first move: which game, which referee, and who plays.

use madang_games::{About, Fault, Rules, Side};
use madang_llm::{Ending, Origin, Outcome};
use serde::{Deserialize, Serialize};

use super::{Hold, Known, Match, Opponent, Referee, commission::code_in, ledger::Ledger};
use crate::{Id, Stale, Ticket, chat::MessageError};

/// A module that has passed the examination, kept to play again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rulebook {
    /// What it is stored under.
    pub id: Id,
    /// What it says of itself.
    pub about: About,
    /// Its JavaScript.
    pub source: String,
}

impl Match {
    /// A game that needs a model, as the user described it. Nothing is asked until [`Self::go_on`].
    pub fn of_wish(id: Id, name: &str, wish: &str) -> Self {
        Self {
            id,
            wish: wish.into(),
            known: None,
            about: About { name: name.into(), ..About::default() },
            referee: Referee::Module,
            opponent: Opponent::Search,
            user: Side::First,
            size: None,
            is_started: false,
            ledger: None,
            stages: Vec::new(),
            pending: None,
            complaint: None,
            making: None,
            remarks: Vec::new(),
            share: None,
            hold: None,
            may_ask: false,
            version: 0,
        }
    }

    /// A game that comes with Madang.
    pub fn of_known(id: Id, known: Known) -> Self {
        let name = known.names().split(' ').next().unwrap_or_default();
        let mut game = Self { known: Some(known), ..Self::of_wish(id, name, name) };
        game.choose_size(None);
        game.choose_referee(game.referees()[0]);
        game
    }

    /// A module from a file, or from a chat with its fences. It is examined first.
    pub fn of_source(id: Id, source: &str) -> Self {
        let rules = Rules::Module { source: code_in(source).into(), size: None };
        Self { ledger: Some(Ledger::new(rules)), ..Self::of_wish(id, "", "") }
    }

    /// A module that was kept.
    pub fn of_rulebook(id: Id, rulebook: &Rulebook) -> Self {
        Self { about: rulebook.about.clone(), ..Self::of_source(id, &rulebook.source) }
    }

    /// The same game from its start.
    #[must_use]
    pub fn rematch(&self, id: Id) -> Self {
        let mut game =
            Self { id, is_started: false, remarks: Vec::new(), may_ask: false, ..self.clone() };
        game.rewind(0);
        game
    }

    /// A new game whose module is this one's, to be written again.
    pub fn rewritten(&self, id: Id, complaint: &str) -> Result<Self, MessageError> {
        let complaint =
            (self.source().unwrap_or_default().into(), MessageError::check(complaint)?.into());
        Ok(Self {
            complaint: Some(complaint),
            may_ask: true,
            ..Self::of_wish(id, &self.about.name, &self.about.name)
        })
    }

    /// The referees that it can have, the surest first.
    pub fn referees(&self) -> &'static [Referee] {
        match self.known.map(|known| known.rules(None)) {
            Some(Rules::BuiltIn(_)) => &[Referee::BuiltIn, Referee::Model],
            None if self.ledger.is_none() && self.complaint.is_none() => {
                &[Referee::Module, Referee::Model]
            }
            _ => &[Referee::Module],
        }
    }

    /// Chooses one of them, before play.
    pub fn choose_referee(&mut self, referee: Referee) {
        if !self.is_started && self.referees().contains(&referee) {
            self.referee = referee;
            self.unsettle();
        }
    }

    /// The sizes that it comes in, and the one that is chosen.
    pub fn sizes(&self) -> (&[u8], Option<u8>) {
        let sizes = if let Some(known) = self.known { known.sizes() } else { &self.about.sizes };
        (sizes, self.size.or(sizes.first().copied()))
    }

    /// Chooses one of them, before play.
    pub fn choose_size(&mut self, size: Option<u8>) {
        if !self.is_started {
            let module = self.source().map(|source| Rules::Module { source: source.into(), size });
            self.ledger = self.known.map(|known| known.rules(size)).or(module).map(Ledger::new);
            self.size = size;
            self.unsettle();
        }
    }

    /// Chooses who plays which side, before play.
    pub const fn choose_players(&mut self, user: Side, opponent: Opponent) {
        if !self.is_started {
            (self.user, self.opponent) = (user, opponent);
        }
    }

    /// Begins, if there is a board.
    pub fn start(&mut self) {
        self.is_started = self.scene().is_some();
        self.go_on();
    }

    /// Takes what came of a commission. `fresh` also names the outcome's trace.
    pub fn adopt(
        &mut self,
        ticket: Ticket,
        mut outcome: Outcome<(About, String), Fault>,
        fresh: Id,
    ) -> Result<(), Stale> {
        self.accept(ticket)?;
        match outcome.ending {
            Ending::Answered { answer: (about, source), origin } => {
                self.ledger = Some(Ledger::new(Rules::Module { source, size: None }));
                (self.about, self.complaint, self.making) = (about, None, Some((fresh, origin)));
            }
            Ending::GaveUp => {
                self.hold = Some(outcome.faults.pop().map_or(Hold::GaveUp, Hold::Broken));
            }
            Ending::Failed { failure, .. } => self.hold = Some(Hold::Failed(failure)),
        }
        Ok(())
    }

    /// Its module, if it has one.
    pub fn source(&self) -> Option<&str> {
        match &self.ledger.as_ref()?.rules {
            Rules::Module { source, .. } => Some(source),
            Rules::BuiltIn(_) => None,
        }
    }

    /// Its module, if that has passed and does not come with Madang.
    pub fn rulebook(&self) -> Option<Rulebook> {
        let source = self.source().filter(|_| self.known.is_none() && !self.is_unexamined())?;
        Some(Rulebook { id: self.id, about: self.about.clone(), source: source.into() })
    }

    /// How a model's module or first state came about, and the id of its trace.
    pub const fn making(&self) -> Option<(Id, Origin)> {
        self.making
    }

    /// Every module that has passed has a name.
    pub(super) const fn is_unexamined(&self) -> bool {
        self.about.name.is_empty()
    }

    /// Whatever a judging model made, or is making, is for other terms.
    fn unsettle(&mut self) {
        self.making.take_if(|_| !self.stages.is_empty());
        self.stages.clear();
        (self.hold, self.may_ask, self.version) = (None, false, self.version + 1);
    }
}
