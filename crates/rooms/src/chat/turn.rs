//! The request in flight: its words as they come, and its end.

use madang_llm::{Cause, Ending, Judgement, Origin, Outcome, Trace};

use super::{Change, Chapter, Chat, NextRound, Room, RoundFault, Script, Summary, Take, Voiced};
use crate::{Id, Pause, Stale, Ticket};

#[derive(Clone, Debug)]
pub(super) struct Turn {
    pub entry: Id,
    take: Id,
    /// The tag of the words shown so far.
    origin: Origin,
    question: NextRound,
    /// The version that the reply adds to, if it is no new one.
    base: Option<Take>,
    /// As they were when the question was put. A new one must not undo an edit since.
    chapters: Vec<Chapter>,
    pub trusts_summary: bool,
}

impl Chat {
    /// The entry that a reply is streaming into.
    pub fn streaming(&self) -> Option<Id> {
        self.replies.turn.as_ref().map(|turn| turn.entry)
    }

    /// Shows the words received so far.
    pub fn stream(&mut self, ticket: Ticket, text: &str, origin: Origin) -> Result<(), Stale> {
        if !self.awaits(ticket) {
            return Err(Stale);
        }
        let mut turn = self.replies.turn.take().ok_or(Stale)?;
        turn.origin = origin;
        self.record(&turn, turn.take(turn.question.read(text, Script::read_so_far)));
        self.replies.turn = Some(turn);
        Ok(())
    }

    /// Takes the end of the exchange. Whatever failed, the words received are kept.
    pub fn settle(
        &mut self,
        ticket: Ticket,
        outcome: Outcome<Voiced, RoundFault>,
    ) -> Result<(), Stale> {
        if !self.awaits(ticket) {
            return Err(Stale);
        }
        let turn = self.replies.turn.take().ok_or(Stale)?;
        let (take, pause) = match outcome.ending {
            Ending::Answered { mut answer, origin } => {
                self.add_chapter(&turn, answer.summary.take(), origin);
                let pause = outcome.trace.was_cut().then(|| Pause::Failed(Cause::Cut.into()));
                (Take { origin, ..turn.take(answer) }, pause)
            }
            Ending::GaveUp => (turn.latest_words(&outcome.trace), Some(Pause::GaveUp)),
            Ending::Failed { failure, .. } => {
                (turn.latest_words(&outcome.trace), Some(Pause::Failed(failure)))
            }
        };
        let went_well = pause.is_none();
        if !take.lines.is_empty() {
            self.outdate_summary(turn.entry);
        }
        self.record(&turn, Take { usage: outcome.trace.usage(), ..take });
        self.edit_round(turn.entry, |round| round.pause = pause);
        if went_well {
            self.ask_the_rest(turn.entry);
            self.chatter_on(turn.entry);
        } else {
            self.end_round();
        }
        self.note(Change::Trace(turn.take, outcome.trace));
        Ok(())
    }

    /// Forgets the request in flight, without touching its entry.
    pub(super) fn abandon_turn(&mut self) {
        self.replies.turn = None;
        self.end_round();
    }

    pub(super) fn awaits(&self, ticket: Ticket) -> bool {
        self.replies.turn.is_some() && ticket == self.ticket()
    }

    fn record(&mut self, turn: &Turn, mut take: Take) {
        take.lines.retain(|line| turn.may_still_post(line.bot, &self.room));
        self.edit_round(turn.entry, |round| match &turn.base {
            None => round.record(take),
            Some(base) => {
                let longer = continued(base, take);
                let place = round.takes.iter_mut().find(|it| [base.id, turn.take].contains(&it.id));
                if let Some(place) = place {
                    *place = longer;
                }
            }
        });
    }

    fn add_chapter(&mut self, turn: &Turn, text: Option<String>, origin: Origin) {
        let mut new = turn.question.chapters.clone();
        if let Some((text, chapter)) = text.zip(new.first_mut())
            && turn.trusts_summary
            && turn.chapters == self.summary.chapters()
        {
            chapter.text = text;
            chapter.origin = Some(origin);
            self.change_summary(|summary| summary.edit(|chapters| chapters.extend(new)));
        }
    }
}

impl Turn {
    pub fn new(
        entry: Id,
        take: Id,
        question: NextRound,
        base: Option<Take>,
        summary: &Summary,
    ) -> Self {
        let chapters = if question.chapters.is_empty() { &[] } else { summary.chapters() };
        let origin = Origin::FirstTry;
        Self {
            entry,
            take,
            origin,
            question,
            base,
            chapters: chapters.into(),
            trusts_summary: true,
        }
    }

    /// A bot that is muted in mid-reply says nothing more. One that has left the cast meanwhile may.
    fn may_still_post(&self, bot: super::BotId, room: &Room) -> bool {
        let is_asked = self.base.is_none() || self.question.speakers.contains(&bot);
        is_asked && room.bot(bot).is_some_and(|bot| !bot.is_muted)
    }

    /// The last reply that held any message. One that was sent back is better than none.
    fn latest_words(&self, trace: &Trace) -> Take {
        let mut takes = trace.attempts.iter().rev().map(|attempt| {
            let take = self.take(self.question.read(&attempt.reply.text, Script::read));
            let was_sent_back = matches!(attempt.judgement, Judgement::Rejected(_));
            if was_sent_back { Take { origin: Origin::Fallback, ..take } } else { take }
        });
        takes.find(|take| !take.lines.is_empty()).unwrap_or_else(|| self.take(Voiced::default()))
    }

    fn take(&self, voiced: Voiced) -> Take {
        let origin = if voiced.is_unlabelled { Origin::Fallback } else { self.origin };
        Take::new(self.take, voiced.lines, origin)
    }
}

/// A version with more words at the end of its last message. It keeps the worse of the two tags.
fn continued(base: &Take, more: Take) -> Take {
    let mut lines = base.lines.clone();
    let (Some(last), Some(next)) = (lines.last_mut(), more.lines.first()) else {
        return base.clone();
    };
    // Models often begin by repeating the message.
    let words = match next.text.strip_prefix(&last.text) {
        Some(rest) => rest,
        None if last.text.starts_with(&next.text) => "",
        None => next.text.trim_start_matches(['…', '.']),
    };
    let is_unspaced = |c: char| matches!(c, '\u{3000}'..='\u{9fff}');
    let is_joined =
        words.starts_with([',', '.', '!', '?', ' ', '\n']) || last.text.ends_with(is_unspaced);
    let is_repeat = words.len() < next.text.len() && next.text.starts_with(&last.text);
    last.text.extend([if is_joined || is_repeat || words.is_empty() { "" } else { " " }, words]);
    let was_models = base.lines.iter().any(|line| line.author.is_none());
    let is_base_worse =
        was_models && (base.origin == Origin::Fallback || more.origin == Origin::FirstTry);
    Take { lines, origin: if is_base_worse { base.origin } else { more.origin }, ..more }
}
