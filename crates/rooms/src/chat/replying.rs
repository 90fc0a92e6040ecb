//! Which replies are wanted, and the question for the next one.

use std::collections::{BTreeSet, VecDeque};

use super::{
    Audience, BotId, Chat, Chatter, Content, Entry, NextRound, Round,
    request::Purpose,
    round::{Budget, Occasion},
    speakers,
    turn::Turn,
};
use crate::{Id, Pause, Ticket};

#[derive(Clone, Debug, Default)]
pub(super) struct Replies {
    pub wanted: VecDeque<Want>,
    pub turn: Option<Turn>,
    pub latest_take: Option<Id>,
    pub chatter: Chatter,
}

/// An audience here is that of a whisper. With none, the reply is for whoever is in the scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Want {
    /// A round, from whoever should speak by then.
    Round(Option<Audience>),
    /// One bot's message.
    Solo(BotId, Option<Audience>),
    /// The messages of those who could not share the request before.
    Rest(Vec<BotId>, Option<Audience>),
    /// The chair's last word.
    Conclusion,
    /// Another version of this entry.
    Again(Id),
    /// More of its last message.
    More(Id),
}

impl Want {
    /// The first entry that its bots will not be shown.
    fn until(&self) -> Option<Id> {
        match *self {
            Self::Again(entry) => Some(entry),
            Self::More(entry) => Some(entry.successor()),
            _ => None,
        }
    }
}

impl Replies {
    /// The request in flight may hold words that have changed, so its summary is not taken.
    pub fn distrust_summary(&mut self) {
        if let Some(turn) = &mut self.turn {
            turn.trusts_summary = false;
        }
    }
}

impl Chat {
    /// Whether a reply is asked for, and waits for a connection or for the one before it.
    pub fn wants_reply(&self) -> bool {
        !self.replies.wanted.is_empty()
    }

    /// Asks for a round. One answers every message that is waiting.
    pub fn ask_for_reply(&mut self) {
        self.end_round();
        let want = Want::Round(self.unanswered_whisper());
        // A round aloud that came first would take the whisper for what it has to answer.
        if matches!(want, Want::Round(Some(_))) && !self.replies.wanted.contains(&want) {
            self.replies.wanted.push_front(want);
        } else {
            self.want(want);
        }
    }

    /// Asks for another version of a reply.
    pub fn regenerate(&mut self, entry: Id) {
        if self.streaming() != Some(entry) {
            self.want(Want::Again(entry));
        }
    }

    /// Asks for more of a reply's last message.
    pub fn continue_reply(&mut self, entry: Id) {
        if self.streaming() != Some(entry) {
            self.want(Want::More(entry));
        }
    }

    /// Asks for a message from one bot.
    pub fn call_on(&mut self, bot: BotId) {
        self.want(Want::Solo(bot, self.unanswered_whisper().filter(|it| it.includes(bot))));
    }

    /// The same, in a whisper to these bots.
    pub fn call_on_among(&mut self, bot: BotId, hearers: BTreeSet<BotId>) {
        self.want(Want::Solo(bot, Some(Audience::Only(hearers))));
    }

    /// Asks a debate's chair to close it.
    pub fn conclude(&mut self) {
        self.end_round();
        self.want(Want::Conclusion);
    }

    /// Withdraws every wish for a reply. The shell cancels the request in flight, and settles it.
    pub fn stop(&mut self) {
        self.hush();
        self.replies.wanted.clear();
    }

    /// The question to put to the model now, if there is one. Its client has to make it fit.
    pub fn next_round(&mut self, fresh: Id) -> Option<(Ticket, NextRound)> {
        self.next_round_within(fresh, &|_, _| usize::MAX)
    }

    /// The same, made to fit the model's context.
    pub fn next_round_within(&mut self, fresh: Id, budget: Budget) -> Option<(Ticket, NextRound)> {
        let take = self.next_id(fresh).after(self.replies.latest_take);
        while self.replies.turn.is_none() {
            let want = self.replies.wanted.pop_front()?;
            if let Some(question) = self.begin(&want, take, budget) {
                self.replies.latest_take = Some(take);
                return Some((self.ticket(), question));
            }
            // Nobody can speak.
            self.hush();
        }
        None
    }

    /// The requests that would go if the user sent this text now, or with none, asked for a round.
    pub fn preview(
        &self,
        text: &str,
        hearers: Option<BTreeSet<BotId>>,
        fresh: Id,
        budget: Budget,
    ) -> Vec<NextRound> {
        let mut trial = self.clone();
        trial.replies = Replies::default();
        let said = match hearers.clone() {
            Some(hearers) => trial.whisper(hearers, text, fresh),
            None => trial.say(text, fresh),
        };
        if said.is_err() {
            trial.want(Want::Round(hearers.map(Audience::Only)));
        }
        let mut questions = Vec::new();
        while let Some((_, question)) = trial.next_round_within(fresh, budget) {
            questions.push(question);
            if let Some(turn) = trial.replies.turn.take() {
                trial.ask_the_rest(turn.entry);
            }
        }
        questions
    }

