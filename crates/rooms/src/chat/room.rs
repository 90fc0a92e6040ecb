//! A room and its cast.

use serde::{Deserialize, Serialize};

use super::{Audience, Bot, BotId, CastError, Entry, Picture, Writing, macros::Macros};
use crate::{Id, Language, record::is_default};

/// Who the user is in a room, besides their name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Persona {
    /// What the bots know of them.
    pub description: String,
    /// It stands beside their messages.
    pub picture: Option<Picture>,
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
    /// Who the user is here.
    #[serde(default, skip_serializing_if = "is_default")]
    pub persona: Persona,
    /// How the bots write.
    #[serde(default, skip_serializing_if = "is_default")]
    pub writing: Writing,
    /// In a debate, the bot that can be asked to close it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chair: Option<BotId>,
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
            persona: Persona::default(),
            writing: Writing::default(),
            chair: None,
        }
    }

    pub(super) fn with_former(self, former: Vec<Bot>) -> Self {
        Self { former, ..self }
    }

    /// The same room, with the user as they are in another.
    #[must_use]
    pub fn with_user_of(self, other: &Self) -> Self {
        Self { user_name: other.user_name.clone(), persona: other.persona.clone(), ..self }
    }

    /// A text of a bot's, or else of the room's, with its macros filled in.
    pub fn fill(&self, text: &str, bot: Option<&Bot>) -> String {
        self.macros(bot, self.id.seed()).fill(text)
    }

    /// In a text of the room's, `{{char}}` is the first bot.
    pub(super) fn macros<'a>(&'a self, bot: Option<&'a Bot>, seed: u64) -> Macros<'a> {
        Macros {
            character: bot.or(self.bots.first()).map_or("", Bot::spoken_name),
            user: self.spoken_user_name(),
            original: "",
            seed,
            room_seed: self.id.seed(),
        }
    }

    pub(super) fn spoken_user_name(&self) -> &str {
        let name = Some(self.user_name.trim()).filter(|name| !name.is_empty());
        name.unwrap_or(Self::unnamed_user(self.language))
    }

    pub(super) const fn unnamed_user(language: Language) -> &'static str {
        language.pick(["사용자", "User", "ユーザー"])
    }

    /// The messages of an entry, each with its speaker's name.
    pub(super) fn messages<'a>(
        &'a self,
        entry: &'a Entry,
    ) -> impl Iterator<Item = (&'a str, &'a str)> {
        let name = |bot| self.bot(bot).map_or("", |bot| bot.name.as_str());
        let lines = entry.lines().iter().map(move |line| (name(line.bot), line.text.as_str()));
        entry.user_text().map(|text| (self.spoken_user_name(), text)).into_iter().chain(lines)
    }

    /// Who hears what is said aloud now.
    pub(super) fn present(&self) -> Audience {
        Audience::all_but(self.bots.iter().filter(|bot| bot.is_away).map(|bot| bot.id).collect())
    }

    /// Whether a bot may answer something that this audience heard.
    pub(super) fn may_speak(&self, bot: BotId, audience: &Audience) -> bool {
        audience.includes(bot) && self.unmuted().any(|unmuted| unmuted.id == bot)
    }

    /// Names the room.
    pub const fn id(&self) -> Id {
        self.id
    }

    /// The name under which the room's model is chosen, or one bot's.
    pub fn model_user(&self, bot: Option<BotId>) -> String {
        match bot {
            Some(BotId(number)) => format!("{}/{number}", self.id),
            None => self.id.to_string(),
        }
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
