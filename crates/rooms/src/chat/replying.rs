//! How a chat gets its replies: what is wanted, the request in flight, and its end.

use std::collections::{HashSet, VecDeque};

use madang_llm::{Cause, Ending, Judgement, Origin, Outcome, Trace};

use super::{
    BotId, Change, Chat, Content, Entry, NextRound, Round, RoundFault, Script, Summary, Take,
    Voiced, speakers,
};
use crate::{Id, Pause, Stale, Ticket};

/// A line is compared with those of this many entries before it.
const ENTRIES_COMPARED: usize = 6;

#[derive(Clone, Debug, Default)]
pub(super) struct Replies {
    wanted: VecDeque<Want>,
    turn: Option<Turn>,
    latest_take: Option<Id>,
    chatter: Chatter,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Want {
    /// A round, from whoever should speak by then.
    Round,
    /// One bot's message, alone or as the next part of a round.
    Solo { bot: BotId, follows: bool },
    /// Another version of this entry.
    Again(Id),
}

/// The request in flight.
#[derive(Clone, Debug)]
struct Turn {
    entry: Id,
    take: Id,
    /// The tag of the words shown so far.
    origin: Origin,
    question: NextRound,
    /// As it was when the question was put. A new one must not undo an edit since.
    summary: Summary,
}

/// Whether the bots are talking among themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Chatter {
    /// They are not.
    #[default]
    Off,
    /// They are, and may begin this many more rounds.
    RoundsLeft(u8),
    /// They were stopped for repeating themselves.
    Repeated,
}

impl Chat {
    /// The entry that a reply is streaming into.
    pub fn streaming(&self) -> Option<Id> {
        self.replies.turn.as_ref().map(|turn| turn.entry)
    }

    /// Whether a reply is asked for, and waits for a connection or for the one before it.
    pub fn wants_reply(&self) -> bool {
        !self.replies.wanted.is_empty()
    }

    /// Whether the bots are talking among themselves.
    pub const fn chatter(&self) -> Chatter {
        self.replies.chatter
    }

    /// Asks for a round. One answers every message that is waiting.
    pub fn ask_for_reply(&mut self) {
        self.end_round();
        self.want(Want::Round);
    }

    /// Asks for another version of a reply.
    pub fn regenerate(&mut self, entry: Id) {
        if self.streaming() != Some(entry) {
            self.want(Want::Again(entry));
        }
    }

    /// Asks for a message from one bot.
    pub fn call_on(&mut self, bot: BotId) {
        self.want(Want::Solo { bot, follows: false });
    }

    /// Lets the bots go on among themselves, for the room's budget of rounds.
    pub fn let_them_talk(&mut self) {
        self.replies.chatter = Chatter::RoundsLeft(self.room.chatter_rounds.saturating_sub(1));
        self.want(Want::Round);
    }

    /// Lets the round under way be the last one.
    pub const fn hush(&mut self) {
        self.replies.chatter = Chatter::Off;
    }

    /// Withdraws every wish for a reply. The shell cancels the request in flight, and settles it.
    pub fn stop(&mut self) {
        self.hush();
        self.replies.wanted.clear();
    }

    /// The question to put to the model now, if there is one.
    pub fn next_round(&mut self, fresh: Id) -> Option<(Ticket, NextRound)> {
        let take = self.next_id(fresh).after(self.replies.latest_take);
        while self.replies.turn.is_none() {
            let want = self.replies.wanted.pop_front()?;
            let Some((entry, mut round)) = self.open_round(&want, take) else { continue };
            let history = &self.entries[..self.index_of(entry).unwrap_or_else(|end| end)];
            round.asked.retain(|&id| self.room.unmuted().any(|bot| bot.id == id));
            if round.asked.is_empty() {
                round.asked = speakers::next(&self.room, history);
            }
            if round.asked.is_empty() {
                self.stop();
                return None;
            }
            let question = NextRound::new(&self.room, &self.summary, history, round.asked.clone());
            (round.last_try, round.pause) = (take, Some(Pause::Unfinished));
            self.put(Entry { id: entry, content: Content::Bots(round) });
            self.replies.turn = Some(Turn {
                entry,
                take,
                origin: Origin::FirstTry,
                question: question.clone(),
                summary: self.summary.clone(),
            });
            self.replies.latest_take = Some(take);
            return Some((self.ticket(), question));
        }
        None
    }

