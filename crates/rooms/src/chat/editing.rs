//! Changing what has been said.

use madang_llm::Origin;

use super::{Author, BotId, Change, Chat, Content, Entry, Line, Round, Take, speakers};
use crate::{Id, MessageError};

/// One message: an entry of the user's, or a line of the version on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MessageRef {
    /// The entry.
    pub entry: Id,
    /// The line, which is 0 for the user.
    pub line: usize,
}

impl Chat {
    /// Rewrites a message. A bot's is marked, because it is no longer the model's own.
    pub fn edit(&mut self, place: MessageRef, text: &str) -> Result<(), MessageError> {
        let text = MessageError::check(text)?;
        match self.entry(place.entry).map(|entry| &entry.content) {
            Some(Content::User(_)) => self.reword(place.entry, text),
            _ => self.edit_round(place.entry, |round| {
                let line = round
                    .takes
                    .get_mut(round.shown)
                    .and_then(|take| take.lines.get_mut(place.line));
                if let Some(line) = line.filter(|line| line.text != text) {
                    (line.text, line.author) = (text.into(), Some(Author::User));
                }
            }),
        }
        Ok(())
    }

    /// If the new words name other bots, those are the ones that a regenerated reply asks.
    fn reword(&mut self, id: Id, text: &str) {
        let Ok(at) = self.index_of(id) else { return };
        let before = speakers::next(&self.room, &self.entries[..=at]);
        self.put(Entry { id, content: Content::User(text.into()) });
        let mut asked = speakers::next(&self.room, &self.entries[..=at]);
        if asked != before
            && let Some(reply) = self.entries.get(at + 1)
        {
            if self.room.has_separate_requests {
                asked.truncate(1);
            }
            self.edit_round(reply.id, |round| round.asked = asked);
        }
    }

    /// Deletes a message, unless it is still arriving.
    pub fn delete(&mut self, place: MessageRef) {
        let Some(entry) =
            self.entry(place.entry).filter(|entry| self.streaming() != Some(entry.id))
        else {
            return;
        };
        let whole = entry.clone();
        self.edit_round(place.entry, |round| {
            if let Some(take) =
                round.takes.get_mut(round.shown).filter(|take| place.line < take.lines.len())
            {
                take.lines.remove(place.line);
            }
            round.drop_empty_takes();
        });
        if self.entry(place.entry).is_some_and(|entry| entry.lines().is_empty()) {
            self.entries.retain(|entry| entry.id != place.entry);
            self.note(Change::Removed(place.entry));
        }
        self.deleted = Some(whole);
    }

    /// Whether the last deletion can be undone.
    pub const fn can_undelete(&self) -> bool {
        self.deleted.is_some()
    }

    /// Undoes the last deletion.
    pub fn undelete(&mut self) {
        if let Some(entry) = self.deleted.take() {
            self.put(entry);
        }
    }

    /// Shows another version of a reply. The one on show is what the model reads later.
    pub fn show_version(&mut self, entry: Id, version: usize) {
        self.edit_round(entry, |round| {
            round.shown = version.min(round.takes.len().saturating_sub(1));
        });
    }

    /// Adds the first message of a character card.
    pub(super) fn greet(&mut self, bot: BotId, text: &str, fresh: Id) {
        let id = self.next_id(fresh);
        let line = Line { bot, text: text.into(), author: Some(Author::Card) };
        let mut round = Round { asked: vec![bot], ..Round::new(id) };
        round.record(Take { id, lines: vec![line], origin: Origin::Fallback, usage: None });
        self.put(Entry { id, content: Content::Bots(round) });
    }

    pub(super) fn edit_round(&mut self, id: Id, edit: impl FnOnce(&mut Round)) {
        if let Some(mut round) = self.entry(id).and_then(Entry::round).cloned() {
            edit(&mut round);
            self.put(Entry { id, content: Content::Bots(round) });
        }
    }
}
