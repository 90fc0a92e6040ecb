//! An open room: its latest entries, and the reply that it is waiting for.

use std::mem;

use madang_llm::{Cause, Ending, Origin, Outcome, Trace};

use super::{
    Bot, CastError, Content, Entry, Line, NextRound, Room, Round, RoundFault, Take, Trouble,
};
use crate::{Id, Stale, Ticket};

/// The longest message that a user can send, in characters.
pub const MAX_MESSAGE_CHARS: usize = 20_000;

/// Why a message is not sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MessageError {
    /// It holds only spaces.
    #[error("the message is empty")]
    Empty,
    /// It is over [`MAX_MESSAGE_CHARS`].
    #[error("the message is too long")]
    TooLong,
}

impl MessageError {
    /// The message, trimmed, if it can be sent.
    pub(crate) fn check(text: &str) -> Result<&str, Self> {
        match text.trim().chars().count() {
            0 => Err(Self::Empty),
            1..=MAX_MESSAGE_CHARS => Ok(text.trim()),
            _ => Err(Self::TooLong),
        }
    }
}

/// Something for the shell to store. Each is small, however long the room is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// The room is new, or its cast has changed.
    Room(Room),
    /// An entry is new or has changed.
    Entry(Entry),
    /// A try has ended.
    Trace(Id, Trace),
}

/// A room with its conversation.
#[derive(Clone, Debug)]
pub struct Chat {
    room: Room,
    /// A starter room is stored only once it is used, so until then it follows the language.
    is_stored: bool,
    entries: Vec<Entry>,
    /// Whether the user has asked for a reply that has not been requested yet.
    wants_reply: bool,
    turn: Option<Turn>,
    turns_begun: u64,
    changes: Vec<Change>,
}

/// The request in flight.
#[derive(Clone, Debug)]
struct Turn {
    entry: Id,
    take: Id,
    /// The tag of the words shown so far.
    origin: Origin,
    /// Holds the cast as the model was told it, in case it is edited meanwhile.
    question: NextRound,
}

impl Chat {
    /// A room that has never been stored.
    pub fn new(room: Room) -> Self {
        Self { is_stored: false, ..Self::resume(room, Vec::new()) }
    }

    /// A stored room with its latest entries, oldest first. It asks for nothing by itself.
    pub fn resume(room: Room, entries: Vec<Entry>) -> Self {
        let (wants_reply, turn, turns_begun, changes) = (false, None, 0, Vec::new());
        Self { room, is_stored: true, entries, wants_reply, turn, turns_begun, changes }
    }

    /// Who is here.
    pub const fn room(&self) -> &Room {
        &self.room
    }

    /// Whether the user has done anything here.
    pub const fn is_used(&self) -> bool {
        self.is_stored
    }

    /// The entries that are loaded, oldest first.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Loads entries from before the ones that are here.
    pub fn prepend(&mut self, mut older: Vec<Entry>) {
        older.retain(|entry| self.entries.first().is_none_or(|first| entry.id < first.id));
        self.entries.splice(..0, older);
    }

    /// The entry that a reply is streaming into.
    pub fn streaming(&self) -> Option<Id> {
        self.turn.as_ref().map(|turn| turn.entry)
    }

    /// Whether a reply is asked for, and waits for a connection or for the one before it.
    pub const fn wants_reply(&self) -> bool {
        self.wants_reply
    }

    /// Replaces the cast. Old messages keep their speakers.
    pub fn set_cast(&mut self, cast: Vec<Bot>) -> Result<(), CastError> {
        self.room.set_cast(cast)?;
        self.store_room();
        Ok(())
    }

    /// Adds a message of the user's, and asks for a reply.
    pub fn say(&mut self, text: &str, fresh: Id) -> Result<(), MessageError> {
        let text = MessageError::check(text)?;
        if !self.is_stored {
            self.store_room();
        }
        let entry = Entry { id: self.next_id(fresh), content: Content::User(text.into()) };
        self.changes.push(Change::Entry(entry.clone()));
        self.entries.push(entry);
        self.wants_reply = true;
        Ok(())
    }

    /// Asks again for the last reply.
    pub const fn retry(&mut self) {
        self.wants_reply |= self.turn.is_none() && !self.entries.is_empty();
    }

