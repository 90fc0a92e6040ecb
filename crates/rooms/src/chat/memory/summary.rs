use serde::{Deserialize, Serialize};

use super::{Chapter, ChapterState};
use crate::{Id, chat::Audience, record::is_default};

/// What happened before the messages that the model is shown, and what it must not forget.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// The fresh chapters that every bot knows, as one text.
    pub text: String,
    /// The last entry that those stand in for.
    through: Option<Id>,
    /// In the order of their ends.
    #[serde(default, skip_serializing_if = "is_default")]
    chapters: Vec<Chapter>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) facts: Vec<Fact>,
}

/// Something that is in every request of the bots that know it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fact {
    /// Tells it from the others.
    pub id: Id,
    /// The words.
    pub text: String,
    /// Who knows.
    #[serde(default, skip_serializing_if = "is_default")]
    pub audience: Audience,
    /// The entry that it was pinned from.
    pub(in crate::chat) source: Option<Id>,
}

impl Summary {
    /// Oldest first.
    pub fn chapters(&self) -> &[Chapter] {
        &self.chapters
    }

    /// In the order that they were pinned.
    pub fn facts(&self) -> &[Fact] {
        &self.facts
    }

    /// Makes one chapter of a text that the first release stored, or that a program has set.
    pub(in crate::chat) fn reconciled(mut self) -> Self {
        if self.text != self.joined() {
            let text = self.text.clone();
            let through = self.through;
            self.replace_common(&text, through);
        }
        self
    }

    /// As it was before this entry was written.
    pub(in crate::chat) fn before(&self, entry: Id) -> Self {
        let mut earlier = self.clone();
        earlier.facts.retain(|fact| fact.source < Some(entry));
        earlier.edit(|chapters| chapters.retain(|chapter| chapter.as_of < Some(entry)));
        earlier
    }

    /// Every change to the chapters goes through here, to keep the text true to them.
    pub(in crate::chat) fn edit(&mut self, edit: impl FnOnce(&mut Vec<Chapter>)) {
        edit(&mut self.chapters);
        self.chapters.retain(|chapter| !chapter.text.is_empty() || chapter.through.is_some());
        self.chapters.sort_by_key(|chapter| chapter.through);
        self.text = self.joined();
        self.through = self.common().filter_map(|chapter| chapter.through).max();
    }

    /// Puts one chapter in the place of all that [`Self::text`] is made of.
    pub(super) fn rewrite(&mut self, text: &str) {
        self.replace_common(text, self.through);
    }

    fn replace_common(&mut self, text: &str, through: Option<Id>) {
        let whole = Chapter {
            after: self.common().map(|chapter| chapter.after).min().flatten(),
            through,
            as_of: self.common().map(|chapter| chapter.as_of).max().flatten().or(through),
            untold: self.common().flat_map(|chapter| chapter.untold.clone()).collect(),
            ..Chapter::new(through.unwrap_or(Id::new(0, 0)), text)
        };
        self.edit(|chapters| {
            chapters.retain(|chapter| !is_common(chapter));
            chapters.extend((!whole.text.is_empty()).then_some(whole));
        });
    }

    /// Marks the chapters that tell of an entry which has changed.
    pub(super) fn outdate(&mut self, entry: Id, heard_by: &Audience) {
        self.edit(|chapters| {
            for chapter in
                chapters.iter_mut().filter(|it| it.is_fresh() && it.covers(entry, heard_by))
            {
                chapter.state = ChapterState::Stale;
            }
        });
    }

    /// Drops the sentences that repeat a message that is gone. `kept` is what is still said.
    pub(super) fn forget(&mut self, entry: Id, gone: &str, kept: &str) {
        let gone = gone.to_lowercase();
        let kept = kept.to_lowercase();
        // A model cannot have repeated a message that came after it wrote.
        let may_repeat =
            |chapter: &&mut Chapter| chapter.origin.is_none() || chapter.as_of >= Some(entry);
        self.edit(|chapters| {
            chapters.iter_mut().filter(may_repeat).for_each(|it| it.forget(&gone, &kept));
        });
    }

    fn common(&self) -> impl Iterator<Item = &Chapter> {
        self.chapters.iter().filter(|chapter| is_common(chapter))
    }

    fn joined(&self) -> String {
        self.common().map(|chapter| chapter.text.as_str()).collect::<Vec<_>>().join("\n")
    }
}

fn is_common(chapter: &Chapter) -> bool {
    chapter.is_fresh() && chapter.audience.is_everyone()
}
