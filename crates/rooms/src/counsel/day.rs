//! One day's conversation with the counsellor.

use madang_llm::{Cause, Ending, Origin, Outcome, Usage};
use serde::{Deserialize, Serialize};

use super::{Advice, Lookup, NextReply, ReplyFault, Settings, reply, suggests_self_harm};
use crate::{
    Id, Language, MessageError, Pause, Stale, Ticket,
    tone::{Lapse, Register},
};

/// One message of the log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    /// Dates it. For a reply it also names the trace.
    pub id: Id,
    /// Markdown.
    pub text: String,
    /// The user's own messages have none.
    pub origin: Option<Origin>,
    /// How a reply still missed its tone after the repairs.
    pub lapses: Vec<Lapse>,
    /// What it cost, if the service said.
    pub usage: Option<Usage>,
    /// A reply that broke off costs no turn, and can be asked for again.
    pub is_partial: bool,
    /// Whether the model saw a risk of self-harm in this message of the user's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_at_risk: bool,
    /// How this reply changed the level of speech, at the user's word.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tone_change: Option<ToneChange>,
    /// What the model looked up for this message of the user's, whether or not it then replied.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lookups: Vec<Lookup>,
}

/// A change of the level of speech.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ToneChange {
    /// What to go back to.
    pub from: Option<Register>,
    /// What the user asked for.
    pub to: Register,
}

/// Why a message is not sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SayError {
    /// It is empty or too long.
    #[error(transparent)]
    Message(#[from] MessageError),
    /// Today's turns are used up.
    #[error("no turns are left today")]
    NoTurns,
}

/// Today's log, and the reply that it is waiting for.
#[derive(Clone, Debug, Default)]
pub struct Counsel {
    notes: Vec<Note>,
    /// The notes of an earlier day that today carries on from.
    pub(super) recalled: Vec<Note>,
    wants_reply: bool,
    pub(super) asked: Option<Ticket>,
    pause: Option<Pause>,
}

impl Counsel {
    /// Oldest first.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Adds stored notes, each in place of any that is here with its id.
    pub fn merge(&mut self, stored: Vec<Note>) {
        self.notes.splice(..0, stored);
        self.notes.sort_by_key(|note| note.id);
        self.notes.dedup_by_key(|note| note.id);
    }

    /// Drops a note that was deleted, and the request that holds it.
    pub(super) fn forget(&mut self, id: Id) {
        self.notes.retain(|note| note.id != id);
        self.recalled.retain(|note| note.id != id);
        self.asked = None;
        self.pause = None;
        self.want_reply(self.wants_reply);
    }

    /// A turn is a whole reply, however many repairs it took.
    pub fn turns_left(&self, settings: &Settings) -> usize {
        settings
            .daily_turns
            .saturating_sub(self.notes.iter().filter(|note| note.is_whole_reply()).count())
    }

    /// Whether a reply is asked for or on its way.
    pub const fn is_busy(&self) -> bool {
        self.wants_reply || self.asked.is_some()
    }

    /// Whether the user has had the last whole word.
    pub fn is_unanswered(&self) -> bool {
        self.notes.last().is_some_and(|note| !note.is_whole_reply())
    }

    /// The user's last message, if it or the model's reading of it calls for the crisis lines.
    pub fn alarm(&self) -> Option<Id> {
        let mut said = self.notes.iter().rev().filter(|note| note.origin.is_none());
        let last = said.next()?;
        // The user may have written on while the model was reading.
        let is_seen = last.is_at_risk || said.next().is_some_and(|note| note.is_at_risk);
        (is_seen || suggests_self_harm(&last.text)).then_some(last.id)
    }

    /// Takes the reply so far, so that the crisis lines need not wait for its end.
    pub(super) fn preview(&mut self, ticket: Ticket, reply: &str) {
        if let Some(said) = self.note_mut(ticket.room) {
            said.is_at_risk |= reply::sees_risk(reply);
        }
    }

    /// Drops the request in flight, to send it again under other settings.
    pub(super) fn ask_afresh(&mut self) {
        self.wants_reply |= self.asked.take().is_some();
    }

    /// What went wrong with the last reply.
    pub const fn pause(&self) -> Option<&Pause> {
        self.pause.as_ref()
    }

    /// The released name of [`Self::pause`].
    #[deprecated(note = "renamed to `pause`")]
    pub const fn trouble(&self) -> Option<&Pause> {
        self.pause()
    }

    /// Adds a message of the user's, and returns it for storing.
    pub fn say(&mut self, text: &str, settings: &Settings, fresh: Id) -> Result<Note, SayError> {
        let text = MessageError::check(text)?;
        if self.turns_left(settings) <= usize::from(self.asked.is_some()) {
            return Err(SayError::NoTurns);
        }
        self.wants_reply = true;
        Ok(self.add(Note::new(fresh, text.into())))
    }