    /// Shows the words received so far.
    pub fn stream(&mut self, ticket: Ticket, text: &str, origin: Origin) -> Result<(), Stale> {
        if !self.awaits(ticket) {
            return Err(Stale);
        }
        let turn = self.replies.turn.as_mut().ok_or(Stale)?;
        turn.origin = origin;
        let entry = turn.entry;
        let take = turn.take(turn.question.read(text, Script::read_so_far));
        self.edit_round(entry, |round| round.record(take));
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
        let was_cut = outcome.trace.was_cut();
        let (take, pause) = match outcome.ending {
            Ending::Answered { mut answer, origin } => {
                if let Some(summary) = answer.summary.take()
                    && turn.summary == self.summary
                {
                    self.summary = summary.clone();
                    self.note(Change::Summary(summary));
                }
                (
                    Take { origin, ..turn.take(answer) },
                    was_cut.then(|| Pause::Failed(Cause::Cut.into())),
                )
            }
            Ending::GaveUp => (turn.latest_words(&outcome.trace), Some(Pause::GaveUp)),
            Ending::Failed { failure, .. } => {
                (turn.latest_words(&outcome.trace), Some(Pause::Failed(failure)))
            }
        };
        let went_well = pause.is_none();
        self.edit_round(turn.entry, |round| {
            round.record(Take { usage: outcome.trace.usage(), ..take });
            round.pause = pause;
        });
        self.note(Change::Trace(turn.take, outcome.trace));
        self.go_on(turn.entry, went_well);
        Ok(())
    }

    /// Forgets the request in flight, without touching its entry.
    pub(super) fn abandon_turn(&mut self) {
        self.replies.turn = None;
        self.end_round();
    }

    /// Whether the next request would write into an entry that is still unfinished.
    pub(super) fn wants_unfinished_entry(&self) -> bool {
        let Some(&Want::Again(id)) = self.replies.wanted.front() else { return false };
        self.entry(id).and_then(Entry::round).and_then(Round::pause) == Some(&Pause::Unfinished)
    }

    pub(super) fn awaits(&self, ticket: Ticket) -> bool {
        self.replies.turn.is_some() && ticket == self.ticket()
    }

    /// Bots that still wait for a request of their own are not asked.
    fn end_round(&mut self) {
        self.hush();
        self.replies.wanted.retain(|want| !matches!(want, Want::Solo { follows: true, .. }));
    }

    fn go_on(&mut self, finished: Id, went_well: bool) {
        if !went_well {
            self.end_round();
        }
        let Chatter::RoundsLeft(left) = self.replies.chatter else { return };
        if self.repeats_earlier(finished) {
            self.replies.chatter = Chatter::Repeated;
        } else if !self.wants_reply() {
            self.replies.chatter = left.checked_sub(1).map_or(Chatter::Off, Chatter::RoundsLeft);
            self.replies.wanted.extend((left > 0).then_some(Want::Round));
        }
    }

    /// Whether half or more of an entry's lines have just been said.
    fn repeats_earlier(&self, entry: Id) -> bool {
        let Ok(at) = self.index_of(entry) else { return false };
        let earlier =
            self.entries[at.saturating_sub(ENTRIES_COMPARED)..at].iter().flat_map(Entry::lines);
        let lines = self.entries[at].lines();
        let repeats =
            lines.iter().filter(|line| earlier.clone().any(|old| is_alike(&old.text, &line.text)));
        2 * repeats.count() >= lines.len()
    }

    fn want(&mut self, want: Want) {
        if !self.replies.wanted.contains(&want) {
            self.replies.wanted.push_back(want);
        }
    }

    fn open_round(&mut self, want: &Want, id: Id) -> Option<(Id, Round)> {
        let (asked, follows) = match *want {
            Want::Again(entry) => return Some((entry, self.entry(entry)?.round()?.clone())),
            Want::Solo { bot, follows } => {
                (vec![self.room.unmuted().find(|present| present.id == bot)?.id], follows)
            }
            Want::Round => {
                let mut speakers = speakers::next(&self.room, &self.entries);
                while self.room.has_separate_requests && speakers.len() > 1 {
                    self.replies
                        .wanted
                        .push_front(Want::Solo { bot: speakers.pop()?, follows: true });
                }
                (speakers, false)
            }
        };
        Some((id, Round { asked, follows, ..Round::new(id) }))
    }

    fn ticket(&self) -> Ticket {
        Ticket { room: self.room.id(), version: self.replies.latest_take.map_or(0, Id::millis) }
    }
}

impl Turn {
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
        Take { id: self.take, lines: voiced.lines, origin, usage: None }
    }
}

/// Whether two texts share four fifths of their triples of letters, which suits any script.
fn is_alike(a: &str, b: &str) -> bool {
    let triples = |text: &str| {
        let letters: Vec<_> = text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
        letters.windows(3).map(<[char]>::to_vec).collect::<HashSet<_>>()
    };
    let first = triples(a);
    let second = triples(b);
    a == b || 5 * first.intersection(&second).count() > 4 * first.union(&second).count()
}
