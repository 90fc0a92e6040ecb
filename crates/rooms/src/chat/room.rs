//! A room and its cast.

use serde::{Deserialize, Serialize};

use crate::{Id, Language};

/// A bot's number in its room, from 1. It is never changed or given to another bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BotId(pub u32);

/// A character whom the model voices.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bot {
    /// What its messages are filed under.
    pub id: BotId,
    /// What it is called.
    pub name: String,
    /// An emoji or a letter.
    pub avatar: String,
    /// How it behaves, in the user's words.
    pub personality: String,
}

impl Bot {
    /// The longest name, in characters.
    pub const MAX_NAME_CHARS: usize = 40;
    /// The longest personality, in characters.
    pub const MAX_PERSONALITY_CHARS: usize = 20_000;

    pub(crate) fn new(id: BotId, name: &str, avatar: &str, personality: &str) -> Self {
        Self { id, name: name.into(), avatar: avatar.into(), personality: personality.into() }
    }

    /// Enough of it to draw.
    pub(crate) fn without_personality(&self) -> Self {
        Self::new(self.id, &self.name, &self.avatar, "")
    }

    fn check(&self, earlier: &[Self]) -> Result<(), CastError> {
        let name = self.name.to_lowercase();
        let reads_as_label = name == "user"
            || name.chars().all(char::is_numeric)
            || name.contains([':', '：', '\n']);
        if name.is_empty() {
            Err(CastError::Nameless)
        } else if self.name.chars().count() > Self::MAX_NAME_CHARS {
            Err(CastError::LongName)
        } else if reads_as_label {
            Err(CastError::ReservedName(self.name.clone()))
        } else if earlier.iter().any(|bot| bot.id == self.id || bot.name.to_lowercase() == name) {
            Err(CastError::SameName(self.name.clone()))
        } else if self.personality.chars().count() > Self::MAX_PERSONALITY_CHARS {
            Err(CastError::LongPersonality(self.name.clone()))
        } else {
            Ok(())
        }
    }
}

/// Why a cast cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CastError {
    /// Too few bots or too many.
    #[error("a room has 1 to {} bots", Room::MAX_BOTS)]
    Count,
    /// A name is empty.
    #[error("a bot has no name")]
    Nameless,
    /// A name is over the limit.
    #[error("a name is too long")]
    LongName,
    /// In a reply, this name could not be told from a label.
    #[error("{0} cannot be a name")]
    ReservedName(String),
    /// In a reply, two bots could not be told apart.
    #[error("two bots are called {0}")]
    SameName(String),
    /// This bot's personality is over the limit.
    #[error("the personality of {0} is too long")]
    LongPersonality(String),
}

/// Who is in a chat. Its messages are stored apart, so that adding one leaves this alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    id: Id,
    title: String,
    /// What the bots speak until the user writes in another language.
    language: Language,
    bots: Vec<Bot>,
    /// Bots that have left, kept for the sake of their old messages.
    former: Vec<Bot>,
}

impl Room {
    /// The largest cast.
    pub const MAX_BOTS: usize = 12;

    pub(crate) fn new(id: Id, title: &str, language: Language, bots: Vec<Bot>) -> Self {
        Self { id, title: title.into(), language, bots, former: Vec::new() }
    }

    /// Names the room.
    pub const fn id(&self) -> Id {
        self.id
    }

    /// What the user calls it.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The cast, in the order that a prompt numbers them.
    pub fn bots(&self) -> &[Bot] {
        &self.bots
    }

    /// A bot that is here, or once was.
    pub fn bot(&self, id: BotId) -> Option<&Bot> {
        self.bots.iter().chain(&self.former).find(|bot| bot.id == id)
    }

    /// A nameless bot to add to a draft of the cast.
    pub fn recruit(&self, draft: &[Bot]) -> Bot {
        const AVATARS: [&str; 9] = ["🐰", "🐼", "🦉", "🐸", "🐯", "🐨", "🐙", "🦔", "🐳"];
        let ids = self.bots.iter().chain(&self.former).chain(draft).map(|bot| bot.id.0);
        let id = BotId(ids.max().unwrap_or(0).saturating_add(1));
        let avatar =
            AVATARS.into_iter().find(|&avatar| draft.iter().all(|bot| bot.avatar != avatar));
        Bot::new(id, "", avatar.unwrap_or("🤖"), "")
    }

    pub(crate) const fn language(&self) -> Language {
        self.language
    }

    pub(crate) fn set_cast(&mut self, mut cast: Vec<Bot>) -> Result<(), CastError> {
        if !(1..=Self::MAX_BOTS).contains(&cast.len()) {
            return Err(CastError::Count);
        }
        for bot in &mut cast {
            bot.name = bot.name.trim().into();
        }
        cast.iter().enumerate().try_for_each(|(at, bot)| bot.check(&cast[..at]))?;
        self.former.append(&mut self.bots);
        self.former.retain(|bot| cast.iter().all(|kept| kept.id != bot.id));
        self.bots = cast;
        Ok(())
    }
}
