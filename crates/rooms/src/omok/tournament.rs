//! A tournament opening at the table. The seats change colours whenever a player swaps.

use madang_omok::{Action, Contest, OpeningRule, Player, Point, Task};
use madang_tutor::Query;

use super::{Refusal, Seat, Table};
use crate::Ticket;

impl Table {
    /// Has an empty board begin by this rule. A model cannot take part in one.
    pub fn begin_by(&mut self, opening: OpeningRule) {
        let setup = self.setup();
        if self.game.board().is_empty() && opening != OpeningRule::Free && !setup.has_model() {
            self.contest = Some(Contest::new(setup.rule, setup.size, opening, Player::Host));
            self.touch();
        }
    }

    /// How the game began.
    pub fn opening_rule(&self) -> OpeningRule {
        self.contest.as_ref().map(Contest::opening).unwrap_or_default()
    }

    /// The tournament opening, while it is under way.
    pub fn negotiation(&self) -> Option<&Contest> {
        self.contest
            .as_ref()
            .filter(|contest| contest.task() != Task::Play && self.result().is_none())
    }

    /// Whether the colours have been swapped since the last stone.
    pub fn has_just_swapped(&self) -> bool {
        self.contest.as_ref().is_some_and(|it| it.has_just_swapped() && *it.game() == self.game)
    }

    /// Takes a person's step in it.
    pub fn act(&mut self, action: Action) -> Result<(), Refusal> {
        if self.mover() != Some(Seat::Person) {
            return Err(Refusal::OutOfTurn);
        }
        self.take_step(action)
    }

    /// What to ask for the engine's step.
    pub(super) fn opening_query(&self) -> Option<Query> {
        let contest = self.negotiation().filter(|_| self.mover() != Some(Seat::Person))?;
        Some(Query::Open(contest.clone(), self.id.seed()))
    }

    pub(super) fn receive_step(&mut self, ticket: Ticket, action: Action) -> Result<(), Refusal> {
        self.check_ticket(ticket)?;
        self.take_step(action)
    }

    /// [`Refusal`] has no words for an opening rule's own reasons, which [`Contest::check`] gives.
    pub(super) fn check_step(&self, point: Point) -> Result<(), Refusal> {
        self.negotiation()
            .map_or(Ok(()), |it| it.check(Action::Pick(point)))
            .or(Err(Refusal::OutOfTurn))
    }

    pub(super) fn take_step(&mut self, action: Action) -> Result<(), Refusal> {
        let mut contest = self.negotiation().ok_or(Refusal::OutOfTurn)?.clone();
        contest.act(action).or(Err(Refusal::OutOfTurn))?;
        self.follow(contest);
        Ok(())
    }

    /// The opening as it was before a person's last step.
    pub(super) fn step_taken_back(&self) -> Option<Contest> {
        // A model that has taken over since could not go on from there.
        let contest = self.contest.as_ref().filter(|_| !self.setup().has_model())?;
        let is_person = |player: Player| self.setup().seat(contest.colour(player)) == Seat::Person;
        Some(contest.after(contest.actions().iter().rposition(|&(actor, _)| is_person(actor))?))
    }

    pub(super) fn follow(&mut self, contest: Contest) {
        if self
            .contest
            .as_ref()
            .is_some_and(|it| it.colour(Player::Host) != contest.colour(Player::Host))
        {
            self.seats.reverse();
        }
        self.game = contest.game().clone();
        self.contest = Some(contest);
        self.undone.clear();
        self.touch();
    }
}
