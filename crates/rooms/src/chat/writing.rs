//! How a room's bots write.

use serde::{Deserialize, Serialize};

/// A room's choices of form.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Writing {
    /// Chat or story.
    pub style: Style,
    /// Of each bot's message.
    pub length: Length,
    /// The author's note, which steers the next reply. It follows the messages in every request.
    pub note: String,
    /// Whether the bots keep to the room's language, whatever the user writes in.
    pub(super) keeps_language: bool,
}

/// What a message is like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// What someone would type.
    #[default]
    Messenger,
    /// Speech and action, as in a story.
    Prose,
}

/// How long a message is asked to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Length {
    /// A line in a messenger, or a short paragraph.
    #[default]
    Short,
    /// A few sentences, or two paragraphs.
    Medium,
    /// A paragraph, or several.
    Long,
}

impl Writing {
    /// What a card's system prompt takes the place of.
    pub(super) fn advice(&self) -> String {
        let form = match (self.style, self.length) {
            (Style::Messenger, Length::Short) => "Keep messages short, as in a messenger.",
            (Style::Messenger, Length::Medium) => "Each message has two to four sentences.",
            (Style::Messenger, Length::Long) => {
                "Each message is a full paragraph of five or more sentences."
            }
            (Style::Prose, Length::Short) => "Each message is one short paragraph of a story.",
            (Style::Prose, Length::Medium) => "Each message is one or two paragraphs of a story.",
            (Style::Prose, Length::Long) => "Each message is three or four paragraphs of a story.",
        };
        let marks = match self.style {
            Style::Messenger => "",
            Style::Prose => {
                " Put what the speaker says in quotation marks, and what they do between asterisks. \
                 Never decide what the user says or does."
            }
        };
        format!(
            "{form}{marks} The speakers react to one another as well as to the user, each in their \
             own way, and move the talk on without repeating it."
        )
    }

    pub(super) const fn reply_tokens(&self) -> u32 {
        match (self.style, self.length) {
            (Style::Prose, Length::Long) => 2048,
            _ => 1024,
        }
    }
}
