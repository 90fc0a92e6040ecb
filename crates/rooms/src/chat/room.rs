//! A room and its cast.

use serde::{Deserialize, Serialize};

use crate::{Id, Language, tone::Tone};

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
    /// How it speaks. A lapse is marked, and not repaired.
    pub tone: Tone,
    /// How often it is asked to speak.
    pub talkativeness: Talkativeness,
    /// A muted bot is not asked, and its lines are dropped from a reply.
    pub is_muted: bool,
}

/// How often a bot is asked to speak.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Talkativeness {
    /// At least every fifth round.
    Quiet,
    /// At least every fourth round.
    #[default]
    Normal,
    /// At least every other round.
    Chatty,
}

impl Bot {
    /// The longest name, in characters.
    pub const MAX_NAME_CHARS: usize = 40;
    /// The longest personality, in characters.
    pub const MAX_PERSONALITY_CHARS: usize = 50_000;

    pub(crate) fn new(id: BotId, name: &str, avatar: &str, personality: &str) -> Self {
        Self {
            id,
            name: name.into(),
            avatar: avatar.into(),
            personality: personality.into(),
            tone: Tone::default(),
            talkativeness: Talkativeness::default(),
            is_muted: false,
        }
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
    /// What the user calls it.
    pub title: String,
    /// Where the bots are, and what is going on.
    pub scene: String,
    /// What the bots call the user. It may be empty.
    pub user_name: String,
    /// Whether each bot gets a request, and so a model, of its own.
    pub has_separate_requests: bool,
    /// How many rounds the bots may talk among themselves.
    pub chatter_rounds: u8,
    /// What the bots speak until the user writes in another language.
    language: Language,
    /// The cast, in the order that a prompt numbers them.
    pub bots: Vec<Bot>,
    /// Bots that have left, kept for the sake of their old messages.
    former: Vec<Bot>,
}

impl Room {
    /// The largest cast.
    pub const MAX_BOTS: usize = 12;

    pub(crate) fn new(id: Id, title: &str, language: Language, bots: Vec<Bot>) -> Self {
        Self {
            id,
            title: title.into(),
            scene: String::new(),
            user_name: String::new(),
            has_separate_requests: false,
            chatter_rounds: 5,
            language,
            bots,
            former: Vec::new(),
        }
    }

    /// Names the room.
    pub const fn id(&self) -> Id {
        self.id
    }

    /// A bot that is here, or once was.
    pub fn bot(&self, id: BotId) -> Option<&Bot> {
        self.bots.iter().chain(&self.former).find(|bot| bot.id == id)
    }

    /// The bots that may speak.
    pub fn unmuted(&self) -> impl Iterator<Item = &Bot> {
        self.bots.iter().filter(|bot| !bot.is_muted)
    }

    /// The same room under another id.
    #[must_use]
    pub fn copy_as(&self, id: Id) -> Self {
        Self { id, ..self.clone() }
    }

    /// A nameless bot to add to an edited copy of this room.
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

    /// A bot's number in a prompt.
    pub(crate) fn number(&self, id: BotId) -> Option<usize> {
        Some(self.bots.iter().position(|bot| bot.id == id)? + 1)
    }

    /// This room, made fit to replace the one that it is an edited copy of.
    pub fn checked(mut self, original: &Self) -> Result<Self, CastError> {
        if !(1..=Self::MAX_BOTS).contains(&self.bots.len()) {
            return Err(CastError::Count);
        }
        for bot in &mut self.bots {
            bot.name = bot.name.trim().into();
        }
        self.bots.iter().enumerate().try_for_each(|(at, bot)| bot.check(&self.bots[..at]))?;
        let has_left = |bot: &&Bot| self.number(bot.id).is_none();
        self.former =
            original.former.iter().chain(&original.bots).filter(has_left).cloned().collect();
        let title =
            Some(self.title.trim()).filter(|title| !title.is_empty()).unwrap_or(&original.title);
        Ok(Self { id: original.id, title: title.into(), ..self })
    }
}
