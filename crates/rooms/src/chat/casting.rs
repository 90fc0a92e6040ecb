//! Has a model draft a room from a sentence.

use madang_llm::{
    Message, Question, Reply, Request, Shape, Verdict, json_objects, strip_reasoning,
};
use serde::Deserialize;

use super::{Bot, CastError, Room};
use crate::{Id, Language, MessageError};

/// A small model drafts no more than this well.
const MAX_DRAFTED: usize = 6;
const MAX_AVATAR_CHARS: usize = 8;

/// Asks for the cast that a description calls for.
#[derive(Clone, Debug)]
pub struct DraftCast {
    description: String,
    id: Id,
    language: Language,
}

/// What is wrong with a draft.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DraftFault {
    /// It is no JSON of the shape that was asked for.
    #[error("Answer with one JSON object that has a title, a scene and characters.")]
    Shapeless,
    /// A bot has no personality.
    #[error("Give every character a personality.")]
    Blank,
    /// The cast could not be used.
    #[error("That cast will not do: {0}.")]
    Cast(#[from] CastError),
}

#[derive(Deserialize)]
struct Draft {
    #[serde(default)]
    title: String,
    #[serde(default)]
    scene: String,
    characters: Vec<DraftedBot>,
}

#[derive(Deserialize)]
struct DraftedBot {
    name: String,
    personality: String,
    #[serde(default)]
    emoji: String,
}

impl DraftCast {
    /// The room will speak the description's language, or else `language`.
    pub fn new(description: &str, id: Id, language: Language) -> Result<Self, MessageError> {
        let description = MessageError::check(description)?;
        let language = Language::of_text(description).unwrap_or(language);
        Ok(Self { description: description.into(), id, language })
    }

    fn room(&self, draft: Draft) -> Result<Room, DraftFault> {
        let fallback: String = self.description.chars().take(Bot::MAX_NAME_CHARS).collect();
        let blank = Room::new(self.id, &fallback, self.language, Vec::new());
        let mut room = blank.clone();
        room.title = draft.title;
        room.scene = draft.scene.trim().into();
        for DraftedBot { name, personality, emoji } in draft.characters {
            if personality.trim().is_empty() {
                return Err(DraftFault::Blank);
            }
            let mut bot = blank.recruit(&room.bots);
            let emoji = emoji.trim();
            let is_emoji = (1..=MAX_AVATAR_CHARS).contains(&emoji.chars().count())
                && emoji.chars().all(|c| c >= '\u{2000}' && !c.is_alphanumeric());
            if is_emoji {
                bot.avatar = emoji.into();
            }
            bot.name = name;
            bot.personality = personality.trim().into();
            room.bots.push(bot);
        }
        Ok(room.checked(&blank)?)
    }
}

impl Question for DraftCast {
    type Answer = Room;
    type Fault = DraftFault;

    fn request(&self) -> Request {
        let instructions = format!(
            "The user describes a group chat that they want to join. Invent it, in JSON.\n\
             title: a few words.\n\
             scene: where they are and what is going on, in one sentence.\n\
             characters: three, unless the user asks for another number. The user is none of them. \
             Each has a short name of their own, a personality in two sentences that sets them apart \
             and says how they talk, and one emoji.\n\
             Write every text in {}.",
            self.language.english_name()
        );
        let bot = Shape::fields([
            ("name", Shape::Text(Bot::MAX_NAME_CHARS)),
            ("personality", Shape::Text(400)),
            ("emoji", Shape::Text(MAX_AVATAR_CHARS)),
        ]);
        let mut request =
            Request::new([Message::system(instructions), Message::user(&self.description)]);
        request.shape = Some(Shape::fields([
            ("title", Shape::Text(60)),
            ("scene", Shape::Text(300)),
            ("characters", Shape::List(bot.into(), MAX_DRAFTED)),
        ]));
        request.max_tokens = 2048;
        request
    }

    fn check(&mut self, reply: &Reply) -> Verdict<Room, DraftFault> {
        let drafts =
            json_objects(strip_reasoning(&reply.text), |json| Draft::deserialize(json).ok());
        let draft = drafts.into_iter().next().ok_or(DraftFault::Shapeless);
        draft.and_then(|(_, draft)| self.room(draft)).map_or_else(Verdict::Reject, Verdict::Accept)
    }
}
