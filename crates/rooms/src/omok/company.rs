//! Bots who look on, and react at the turning points of a game.

use madang_engine::Threats;
use madang_llm::{Ending, Outcome};
use madang_omok::{Game, Point};

use super::{Remark, Seat, Standing, Table, Voice, briefing, report::Oversight};
use crate::{
    Id, Stale,
    chat::{Line, NextRound, Room, RoundFault, Voiced},
};

/// The company is quiet for this many moves after speaking, unless the game ends.
const QUIET_MOVES: usize = 4;

/// Says which moment of which game the company was asked about.
#[derive(Clone, Debug)]
pub struct Reaction {
    table: Id,
    moves: Vec<Point>,
}

impl Table {
    /// Seats a chat room's bots beside the board, or sends them away.
    pub fn invite(&mut self, company: Option<Room>) {
        self.talk.company = company.filter(|room| room.unmuted().next().is_some());
    }

    /// What to ask the company, if something has happened since it last spoke.
    /// Unless requests can overlap, it keeps quiet while a model is to act.
    pub fn reaction(&mut self, can_overlap: bool) -> Option<(Reaction, NextRound)> {
        let room = self.talk.company.as_ref()?;
        let played = self.game().moves().len();
        let quiet = if self.mover().is_some() { QUIET_MOVES } else { 1 };
        let is_too_soon = self.talk.reacted_at.is_some_and(|last| last.abs_diff(played) < quiet);
        if is_too_soon || self.model_to_act().is_some() && !can_overlap || self.budget == Some(0) {
            return None;
        }
        let seats = madang_omok::Stone::BOTH.map(|stone| match self.setup().seat(stone) {
            Seat::Person => format!("The user plays {stone}."),
            Seat::Engine(_) => format!("A computer plays {stone}."),
            Seat::Model(_) => format!("A language model plays {stone}."),
        });
        let event = format!(
            "You are all watching a game of omok (five in a row). {}\nThe referee reports: {}\n\
             React in one to three very short messages, in {}. Rely on that report alone, and suggest no moves.",
            seats.join(" "),
            self.turning_point()?,
            room.language().english_name(),
        );
        let question = NextRound::reacting(room, &event);
        self.talk.reacted_at = Some(played);
        self.budget = self.budget.map(|left| left - 1);
        Some((Reaction { table: self.id(), moves: self.game().moves().into() }, question))
    }

    /// Takes the company's words, unless the moves that they speak of have been taken back.
    /// `fresh` also names the outcome's trace.
    pub fn hear(
        &mut self,
        reaction: &Reaction,
        outcome: &Outcome<Voiced, RoundFault>,
        fresh: Id,
    ) -> Result<(), Stale> {
        let is_current =
            reaction.table == self.id() && self.game().moves().starts_with(&reaction.moves);
        if !is_current {
            return Err(Stale);
        }
        let room = self.talk.company.clone().ok_or(Stale)?;
        if let Ending::Answered { answer, origin } = &outcome.ending {
            for (Line { bot, text, .. }, number) in answer.lines.iter().zip(1..) {
                let Some(bot) = room.bot(*bot) else { continue };
                let cost = (number == answer.lines.len()).then(|| (fresh, outcome.trace.usage()));
                let remark = Remark::new(fresh, Voice::Onlooker(bot.without_personality()), text);
                self.talk.add(Remark { origin: Some(*origin), cost, ..remark });
            }
        }
        Ok(())
    }

    /// What the last two moves did, if either mattered.
    fn turning_point(&self) -> Option<String> {
        if !matches!(self.standing(), Standing::ToMove(_)) {
            return Some(briefing::standing(self));
        }
        let mut game = self.game().clone();
        let mut facts: Vec<_> = (0..2).filter_map(|_| take_back(&mut game)).collect();
        facts.reverse();
        (!facts.is_empty()).then(|| facts.join(" "))
    }
}

/// Takes back the last move, and says what was notable about it.
fn take_back(game: &mut Game) -> Option<String> {
    let mover = game.turn().opponent();
    let after = Threats::of(game, mover);
    let point = game.undo()?;
    let deed = match Oversight::of(game, point) {
        Some(Oversight::Win(_)) => "overlooked a win",
        Some(Oversight::Block(_)) => "failed to block a four",
        None if after.fives.len() > 1 => "made a four that cannot be stopped",
        None if !after.fives.is_empty() => "made a four",
        None if after.open_fours.len() > Threats::of(game, mover).open_fours.len() => {
            "made an open three"
        }
        None => return None,
    };
    Some(format!("At {point}, {mover} {deed}."))
}
