//! The plain view of a card that the first release offered to programs.

use super::{CardData, CardError, CardField, CardFile};
use crate::{
    Id, Language,
    chat::{Bot, BotId, CastError, Chat, ImportError, Room, entry::Greeting, macros::Macros},
};

/// A character's name, personality, scene and greeting, with `{{char}}` and `{{user}}` filled in.
/// [`CardFile`] has the whole of a card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CharacterCard {
    name: String,
    personality: String,
    scene: String,
    greeting: String,
}

impl CharacterCard {
    /// The largest file.
    pub const MAX_BYTES: usize = super::MAX_BYTES;

    /// Reads a file. An empty `user` is filled in with a word of the language.
    pub fn read(file: &[u8], user: &str, language: Language) -> Result<Self, CardError> {
        let card = match CardFile::read(file) {
            Ok(file) if !file.card.text(CardField::Name).is_empty() => file.card,
            Ok(_) => return Err(CardError::NotACard),
            Err(ImportError::Card(error)) => return Err(error),
            Err(ImportError::DamagedArchive) => return Err(CardError::Damaged),
            Err(_) => return Err(CardError::TooLarge),
        };
        Ok(Self::of(&card, if user.is_empty() { Room::unnamed_user(language) } else { user }))
    }

    fn of(card: &CardData, user: &str) -> Self {
        let macros = Macros { character: &card.spoken_name(), user, ..Macros::default() };
        let mut personality = card.personality();
        let examples = card.text(CardField::Examples);
        if !examples.is_empty() {
            personality.extend(["\n\nExamples of their speech:\n", &examples]);
        }
        let name = card.text(CardField::Name).replace([':', '：', '\n'], " ");
        Self {
            name: name.chars().take(Bot::MAX_NAME_CHARS).collect(),
            personality: macros.fill(personality.trim()),
            scene: macros.fill(&card.text(CardField::Scenario)),
            greeting: macros.fill(&card.text(CardField::Greeting)),
        }
    }

    /// The character as a bot.
    pub fn bot(&self, id: BotId) -> Bot {
        Bot::new(id, &self.name, "", &self.personality)
    }

    /// A room with the character alone, in its scene, opening with its greeting.
    pub fn into_chat(self, id: Id, language: Language) -> Result<Chat, CastError> {
        let mut room = Room::new(id, &self.name, language, vec![self.bot(BotId(1))]);
        room.scene = self.scene;
        let mut chat = Chat::new(room.clone());
        chat.edit_room(room)?;
        chat.greet(BotId(1), vec![Greeting { template: self.greeting, number: Some(0) }], id);
        Ok(chat)
    }
}
