//! One member of a room's cast.

use serde::{Deserialize, Serialize};

use super::{Picture, Room};
use crate::{Id, record::is_default, tone::Tone};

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
    /// A bot that is out of the scene neither speaks nor ever learns what is said meanwhile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_away: bool,
    /// It is shown in place of the avatar.
    #[serde(default, skip_serializing_if = "is_default")]
    pub picture: Option<Picture>,
    /// The name of the browser's voice that reads it aloud. If empty, one is picked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub voice: String,
    /// What a card adds to the personality.
    #[serde(default, skip_serializing_if = "is_default")]
    pub directions: Directions,
    /// The library's character that it is a copy of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) source: Option<Id>,
    /// Which of its greetings the room began with, for lore that depends on that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) greeting: Option<usize>,
}

/// The texts of a card that tell a model how to voice a bot. Each may be empty, or hold macros.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Directions {
    /// What `{{char}}` stands for, if not the name.
    pub nickname: String,
    /// Its own story, in a room that has another scene.
    pub scenario: String,
    /// Examples of its speech.
    pub examples: String,
    /// Takes the place of our advice on how to write.
    pub system_prompt: String,
    /// Follows the messages.
    pub post_history: String,
    /// Stands among the messages.
    pub depth_prompt: String,
    /// How many turns from their end.
    pub depth: usize,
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
            is_away: false,
            picture: None,
            voice: String::new(),
            directions: Directions::default(),
            source: None,
            greeting: None,
        }
    }

    /// Enough of it to draw.
    pub(crate) fn without_personality(&self) -> Self {
        Self::new(self.id, &self.name, &self.avatar, "")
    }

    /// The nearest thing to this name that a bot can have beside these others.
    pub fn usable_name(name: &str, others: &[Self]) -> String {
        let is_free = |name: &String| Self::new(BotId(0), name, "", "").check(others).is_ok();
        let words = name.split([':', '：', '\n', ' ']).filter(|word| !word.is_empty());
        let tidy = words.collect::<Vec<_>>().join(" ");
        // This leaves room for a number.
        let short: String = tidy.chars().take(Self::MAX_NAME_CHARS - 3).collect();
        let short = Some(short.trim()).filter(|name| !name.is_empty()).unwrap_or("Bot");
        let hashed = short.starts_with(char::is_numeric).then(|| format!("#{short}"));
        let numbered = (2..99).map(|number| format!("{short} {number}"));
        let mut names = [tidy.clone(), short.into()].into_iter().chain(hashed).chain(numbered);
        names.find(is_free).unwrap_or(tidy)
    }

    /// What `{{char}}` stands for.
    pub(super) fn spoken_name(&self) -> &str {
        Some(self.directions.nickname.trim()).filter(|name| !name.is_empty()).unwrap_or(&self.name)
    }

    pub(super) fn check(&self, earlier: &[Self]) -> Result<(), CastError> {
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
