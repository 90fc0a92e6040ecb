//! The bots at a table, rival and company, who react at turning points and answer the user.

use madang_engine::Threats;
use madang_llm::{Ending, Origin, Outcome};
use madang_omok::{Game, Point, Stone};

use super::{Remark, Seat, Standing, Table, Voice, briefing, report::Oversight};
use crate::{
    Id, Stale,
    chat::{Line, NextRound, Room, RoundFault, Voiced},
};

/// The company is quiet for this many moves after speaking, unless the game ends.
const QUIET_MOVES: usize = 4;
const REMARKS_RECALLED: usize = 6;

/// Says which moment of which game the company was asked about.
#[derive(Clone, Debug)]
pub struct Reaction {
    table: Id,
    moves: Vec<Point>,
    /// Whether the user has spoken, and waits.
    pub(super) is_answer: bool,
    /// All that the bots were told of the game.
    pub(super) report: String,
}

impl Table {
    /// Seats a chat room's bots beside the board, or sends them away.
    pub fn invite(&mut self, company: Option<Room>) {
        self.talk.company = company.filter(|room| room.unmuted().next().is_some());
    }

    /// Whether what the user says goes to the bots. A model opponent hears it first.
    pub fn is_talking_to_bots(&self) -> bool {
        let has_bots =
            self.talk.company.is_some() || self.opponent.as_ref().is_some_and(|it| it.talks);
        has_bots && (self.setup().is_watched() || !self.setup().has_model())
    }

    /// The rival, and then the company.
    fn voices(&self) -> Option<Room> {
        let company = self.talk.company.clone();
        match self.opponent.as_ref().filter(|opponent| opponent.talks) {
            Some(opponent) => Some(opponent.joining(company, self.id())),
            None => company,
        }
    }

    /// What to ask the bots, if the user has spoken, or something has happened since they did.
    /// Unless requests can overlap, they make no remark of their own while a model is to act.
    pub fn reaction(&mut self, can_overlap: bool) -> Option<(Reaction, NextRound)> {
        let (reaction, room) = self.prompt_company(can_overlap)?;
        let question = NextRound::reacting(&room, &reaction.report);
        Some((reaction, question))
    }

    /// The same, with those who are to speak in place of the question.
    pub(super) fn prompt_company(&mut self, can_overlap: bool) -> Option<(Reaction, Room)> {
        // The end counts as a move, since a resignation adds none.
        let played = self.game().moves().len() + usize::from(self.mover().is_none());
        let is_answer = !self.talk.unheard.is_empty();
        let quiet = if self.mover().is_some() { QUIET_MOVES } else { 1 };
        let is_too_soon = self.talk.reacted_at.is_some_and(|last| last.abs_diff(played) < quiet);
        let must_wait = self.model_to_act().is_some() && !can_overlap || self.budget == Some(0);
        if !is_answer && (is_too_soon || must_wait) {
            return None;
        }
        let room = self.voices()?;
        let news = if is_answer {
            self.state_of_play()
        } else {
            self.turning_point().or_else(|| self.greeting())?
        };
        let report = format!("{}\nThe referee reports: {news}", self.introduction(&room));
        let task = if is_answer {
            format!("The talk so far:\n{}\nAnswer the user's last message", self.recent_talk())
        } else {
            "React".into()
        };
        let event = format!(
            "{report}\n{task} in one to three very short messages, in {}. Rely on that report alone, and suggest no moves.",
            room.language().english_name(),
        );
        self.talk.unheard.clear();
        self.talk.reacted_at = Some(played);
        self.budget = self.budget.map(|left| left.saturating_sub(1));
        let moves = if is_answer { Vec::new() } else { self.game().moves().into() };
        Some((Reaction { table: self.id(), moves, is_answer, report: event }, room))
    }

    fn introduction(&self, room: &Room) -> String {
        let rival = self.opponent.as_ref().filter(|it| it.talks).zip(room.bots.first());
        let seats = Stone::BOTH.map(|stone| match (self.setup().seat(stone), rival) {
            (Seat::Person, _) => format!("The user plays {stone}."),
            (Seat::Engine(_), Some((_, bot))) => format!("{} plays {stone}.", bot.name),
            (Seat::Engine(_), None) => format!("A computer plays {stone}."),
            (Seat::Model(_), _) => format!("A language model plays {stone}."),
        });
        let seats = seats.join(" ");
        match rival {
            Some((opponent, bot)) => {
                format!(
                    "This is a game of omok (five in a row). {seats} {}",
                    opponent.record.told_of(&bot.name)
                )
            }
            None => format!("You are all watching a game of omok (five in a row). {seats}"),
        }
    }

    /// A rival says hello after its first move.
    fn greeting(&self) -> Option<String> {
        let is_due = self.talk.reacted_at.is_none() && self.game().moves().len() == self.given + 2;
        (is_due && self.opponent.as_ref()?.talks).then(|| "The game has just begun.".into())
    }

    fn state_of_play(&self) -> String {
        let threats = self.mover().map(|_| briefing::threats(self.game())).unwrap_or_default();
        let played = self.game().moves().len();
        format!("{played} moves have been played. {} {threats}", briefing::standing(self))
    }

    fn recent_talk(&self) -> String {
        let spoken = self.talk.remarks.iter().filter(|remark| !remark.text.is_empty());
        let line = |remark: &Remark| match &remark.voice {
            Voice::User => Some(format!("The user said: {}", remark.text)),
            Voice::Onlooker(bot) => Some(format!("{} said: {}", bot.name, remark.text)),
            Voice::Player(_) => None,
        };
        let lines: Vec<String> = spoken.filter_map(line).collect();
        lines[lines.len().saturating_sub(REMARKS_RECALLED)..].join("\n")
    }

    /// Takes the bots' words, unless the moves that they speak of have been taken back.
    /// `fresh` also names the outcome's trace.
    pub fn hear(
        &mut self,
        reaction: &Reaction,
        outcome: &Outcome<Voiced, RoundFault>,
        fresh: Id,
    ) -> Result<(), Stale> {
        self.take_down(reaction, outcome, fresh)
    }

    pub(super) fn take_down<F>(
        &mut self,
        reaction: &Reaction,
        outcome: &Outcome<Voiced, F>,
        fresh: Id,
    ) -> Result<(), Stale> {
        let is_current =
            reaction.table == self.id() && self.game().moves().starts_with(&reaction.moves);
        if !is_current {
            return Err(Stale);
        }
        let room = self.voices().ok_or(Stale)?;
        if reaction.is_answer
            && outcome.ending == Ending::GaveUp
            && let Some(bot) = room.bots.first()
        {
            let remark = Remark::new(fresh, Voice::Onlooker(bot.without_personality()), "");
            let cost = Some((fresh, outcome.trace.usage()));
            self.talk.add(Remark { origin: Some(Origin::Fallback), cost, ..remark });
        }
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
