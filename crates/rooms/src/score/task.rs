//! What a model is asked to do.

use fastrand::Rng;
use madang_games::{Fault, Job, Report};
use madang_llm::Model;
use madang_robot::Distances;
use serde::{Deserialize, Serialize};

use super::{Mark, judging, mark::ask, positions, talking};
use crate::robot::{NextCommand, Rules};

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

    /// What is tested there.
    pub const fn skills(self) -> &'static [Skill] {
        match self {
            Self::Omok => &[Skill::Legal, Skill::Win, Skill::Block],
            Self::Chat => &[Skill::Format, Skill::Named],
            Self::Counsel => &[Skill::Polite, Skill::Banmal, Skill::Length],
            Self::Robot => &[Skill::Rules],
            Self::Master => &[Skill::Verdict],
        }
    }
}

/// A kind of task.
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

    const fn tasks(self, is_quick: bool) -> u8 {
        let (quick, full) = match self {
            Self::Legal | Self::Win | Self::Block => (1, 6),
            Self::Format | Self::Named => (2, 6),
            Self::Polite | Self::Banmal | Self::Length => (1, 4),
            Self::Rules => (3, 12),
            Self::Verdict => (2, 12),
        };
        if is_quick { quick } else { full }
    }
}

/// One question. It is the same for every model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    /// Its kind.
    pub skill: Skill,
    /// Which of that kind, from 0.
    pub number: u8,
}

impl Task {
    /// The most requests that one may cost.
    pub const MAX_REQUESTS: usize = 3;

    /// The whole set, or the first few of each kind.
    pub fn all(is_quick: bool) -> Vec<Self> {
        let skills = Subject::ALL.into_iter().flat_map(Subject::skills);
        skills
            .flat_map(|&skill| (0..skill.tasks(is_quick)).map(move |number| Self { skill, number }))
            .collect()
    }

    /// Puts it to a model. `rules` runs the board games' jobs, and only it can cause an error.
    pub async fn put_to(
        self,
        model: &impl Model,
        rules: impl AsyncFn(Job) -> Result<Report, Fault>,
    ) -> Result<Mark, Fault> {
        let mark = match self.skill {
            Skill::Legal | Skill::Win | Skill::Block => Some(positions::put(self, model).await),
            Skill::Format | Skill::Named => talking::chat(self, model).await,
            Skill::Polite | Skill::Banmal | Skill::Length => talking::counsel(self, model).await,
            Skill::Rules => {
                let question = NextCommand::new(Rules::default(), self.distances());
                Some(ask(self, model, question, |_, _| None).await)
            }
            Skill::Verdict => judging::put(self, model, rules).await?,
        };
        mark.ok_or(Fault::Crashed)
    }

    pub(super) fn dice(self) -> Rng {
        Rng::with_seed((self.skill as u64) << 8 | u64::from(self.number))
    }

    /// Every other task has one reading so short that the rules call for an evasion.
    fn distances(self) -> Distances {
        let mut dice = self.dice();
        let mut centimetres = [0; 3].map(|_| dice.u8(60..250));
        if self.number % 2 == 1 {
            centimetres[usize::from(self.number / 2 % 3)] = dice.u8(13..20);
        }
        let [front, right, left] = centimetres.map(|it| f32::from(it) / 100.0);
        Distances { front, right, left }
    }
}
