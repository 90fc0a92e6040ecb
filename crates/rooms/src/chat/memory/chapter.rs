use madang_llm::Origin;
use serde::{Deserialize, Serialize};

use crate::{
    Id,
    chat::{Audience, macros::digest},
    record::is_default,
};

/// In bytes, so that two Korean or Japanese characters count.
const SHORTEST_TELLTALE: usize = 4;
const SENTENCE_ENDS: [char; 5] = ['.', '!', '?', '。', '\n'];

/// The summary of a stretch of messages.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chapter {
    /// Tells it from the others.
    pub id: Id,
    /// What happened.
    pub text: String,
    /// The bots that knew everything in the request that wrote it. No other is ever shown it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub audience: Audience,
    /// Whether it is sent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub state: ChapterState,
    /// Nothing if the user wrote it.
    pub origin: Option<Origin>,
    /// The stretch begins after this entry.
    pub(in crate::chat) after: Option<Id>,
    /// It ends with this one. With none, the chapter stands in for no message.
    pub(in crate::chat) through: Option<Id>,
    /// The latest entry that its writer saw.
    pub(in crate::chat) as_of: Option<Id>,
    /// Secrets in the stretch that no chapter tells of. Those who know them go on reading them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::chat) untold: Vec<Id>,
}

/// Whether a chapter is true to its messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ChapterState {
    /// It is, and is sent in their place.
    #[default]
    Fresh,
    /// One of them has changed since, so they are sent in its place.
    Stale,
    /// It has yet to be written, because no request could hold its messages.
    Unwritten,
}

impl Chapter {
    /// One that is known to all, and stands in for nothing.
    pub(in crate::chat) fn new(id: Id, text: &str) -> Self {
        Self {
            id,
            text: text.trim().into(),
            audience: Audience::Everyone,
            state: ChapterState::Fresh,
            origin: None,
            after: None,
            through: None,
            as_of: None,
            untold: Vec::new(),
        }
    }

    /// The time of the last message that it stands in for.
    pub const fn end(&self) -> Option<Id> {
        self.through
    }

    pub(in crate::chat) fn is_fresh(&self) -> bool {
        self.state == ChapterState::Fresh
    }

    pub(in crate::chat) fn spans(&self, entry: Id) -> bool {
        self.after < Some(entry) && Some(entry) <= self.through
    }

    /// Whether it tells of an entry that this audience heard.
    pub(in crate::chat) fn covers(&self, entry: Id, heard_by: &Audience) -> bool {
        self.spans(entry) && heard_by.contains(&self.audience)
    }

    /// The part of it that ends before this entry, which has yet to be written.
    pub(in crate::chat) fn unwritten_before(&self, entry: Id) -> Option<Self> {
        let through = entry.predecessor()?;
        // Chapters for two audiences may both have a part that ends there.
        let salt = digest(&format!("{}{through}", self.id)) % u64::from(u32::MAX);
        let id = Id::new(through.millis(), salt.try_into().ok()?);
        self.spans(through).then(|| Self {
            audience: self.audience.clone(),
            state: ChapterState::Unwritten,
            after: self.after,
            through: Some(through),
            as_of: Some(through),
            ..Self::new(id, "")
        })
    }

    /// Drops the sentences that repeat a message that is gone. `kept` is what is still said
    /// elsewhere, whose words prove nothing. Both are in lower case.
    pub(super) fn forget(&mut self, gone: &str, kept: &str) {
        // A model rewords what it sums up. A summary that the user wrote has to quote it whole.
        let pieces = match self.through {
            Some(_) => gone.split(|c: char| !c.is_alphanumeric()).collect(),
            None => vec![gone.trim_end_matches(SENTENCE_ENDS)],
        };
        let telltales: Vec<_> = pieces
            .into_iter()
            .filter(|piece| piece.len() >= SHORTEST_TELLTALE && !kept.contains(piece))
            .collect();
        let is_clean = |sentence: &&str| {
            let sentence = sentence.to_lowercase();
            !telltales.iter().any(|piece| sentence.contains(piece))
        };
        let text: String = self.text.split_inclusive(SENTENCE_ENDS).filter(is_clean).collect();
        self.text = text.trim().into();
        if self.text.is_empty() && self.is_fresh() {
            self.state = ChapterState::Stale;
        }
    }
}
