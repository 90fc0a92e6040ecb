//! The account of a request that the user can read.

use madang_llm::{Request, estimate_tokens};

use super::pieces::Piece;
use crate::chat::knowledge::Knowledge;

const NAME_CHARS: usize = 60;

/// What a request holds, and what was left out of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    /// Its size, as estimated.
    pub tokens: usize,
    /// The most that the model reads.
    pub budget: usize,
    /// In the order of their kinds.
    pub parts: Vec<Part>,
}

/// One text that the bots know, or a run of messages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// What it is.
    pub kind: PartKind,
    /// Whose it is, its title or its first words. It may be empty.
    pub name: String,
    /// How many messages, for [`PartKind::Talk`]. If their number is unknown, 0.
    pub messages: usize,
    /// Its size, as it is sent or would have been.
    pub tokens: usize,
    /// Whether it is sent.
    pub fate: Fate,
}

/// The kinds of thing in a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PartKind {
    /// Messages, word for word.
    Talk,
    /// A pinned fact.
    Fact,
    /// An old message that not all heard, and that no chapter tells of.
    Secret,
    /// A chapter of the summary.
    Chapter,
    /// An entry of a lorebook.
    Lore,
    /// A bot's personality.
    Personality,
    /// The user's description.
    Persona,
    /// The room's scene, or a card's.
    Scene,
    /// A card's system prompt, depth prompt or post-history instructions.
    Instructions,
    /// The author's note.
    Note,
    /// A card's examples of speech.
    Examples,
}

/// What became of a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// All of it is sent.
    Whole,
    /// Its end is cut off.
    Shortened,
    /// The model's context has no room for it.
    NoRoom,
    /// Its lorebook's own budget has none.
    OverBudget,
    /// A chapter is out of date.
    Stale,
    /// Old messages have not been summed up.
    Unwritten,
}

impl Contents {
    /// `costs` has the tokens of each entry of the talk, of which the last `sent` are sent.
    pub(super) fn of(
        request: &Request,
        budget: usize,
        pieces: &[Piece],
        knowledge: &Knowledge,
        costs: &[usize],
        sent: usize,
    ) -> Self {
        let run = |range: std::ops::Range<usize>, fate| Part {
            kind: PartKind::Talk,
            name: String::new(),
            messages: knowledge.talk[range.clone()].iter().map(|entry| entry.texts().count()).sum(),
            tokens: costs[range].iter().sum(),
            fate,
        };
        let first_sent = costs.len() - sent;
        let mut parts =
            vec![run(first_sent..costs.len(), Fate::Whole), run(0..first_sent, Fate::NoRoom)];
        parts.retain(|part| part.messages > 0);
        parts.extend(knowledge.has_backlog.then(|| run(0..0, Fate::Unwritten)));
        parts.extend(pieces.iter().map(|piece| Part {
            kind: piece.kind,
            name: piece.name.chars().take(NAME_CHARS).collect(),
            messages: 0,
            tokens: estimate_tokens(&piece.text),
            fate: piece.fate,
        }));
        parts.sort_by_key(|part| part.kind);
        let tokens = request.messages.iter().map(|message| estimate_tokens(message.text())).sum();
        Self { tokens, budget, parts }
    }

    /// Whether anything had to give way to the size of the model's context.
    pub fn is_trimmed(&self) -> bool {
        self.parts.iter().any(|part| matches!(part.fate, Fate::Shortened | Fate::NoRoom))
    }
}
