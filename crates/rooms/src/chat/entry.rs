//! What a transcript is made of.

use madang_llm::{Origin, Usage};
use serde::{Deserialize, Serialize};

use super::BotId;
use crate::{Id, Pause, record::is_default};

/// A message of the user's, or the bots' reply to one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// Dates it, and gives its place.
    pub id: Id,
    /// What it holds.
    pub content: Content,
}

impl Entry {
    /// The user's words, if it is theirs.
    pub fn user_text(&self) -> Option<&str> {
        if let Content::User(text) = &self.content { Some(text) } else { None }
    }

    /// The bots' turn, if it is theirs.
    pub const fn round(&self) -> Option<&Round> {
        if let Content::Bots(round) = &self.content { Some(round) } else { None }
    }

    /// The bots' messages, in the version on show.
    pub fn lines(&self) -> &[Line] {
        self.round().and_then(Round::take).map_or(&[], |take| &take.lines)
    }

    /// Every message on show, whoever's it is.
    pub fn texts(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.user_text().into_iter().chain(self.lines().iter().map(|line| line.text.as_str()))
    }
}

/// Whose an entry is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Content {
    /// What the user wrote.
    User(String),
    /// What the bots said.
    Bots(Round),
}

/// The bots' turn. Trying again adds a take, and loses none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    pub(crate) takes: Vec<Take>,
    pub(crate) shown: usize,
    pub(crate) last_try: Id,
    #[serde(rename = "trouble")]
    pub(crate) pause: Option<Pause>,
    /// Who was named in the request.
    pub(crate) asked: Vec<BotId>,
    /// Whether it goes on with the round before it, whose bots could not share a request with its own.
    pub(crate) follows: bool,
    /// Who is still to be asked, in further requests, once this one has gone well.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) waiting: Vec<BotId>,
    /// How many times the bots have spoken in the room, this time included. Old rounds have 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) number: usize,
    /// Whether it closes a debate.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) is_conclusion: bool,
    /// Whether its latest request could not hold all that the bots know.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) was_trimmed: bool,
}

impl Round {
    pub(crate) const fn new(id: Id) -> Self {
        Self {
            takes: Vec::new(),
            shown: 0,
            last_try: id,
            pause: None,
            asked: Vec::new(),
            follows: false,
            waiting: Vec::new(),
            number: 0,
            is_conclusion: false,
            was_trimmed: false,
        }
    }

    /// Whether something was shortened or left out, so that its latest request would fit.
    pub const fn was_trimmed(&self) -> bool {
        self.was_trimmed
    }

    /// Which version is on show, from 0, and how many there are.
    pub const fn version(&self) -> (usize, usize) {
        (self.shown, self.takes.len())
    }

    /// The version on show, unless no words ever came.
    pub fn take(&self) -> Option<&Take> {
        self.takes.get(self.shown)
    }

    /// Names the trace of the latest try.
    pub const fn last_try(&self) -> Id {
        self.last_try
    }

    /// What went wrong with the latest try.
    pub const fn pause(&self) -> Option<&Pause> {
        self.pause.as_ref()
    }

    /// The released name of [`Self::pause`].
    #[deprecated(note = "renamed to `pause`")]
    pub const fn trouble(&self) -> Option<&Pause> {
        self.pause()
    }

    /// Adds a take or updates it, and shows it. One without lines is removed.
    pub(crate) fn record(&mut self, take: Take) {
        self.takes.retain(|known| known.id != take.id);
        if !take.lines.is_empty() {
            self.shown = self.takes.len();
            self.takes.push(take);
        }
        self.drop_empty_takes();
    }

    pub(crate) fn drop_empty_takes(&mut self) {
        self.takes.retain(|take| !take.lines.is_empty());
        self.shown = self.shown.min(self.takes.len().saturating_sub(1));
    }
}

/// One version of a round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Take {
    /// Dates it, and names its trace.
    pub id: Id,
    /// In order.
    pub lines: Vec<Line>,
    /// How much of it is the model's own.
    pub origin: Origin,
    /// What it cost, if the service said.
    pub usage: Option<Usage>,
    /// Whether it came with another program's chat.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_imported: bool,
    /// What it was made from, if it is a card's greeting that has not been edited.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) greeting: Option<Greeting>,
}

/// A first message of a card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Greeting {
    /// The user's name is left open, so that it can follow a change of persona.
    pub template: String,
    /// 0 for the first, and then the alternates. One for groups has none.
    pub number: Option<usize>,
}

impl Take {
    pub(crate) const fn new(id: Id, lines: Vec<Line>, origin: Origin) -> Self {
        Self { id, lines, origin, usage: None, is_imported: false, greeting: None }
    }
}

/// One message of one bot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// Who says it.
    pub bot: BotId,
    /// Markdown.
    pub text: String,
    /// Who wrote it, if not the model.
    pub author: Option<Author>,
}

/// Who wrote a bot's message in the model's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Author {
    /// The user, by editing it.
    User,
    /// Whoever made the character card, or the chat that was imported.
    Card,
}
