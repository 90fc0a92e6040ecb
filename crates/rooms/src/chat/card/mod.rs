//! Character cards, V1 to V3, as JSON or inside a PNG.

mod png;

use serde_json::Value;

use super::{Bot, BotId, CastError, Chat, Room};
use crate::{Id, Language};

/// A character, with `{{char}}` and `{{user}}` filled in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CharacterCard {
    name: String,
    personality: String,
    scene: String,
    greeting: String,
}

/// Why a file gives no character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CardError {
    /// It is over [`CharacterCard::MAX_BYTES`].
    #[error("the file is too large")]
    TooLarge,
    /// It stops before its end.
    #[error("the file is cut off")]
    CutOff,
    /// It is a PNG with no card inside.
    #[error("the image holds no card")]
    PlainImage,
    /// The card inside the PNG cannot be decoded.
    #[error("the card is damaged")]
    Damaged,
    /// It is meant as JSON, and has a mistake on this line.
    #[error("the JSON has a mistake on line {0}")]
    Malformed(usize),
    /// It is neither a PNG nor a card in JSON.
    #[error("the file is no character card")]
    NotACard,
}

impl CharacterCard {
    /// The largest file.
    pub const MAX_BYTES: usize = 32_000_000;

    /// Reads a file. An empty `user` is filled in with a word of the language.
    pub fn read(file: &[u8], user: &str, language: Language) -> Result<Self, CardError> {
        if file.len() > Self::MAX_BYTES {
            return Err(CardError::TooLarge);
        }
        let embedded = file.strip_prefix(png::SIGNATURE).map(png::card_json).transpose()?;
        let text = embedded.as_deref().unwrap_or(file);
        let json: Value =
            serde_json::from_slice(text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text))
                .map_err(|error| match error {
                    _ if error.is_eof() => CardError::CutOff,
                    _ if embedded.is_some() => CardError::Damaged,
                    _ if str::from_utf8(text).is_ok_and(is_meant_as_json) => {
                        CardError::Malformed(error.line())
                    }
                    _ => CardError::NotACard,
                })?;
        let user = if user.is_empty() {
            language.pick(["사용자", "User", "ユーザー"])
        } else {
            user
        };
        Self::of(json.get("data").filter(|data| data["name"].is_string()).unwrap_or(&json), user)
            .ok_or(CardError::NotACard)
    }

    fn of(fields: &Value, user: &str) -> Option<Self> {
        // The second names are from before V1 settled.
        let field = |names: &[&str]| {
            names
                .iter()
                .filter_map(|&name| fields[name].as_str())
                .map(str::trim)
                .find(|text| !text.is_empty())
        };
        let name = field(&["name", "char_name"])?;
        // Other JSON has a name and a description too.
        ["personality", "first_mes", "scenario", "char_persona"]
            .iter()
            .find_map(|&name| fields.get(name))?;
        let character = field(&["nickname"]).unwrap_or(name);
        let text = |names: &[&str]| {
            field(names).map(|text| fill(&text.replace("\r\n", "\n"), character, user))
        };
        let examples = text(&["mes_example", "example_dialogue"])
            .map(|examples| format!("Examples of their speech:\n{examples}"));
        let parts = [text(&["description"]), text(&["personality", "char_persona"]), examples];
        Some(Self {
            name: name.replace([':', '：', '\n'], " ").chars().take(Bot::MAX_NAME_CHARS).collect(),
            personality: parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n"),
            scene: text(&["scenario", "world_scenario"]).unwrap_or_default(),
            greeting: text(&["first_mes", "char_greeting"]).unwrap_or_default(),
        })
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
        if !self.greeting.is_empty() {
            chat.greet(BotId(1), &self.greeting, id);
        }
        Ok(chat)
    }
}

/// An object, perhaps under a comment or in a Markdown fence.
fn is_meant_as_json(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().starts_with(['{', '/', '`'])
}

/// One pass, so that a name which holds a placeholder is not filled in again.
fn fill(mut text: &str, character: &str, user: &str) -> String {
    let names = [
        ("{{char}}", character),
        ("<bot>", character),
        ("<char>", character),
        ("{{user}}", user),
        ("<user>", user),
    ];
    let mut filled = String::new();
    while let Some(next) = text.chars().next() {
        let found = names.iter().find(|(mark, _)| {
            text.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark))
        });
        let (taken, name) = found
            .map_or((next.len_utf8(), &text[..next.len_utf8()]), |(mark, name)| (mark.len(), name));
        // Past the limit the card is refused anyway, and a long nickname could multiply it.
        if filled.len() <= 4 * Bot::MAX_PERSONALITY_CHARS {
            filled.push_str(name);
        }
        text = &text[taken..];
    }
    filled
}
