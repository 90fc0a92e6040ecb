//! Changing what has been said.

use super::{Author, Change, Chat, Content, Entry, Round, speakers};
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
        let Some(entry) = self.entry(place.entry) else { return Ok(()) };
        if entry.texts().nth(place.line).is_none_or(|old| old == text) {
            return Ok(());
        }
        if entry.user_text().is_some() {
            self.reword(place.entry, text);
        } else {
            self.edit_round(place.entry, |round| {
                let take = &mut round.takes[round.shown];
                take.greeting = None;
                take.lines[place.line].text = text.into();
                take.lines[place.line].author = Some(Author::User);
            });
        }
        self.outdate_summary(place.entry);
        Ok(())
    }

    /// If the new words name other bots, those are the ones that a regenerated reply asks.
    fn reword(&mut self, id: Id, text: &str) {
        let Ok(at) = self.index_of(id) else { return };
        let before = speakers::next(&self.room, &self.entries[..=at], self.audience(id));
        self.put(Entry { id, content: Content::User(text.into()) });
        let asked = speakers::next(&self.room, &self.entries[..=at], self.audience(id));
        if asked != before
            && let Some(reply) = self.entries.get(at + 1)
        {
            self.edit_round(reply.id, |round| round.asked = asked);
        }
    }

    /// Deletes a message, unless it is still arriving. With the last message of the version on
    /// show, the whole reply goes: the other versions are ones that the user has passed over.
    pub fn delete(&mut self, place: MessageRef) {
        let Some(entry) =
            self.entry(place.entry).filter(|entry| self.streaming() != Some(entry.id))
        else {
            return;
        };
        let whole = entry.clone();
        match whole.lines().len() {
            count if place.line >= count.max(1) => return,
            0 | 1 => {
                self.entries.retain(|entry| entry.id != place.entry);
                self.note(Change::Removed(place.entry));
            }
            _ => self.edit_round(place.entry, |round| {
                round.takes[round.shown].lines.remove(place.line);
            }),
        }
        self.outdate_summary(place.entry);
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
        let Some((shown, count)) = self.entry(entry).and_then(Entry::round).map(Round::version)
        else {
            return;
        };
        let version = version.min(count.saturating_sub(1));
        if version != shown {
            self.edit_round(entry, |round| round.shown = version);
            self.outdate_summary(entry);
            self.note_greeting(entry);
        }
    }

    pub(super) fn edit_round(&mut self, id: Id, edit: impl FnOnce(&mut Round)) {
        if let Some(mut round) = self.entry(id).and_then(Entry::round).cloned() {
            edit(&mut round);
            self.put(Entry { id, content: Content::Bots(round) });
        }
    }
}