    /// Withdraws a wish for a reply. The shell cancels the request in flight, and settles it.
    pub const fn stop(&mut self) {
        self.wants_reply = false;
    }

    /// The question to put to the model now, if there is one.
    pub fn next_round(&mut self, fresh: Id) -> Option<(Ticket, NextRound)> {
        if self.turn.is_some() || !mem::take(&mut self.wants_reply) {
            return None;
        }
        let take = self.next_id(fresh);
        if let Content::User(_) = self.entries.last()?.content {
            let round = Round { takes: Vec::new(), shown: 0, last_try: take, trouble: None };
            self.entries.push(Entry { id: take, content: Content::Bots(round) });
        }
        let (entry, history) = self.entries.split_last()?;
        let question = NextRound::new(&self.room, history);
        let turn =
            Turn { entry: entry.id, take, origin: Origin::FirstTry, question: question.clone() };
        self.edit_round(turn.entry, |round| {
            (round.last_try, round.trouble) = (take, Some(Trouble::Unfinished));
        });
        self.turn = Some(turn);
        self.turns_begun += 1;
        Some((self.ticket(), question))
    }

    /// Shows the words received so far.
    pub fn stream(&mut self, ticket: Ticket, text: &str, origin: Origin) -> Result<(), Stale> {
        let is_current = ticket == self.ticket();
        let turn = self.turn.as_mut().filter(|_| is_current).ok_or(Stale)?;
        turn.origin = origin;
        let (entry, take) = (turn.entry, turn.take(turn.question.lines_so_far(text)));
        self.edit_round(entry, |round| round.record(take));
        Ok(())
    }

    /// Takes the end of the exchange. Whatever failed, the words received are kept.
    pub fn settle(
        &mut self,
        ticket: Ticket,
        outcome: Outcome<Vec<Line>, RoundFault>,
    ) -> Result<(), Stale> {
        let is_current = ticket == self.ticket();
        let turn = self.turn.take_if(|_| is_current).ok_or(Stale)?;
        let was_cut = outcome.trace.attempts.last().is_some_and(|attempt| attempt.reply.cut);
        let (take, trouble) = match outcome.ending {
            Ending::Answered { answer, origin } => (
                Take { origin, ..turn.take((answer, true)) },
                was_cut.then(|| Trouble::Failed(Cause::Cut.into())),
            ),
            Ending::GaveUp => (turn.take((Vec::new(), true)), Some(Trouble::GaveUp)),
            Ending::Failed { failure, partial } => {
                (turn.take(turn.question.lines_of(&partial)), Some(Trouble::Failed(failure)))
            }
        };
        self.edit_round(turn.entry, |round| {
            round.record(Take { usage: outcome.trace.usage(), ..take });
            round.trouble = trouble;
        });
        self.changes.push(Change::Trace(turn.take, outcome.trace));
        Ok(())
    }

    /// What has changed since the last call.
    pub fn take_changes(&mut self) -> Vec<Change> {
        mem::take(&mut self.changes)
    }

    const fn ticket(&self) -> Ticket {
        Ticket { room: self.room.id(), version: self.turns_begun }
    }

    fn next_id(&self, fresh: Id) -> Id {
        fresh.after(self.entries.last().map(|entry| match &entry.content {
            Content::User(_) => entry.id,
            Content::Bots(round) => round.last_try,
        }))
    }

    fn store_room(&mut self) {
        self.is_stored = true;
        self.changes.push(Change::Room(self.room.clone()));
    }

    fn edit_round(&mut self, id: Id, edit: impl FnOnce(&mut Round)) {
        if let Some(entry) = self.entries.iter_mut().rfind(|entry| entry.id == id)
            && let Content::Bots(round) = &mut entry.content
        {
            edit(round);
            self.changes.retain(|change| !matches!(change, Change::Entry(older) if older.id == id));
            self.changes.push(Change::Entry(entry.clone()));
        }
    }
}

impl Turn {
    fn take(&self, (lines, is_labelled): (Vec<Line>, bool)) -> Take {
        let origin = if is_labelled { self.origin } else { Origin::Fallback };
        Take { id: self.take, lines, origin, usage: None }
    }
}