    /// Whether a reply that is wanted needs entries that are not loaded.
    pub(super) fn lacks_history_for_replies(&self) -> bool {
        self.replies.wanted.iter().any(|want| self.lacks_history_at(want.until()))
    }

    pub(super) fn lacks_history_at(&self, until: Option<Id>) -> bool {
        self.room.unmuted().any(|bot| self.lacks_history(bot.id, until))
    }

    /// Whether the next request would write into an entry that is still unfinished.
    pub(super) fn wants_unfinished_entry(&self) -> bool {
        let Some(&(Want::Again(id) | Want::More(id))) = self.replies.wanted.front() else {
            return false;
        };
        self.entry(id).and_then(Entry::round).and_then(Round::pause) == Some(&Pause::Unfinished)
    }

    /// Bots that still wait for a request of their own are not asked.
    pub(super) fn end_round(&mut self) {
        self.hush();
        self.replies.wanted.retain(|want| !matches!(want, Want::Rest(..)));
    }

    /// Goes on with those who waited for this entry, unless something else has been said since.
    pub(super) fn ask_the_rest(&mut self, entry: Id) {
        let waiting = self.entry(entry).and_then(Entry::round).map(|round| round.waiting.clone());
        let Some(waiting) = waiting.filter(|bots| !bots.is_empty()) else { return };
        self.edit_round(entry, |round| round.waiting.clear());
        if self.entries.last().is_some_and(|last| last.id == entry) {
            let whisper = Some(self.audience(entry).clone()).filter(Audience::is_whisper);
            self.replies.wanted.push_front(Want::Rest(waiting, whisper));
        }
    }

    pub(super) fn want(&mut self, want: Want) {
        if !self.replies.wanted.contains(&want) {
            self.replies.wanted.push_back(want);
        }
    }

    pub(super) fn ticket(&self) -> Ticket {
        Ticket { room: self.room.id(), version: self.replies.latest_take.map_or(0, Id::millis) }
    }

    fn unanswered_whisper(&self) -> Option<Audience> {
        let last = self.entries.iter().rfind(|entry| entry.texts().next().is_some())?;
        last.user_text()?;
        Some(self.audience(last.id).clone()).filter(Audience::is_whisper)
    }

    /// Puts the entry that the reply will stream into.
    fn begin(&mut self, want: &Want, take: Id, budget: Budget) -> Option<NextRound> {
        let (entry, mut round, audience) = self.open_round(want, take)?;
        let base = matches!(want, Want::More(_)).then(|| round.take().cloned()).flatten();
        let (purpose, mut asked) = match &base {
            Some(base) => (Purpose::Continuation, vec![base.lines.last()?.bot]),
            None if round.is_conclusion => (Purpose::Conclusion, round.asked.clone()),
            None => (Purpose::Reply, round.asked.clone()),
        };
        asked.retain(|&bot| self.room.may_speak(bot, &audience));
        if asked.is_empty() && matches!(want, Want::Round(_) | Want::Again(_)) {
            asked = speakers::next(&self.room, self.history(want.until()), &audience);
        }
        let until = if base.is_some() { want.until() } else { want.until().map(|_| entry) };
        let occasion = Occasion { asked: &asked, audience: &audience, purpose, until, take };
        let question = NextRound::new(self, &occasion, budget)?;

        if base.is_none() {
            round.waiting.retain(|bot| !asked.contains(bot));
            asked.retain(|bot| !question.speakers.contains(bot));
            round.waiting.splice(..0, asked);
            round.asked.clone_from(&question.speakers);
        }
        round.last_try = take;
        round.pause = Some(Pause::Unfinished);
        round.was_trimmed = question.contents.is_trimmed();
        self.set_audience(entry, audience);
        self.put(Entry { id: entry, content: Content::Bots(round) });
        self.replies.turn = Some(Turn::new(entry, take, question.clone(), base, &self.summary));
        Some(question)
    }

    fn open_round(&self, want: &Want, id: Id) -> Option<(Id, Round, Audience)> {
        let mut round = Round { number: self.reply_count(None) + 1, ..Round::new(id) };
        let whisper = match want {
            &(Want::Again(entry) | Want::More(entry)) => {
                return Some((
                    entry,
                    self.entry(entry)?.round()?.clone(),
                    self.audience(entry).clone(),
                ));
            }
            Want::Round(whisper) => whisper,
            Want::Solo(bot, whisper) => {
                round.asked = vec![*bot];
                whisper
            }
            Want::Rest(bots, whisper) => {
                round.asked.clone_from(bots);
                round.follows = true;
                whisper
            }
            Want::Conclusion => {
                round.asked = vec![self.room.chair?];
                round.is_conclusion = true;
                &None
            }
        };
        Some((id, round, whisper.clone().unwrap_or_else(|| self.room.present())))
    }
}
