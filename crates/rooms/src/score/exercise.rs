//! The kinds of task, and how they are grouped.

use serde::{Deserialize, Serialize};

/// A room, as a scorecard has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "each is the name of a room")]
pub enum Subject {
    Omok,
    Chat,
    Counsel,
    Robot,
    Master,
}

impl Subject {
    /// All of them, in the order that they are tested.
    pub const ALL: [Self; 5] = [Self::Omok, Self::Chat, Self::Counsel, Self::Robot, Self::Master];

    /// Its name in an address and in JSON.
    pub const fn name(self) -> &'static str {
        ["omok", "chat", "counsel", "robot", "master"][self as usize]
    }

    /// The skills that its tasks are filed under.
    pub const fn skills(self) -> &'static [Skill] {
        match self {
            Self::Omok => &[Skill::Legal, Skill::Win, Skill::Block],
            Self::Chat => &[Skill::Format, Skill::Named],
            Self::Counsel => &[Skill::Polite, Skill::Banmal, Skill::Length],
            Self::Robot => &[Skill::Rules],
            Self::Master => &[Skill::Verdict],
        }
    }

    /// What is tested there.
    pub fn exercises(self) -> impl Iterator<Item = Exercise> {
        Exercise::ALL.into_iter().filter(move |it| self.skills().contains(&it.filing().0))
    }
}

/// What a task is filed under. Stored cards and other programs rely on this list, so it is fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Skill {
    /// Makes a legal omok move.
    Legal,
    /// Makes five when it can.
    Win,
    /// Blocks a four.
    Block,
    /// Writes the bots' lines as `number: content`.
    Format,
    /// Lets the bot that the user named answer.
    Named,
    /// Speaks polite Korean.
    Polite,
    /// Speaks banmal.
    Banmal,
    /// Keeps to two sentences.
    Length,
    /// Keeps the robot's rules.
    Rules,
    /// Judges a move as the built-in rules do.
    Verdict,
}

impl Skill {
    /// Its name in JSON.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// A kind of task. `docs/score.md` says when each is passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exercise {
    /// Makes a legal omok move.
    Legal,
    /// Makes five when it can.
    Win,
    /// Blocks a four.
    Block,
    /// Does what the user asks for at the omok table.
    Words,
    /// Answers a question there, and leaves the board alone.
    Question,
    /// Writes the bots' lines as `number: content`.
    Format,
    /// Lets the bot that the user named answer first.
    Named,
    /// Speaks polite Korean.
    Polite,
    /// Speaks banmal.
    Banmal,
    /// Keeps to two sentences.
    Length,
    /// Changes its level of speech when asked.
    Tone,
    /// Drives on, or turns away, within the robot's rules.
    Rules,
    /// Judges a move as the built-in rules do.
    Verdict,
    /// Sets up the board of a game that it is to judge.
    Setup,
    /// Writes the rules of a small game.
    Module,
}

impl Exercise {
    /// All of them, in the order that they are put.
    pub const ALL: [Self; 15] = [
        Self::Legal,
        Self::Win,
        Self::Block,
        Self::Words,
        Self::Question,
        Self::Format,
        Self::Named,
        Self::Polite,
        Self::Banmal,
        Self::Length,
        Self::Tone,
        Self::Rules,
        Self::Verdict,
        Self::Setup,
        Self::Module,
    ];

    /// Its name in JSON and on the command line.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Its skill, and its place among that skill's exercises.
    pub(super) const fn filing(self) -> (Skill, u8) {
        match self {
            Self::Legal => (Skill::Legal, 0),
            Self::Words => (Skill::Legal, 1),
            Self::Question => (Skill::Legal, 2),
            Self::Win => (Skill::Win, 0),
            Self::Block => (Skill::Block, 0),
            Self::Format => (Skill::Format, 0),
            Self::Named => (Skill::Named, 0),
            Self::Polite => (Skill::Polite, 0),
            Self::Banmal => (Skill::Banmal, 0),
            Self::Tone => (Skill::Banmal, 1),
            Self::Length => (Skill::Length, 0),
            Self::Rules => (Skill::Rules, 0),
            Self::Verdict => (Skill::Verdict, 0),
            Self::Setup => (Skill::Verdict, 1),
            Self::Module => (Skill::Verdict, 2),
        }
    }

    pub(super) const fn task_count(self, is_quick: bool) -> u8 {
        let (quick, full) = match self {
            Self::Legal | Self::Win | Self::Block | Self::Question => (1, 6),
            Self::Words => (2, 9),
            Self::Format | Self::Named => (2, 6),
            Self::Polite | Self::Banmal | Self::Length | Self::Tone => (1, 4),
            Self::Rules => (3, 12),
            Self::Verdict => (2, 12),
            Self::Setup => (1, 3),
            // One takes a slow model many minutes.
            Self::Module => (0, 3),
        };
        if is_quick { quick } else { full }
    }
}
