//! How the user, and changes to the messages, change what a room remembers.

use super::{Chapter, ChapterState, Fact, Summary};
use crate::{
    Id,
    chat::{Audience, Change, Chat, Entry, MessageRef, knowledge::WANTED_TALK},
};

/// Why a fact is not pinned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PinError {
    /// It holds only spaces.
    #[error("the fact is empty")]
    Empty,
    /// It is over [`Fact::MAX_CHARS`].
    #[error("the fact is too long")]
    TooLong,
    /// The room has [`Fact::MAX_COUNT`] already.
    #[error("too many facts are pinned")]
    TooMany,
}

impl Fact {
    /// The longest one, in characters.
    pub const MAX_CHARS: usize = 4_000;
    /// The most in one room.
    pub const MAX_COUNT: usize = 200;
}

impl Chat {
    /// Rewrites all that every bot knows of the summary. An empty one stands in for nothing.
    pub fn edit_summary(&mut self, text: &str) {
        self.summary.rewrite(text);
        self.note(Change::Summary(self.summary.clone()));
    }

    /// Rewrites a chapter, which is then fresh. An emptied one has yet to be written.
    pub(in crate::chat) fn edit_chapter(&mut self, id: Id, text: &str) {
        let rewrite = |chapter: &mut Chapter| {
            chapter.text = text.trim().into();
            chapter.origin = None;
            chapter.state =
                if chapter.text.is_empty() { ChapterState::Unwritten } else { ChapterState::Fresh };
        };
        self.change_summary(|summary| {
            summary.edit(|chapters| chapters.iter_mut().filter(|it| it.id == id).for_each(rewrite));
        });
    }

    /// Pins a fact that every bot knows.
    pub fn pin(&mut self, text: &str, fresh: Id) -> Result<(), PinError> {
        self.add_fact(Fact {
            id: fresh,
            text: text.trim().into(),
            audience: Audience::Everyone,
            source: None,
        })
    }

    /// Pins a message as a fact, for the bots that heard it.
    pub fn pin_message(&mut self, message: MessageRef, fresh: Id) -> Result<(), PinError> {
        let entry = self.entry(message.entry).ok_or(PinError::Empty)?;
        let (name, words) = self.room.messages(entry).nth(message.line).ok_or(PinError::Empty)?;
        self.add_fact(Fact {
            id: fresh,
            text: format!("{name}: {words}"),
            audience: self.audience(entry.id).clone(),
            source: Some(entry.id),
        })
    }

    fn add_fact(&mut self, mut fact: Fact) -> Result<(), PinError> {
        let facts = self.summary.facts();
        if fact.text.is_empty() {
            return Err(PinError::Empty);
        } else if fact.text.chars().count() > Fact::MAX_CHARS {
            return Err(PinError::TooLong);
        } else if facts
            .iter()
            .any(|known| known.text == fact.text && known.audience == fact.audience)
        {
            return Ok(());
        } else if facts.len() >= Fact::MAX_COUNT {
            return Err(PinError::TooMany);
        }
        fact.id = fact.id.after(facts.last().map(|last| last.id));
        self.change_summary(|summary| summary.facts.push(fact));
        Ok(())
    }

    pub(in crate::chat) fn unpin(&mut self, id: Id) {
        self.change_summary(|summary| summary.facts.retain(|fact| fact.id != id));
    }

    /// An entry has changed, so no summary that tells of it holds, written or on its way.
    pub(in crate::chat) fn outdate_summary(&mut self, entry: Id) {
        self.distrust_summaries_under_way();
        let heard_by = self.audience(entry).clone();
        if self.summing.is_offered {
            self.change_summary(|summary| summary.outdate(entry, &heard_by));
        }
    }

    pub(in crate::chat) fn distrust_summaries_under_way(&mut self) {
        self.replies.distrust_summary();
        self.summing.restart();
    }

    /// Takes the former words of a message out of the summary. A fact that was pinned from them
    /// gets the new wording, or with none goes too.
    pub(in crate::chat) fn forget_words(&mut self, entry: Id, old: &str, new: Option<&str>) {
        let kept: Vec<&str> = self.entries.iter().flat_map(Entry::texts).collect();
        let kept = kept.join("\n");
        let is_entry_gone = self.entry(entry).is_none();
        let follow = |fact: &mut Fact| {
            // The message may have been continued since it was pinned.
            let mut cuts = fact.text.match_indices(": ").map(|(at, mark)| at + mark.len());
            let words_start = cuts.find(|&at| old.starts_with(&fact.text[at..]));
            match (words_start, new) {
                _ if fact.source != Some(entry) => true,
                (Some(at), Some(new)) => {
                    fact.text.replace_range(at.., new);
                    true
                }
                (found, _) => found.is_none() && !is_entry_gone,
            }
        };
        self.change_summary(|summary| {
            summary.facts.retain_mut(follow);
            summary.forget(entry, old, &kept);
        });
    }

    /// Empties the chapters that tell of an entry, since they may do so in any words.
    pub(in crate::chat) fn forget_entry(&mut self, entry: Id) {
        let heard_by = self.audience(entry).clone();
        self.change_summary(|summary| {
            summary.edit(|chapters| {
                for chapter in chapters.iter_mut().filter(|it| it.covers(entry, &heard_by)) {
                    chapter.text.clear();
                }
            });
        });
    }

    /// Begins the memory of an imported chat, which may have a summary of its first entries.
    pub(in crate::chat) fn adopt_summary(&mut self, summary: Option<(usize, String)>, id: Id) {
        let entry = |count: usize| Some(self.entries.get(count.checked_sub(1)?)?.id);
        let told = summary.map(|(count, text)| Chapter {
            through: entry(count),
            as_of: entry(count),
            ..Chapter::new(id.successor(), &text)
        });
        let after = told.as_ref().and_then(|chapter| chapter.through);
        let through = entry(self.entries.len().saturating_sub(WANTED_TALK));
        let untold = (after < through).then(|| Chapter {
            state: ChapterState::Unwritten,
            after,
            through,
            as_of: through,
            ..Chapter::new(id.successor().successor(), "")
        });
        self.change_summary(|summary| {
            summary.edit(|chapters| chapters.extend(told.into_iter().chain(untold)));
        });
    }

    pub(in crate::chat) fn change_summary(&mut self, change: impl FnOnce(&mut Summary)) {
        let before = self.summary.clone();
        change(&mut self.summary);
        if self.summary != before {
            self.note(Change::Summary(self.summary.clone()));
        }
    }

    /// The entries of a chapter's stretch that it does not tell of, and that some bot has to go on
    /// reading because no other chapter does.
    pub(in crate::chat) fn untold(&self, chapter: &Chapter) -> Vec<Id> {
        let is_told_to = |bot, entry, heard_by| {
            let mut chapters = self.summary.chapters().iter();
            chapters.any(|it| it.audience.includes(bot) && it.covers(entry, heard_by))
        };
        let is_untold = |&(&entry, heard_by): &(&Id, &'_ Audience)| {
            let mut hearers = self.room.bots.iter().filter(|bot| heard_by.includes(bot.id));
            chapter.spans(entry)
                && !chapter.covers(entry, heard_by)
                && hearers.any(|bot| !is_told_to(bot.id, entry, self.audience(entry)))
        };
        self.audiences.iter().filter(is_untold).map(|(&entry, _)| entry).collect()
    }
}