    /// Asks again for a reply that did not come, or withdraws the wish for one.
    pub fn want_reply(&mut self, wants: bool) {
        self.wants_reply = wants && self.is_unanswered();
    }

    /// The question to put to the model now, if there is one.
    pub fn next_reply(
        &mut self,
        settings: &Settings,
        language: Language,
    ) -> Option<(Ticket, NextReply)> {
        if self.asked.is_some()
            || !std::mem::take(&mut self.wants_reply)
            || self.turns_left(settings) == 0
        {
            return None;
        }
        let last_said = self.notes.iter().rposition(|note| note.origin.is_none())?;
        let ticket = Ticket { room: self.notes[last_said].id, version: self.notes.len() as u64 };
        (self.asked, self.pause) = (Some(ticket), None);
        let history = [self.recalled.as_slice(), &self.notes[..=last_said]].concat();
        Some((ticket, NextReply::new(settings, &history, language)))
    }

    /// Takes the end of the exchange, and returns the reply, if any, for storing.
    pub fn settle(
        &mut self,
        ticket: Ticket,
        question: NextReply,
        outcome: &Outcome<Advice, ReplyFault>,
        fresh: Id,
    ) -> Result<Option<Note>, Stale> {
        self.asked.take_if(|asked| *asked == ticket).ok_or(Stale)?;
        let was_cut = outcome.trace.was_cut();
        if let Some(said) = self.note_mut(ticket.room) {
            let replies = outcome.trace.attempts.iter().map(|attempt| &attempt.reply);
            let mut written = replies.flat_map(|reply| {
                reply.calls.iter().map(|call| &call.arguments).chain([&reply.text])
            });
            said.is_at_risk |= written.any(|text| reply::sees_risk(text));
            said.lookups.extend(question.lookup);
        }
        let (advice, origin) = match &outcome.ending {
            Ending::Answered { answer, origin } => {
                self.pause = was_cut.then(|| Pause::Failed(Cause::Cut.into()));
                (Some(answer.clone()), *origin)
            }
            // Words in the wrong tone are still better than none.
            Ending::GaveUp => {
                self.pause = question.latest.is_none().then_some(Pause::GaveUp);
                (question.latest, Origin::Fallback)
            }
            Ending::Failed { failure, .. } if question.latest.is_some() => {
                self.pause = Some(Pause::Failed(failure.clone()));
                (question.latest, Origin::Fallback)
            }
            // The words so far are the model's own, and only unfinished.
            Ending::Failed { failure, partial } => {
                self.pause = Some(Pause::Failed(failure.clone()));
                let call =
                    outcome.trace.attempts.last().and_then(|attempt| attempt.reply.calls.first());
                let words = reply::words_so_far(call.map_or(partial, |call| &call.arguments));
                let origin =
                    if outcome.faults.is_empty() { Origin::FirstTry } else { Origin::Repaired };
                (Advice::unchecked(&words), origin)
            }
        };
        let Some(Advice { text, lapses, new_register }) = advice else { return Ok(None) };
        let note = Note {
            origin: Some(origin),
            lapses,
            usage: outcome.trace.usage(),
            is_partial: self.pause.is_some(),
            tone_change: new_register.map(|to| ToneChange { from: question.tone.register, to }),
            ..Note::new(fresh, text)
        };
        Ok(Some(self.answer(ticket.room, note)))
    }

    /// A reply goes before whatever the user has said since it was asked for.
    fn answer(&mut self, said: Id, reply: Note) -> Note {
        let is_later = |note: &Note| note.origin.is_none() && note.id > said;
        let Some(at @ 1..) = self.notes.iter().position(is_later) else { return self.add(reply) };
        let reply = Note { id: self.notes[at - 1].id.successor(), ..reply };
        self.notes.insert(at, reply.clone());
        reply
    }

    fn note_mut(&mut self, id: Id) -> Option<&mut Note> {
        self.notes.iter_mut().find(|note| note.id == id)
    }

    fn add(&mut self, note: Note) -> Note {
        let note = Note { id: note.id.after(self.notes.last().map(|last| last.id)), ..note };
        self.notes.push(note.clone());
        note
    }
}

impl Note {
    const fn new(id: Id, text: String) -> Self {
        Self {
            id,
            text,
            origin: None,
            lapses: Vec::new(),
            usage: None,
            is_partial: false,
            is_at_risk: false,
            tone_change: None,
            lookups: Vec::new(),
        }
    }

    const fn is_whole_reply(&self) -> bool {
        self.origin.is_some() && !self.is_partial
    }
}
