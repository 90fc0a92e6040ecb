//! The record of an exchange, which the page, logs and scores share.

use serde::{Deserialize, Serialize};

use crate::{Failure, Message, Reply, Usage};

/// How much of an answer is the model's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// The model got it right at once.
    FirstTry,
    /// The model got it right after being told what was wrong.
    Repaired,
    /// The room stepped in.
    Fallback,
}

impl Origin {
    /// The name in `data-origin` attributes and in files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::FirstTry => "first-try",
            Self::Repaired => "repaired",
            Self::Fallback => "fallback",
        }
    }
}

/// Every request that one question cost.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trace {
    /// In order.
    pub attempts: Vec<Attempt>,
}

impl Trace {
    /// The tokens spent, if the service counted any.
    pub fn usage(&self) -> Option<Usage> {
        Usage::known_sum(self.attempts.iter().map(|attempt| attempt.reply.usage))
    }

    /// The time spent on requests, in milliseconds.
    pub fn millis(&self) -> u64 {
        self.attempts.iter().map(|attempt| attempt.millis).fold(0, u64::saturating_add)
    }

    /// Whether the length limit ended the last reply.
    pub fn was_cut(&self) -> bool {
        self.attempts.last().is_some_and(|attempt| attempt.reply.cut)
    }
}

/// One request, and what became of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Attempt {
    /// The messages that this request added to the one before.
    pub prompt: Vec<Message>,
    /// What came back, whole or not.
    pub reply: Reply,
    /// How long it took.
    pub millis: u64,
    /// What the loop made of it.
    pub judgement: Judgement,
}

/// What the loop made of one reply.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Judgement {
    /// It became the answer.
    Accepted,
    /// The room made an answer of it, although it broke the rules.
    Salvaged,
    /// Its tools ran well, and the model went on.
    ToolRound,
    /// It was sent back, for these reasons.
    Rejected(Vec<String>),
    /// It never ended.
    Failed(Failure),
}
