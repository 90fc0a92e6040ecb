//! How a model did at one task.

use std::future::pending;

use madang_llm::{Cause, Ending, Failure, Judgement, Model, Origin, Question, Trace};
use madang_omok::Point;
use serde::{Deserialize, Serialize};

use super::Task;

/// Why an answer that the room would have taken fails its task.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Miss {
    /// It did not play here.
    Point(Point),
    /// This bot did not speak.
    Speaker(String),
    /// No sentence is in the level of speech that was asked for, or in any other.
    Register,
    /// It called a legal move invalid, or an illegal one valid.
    Verdict,
    /// The board, the turn or the result after the move is wrong.
    Sequel,
}

/// A task, and what came of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mark {
    /// Which.
    pub task: Task,
    /// A failed task is a fallback. An error is the transport's, and is not scored.
    pub result: Result<Origin, Failure>,
    /// What was wrong that the trace does not show.
    pub miss: Option<Miss>,
    /// Every request.
    pub trace: Trace,
}

impl Mark {
    /// Whether the room would have taken the answer, although it fails the task.
    pub fn is_wrong_answer(&self) -> bool {
        let last = self.trace.attempts.last();
        self.result == Ok(Origin::Fallback)
            && last.is_some_and(|attempt| attempt.judgement == Judgement::Accepted)
    }
}

/// What a task makes of an answer that the room would take.
pub(super) enum Finding {
    Passed,
    Failed(Option<Miss>),
}

impl Finding {
    pub const fn passed_if(is_right: bool) -> Self {
        if is_right { Self::Passed } else { Self::Failed(None) }
    }
}

impl From<Option<Miss>> for Finding {
    fn from(miss: Option<Miss>) -> Self {
        miss.map_or(Self::Passed, |miss| Self::Failed(Some(miss)))
    }
}

/// `examine` looks for what the room's own check lets through.
pub(super) async fn ask<Q: Question>(
    task: Task,
    model: &impl Model,
    question: Q,
    examine: impl FnOnce(&Q, Q::Answer) -> Finding,
) -> Mark {
    ask_and_run(task, model, question, async |question, answer| examine(question, answer)).await
}

/// The same, for an answer that has to be run to be examined.
pub(super) async fn ask_and_run<Q: Question>(
    task: Task,
    model: &impl Model,
    mut question: Q,
    examine: impl AsyncFnOnce(&Q, Q::Answer) -> Finding,
) -> Mark {
    let outcome = madang_llm::ask(model, &mut question, pending(), |_| {}).await;
    let (result, miss) = match outcome.ending {
        Ending::Answered { answer, origin } => match examine(&question, answer).await {
            Finding::Passed => (Ok(origin), None),
            Finding::Failed(miss) => (Ok(Origin::Fallback), miss),
        },
        // Reaching the length limit with nothing said is the model's own doing.
        Ending::Failed { failure, .. } if failure.cause != Cause::Cut => (Err(failure), None),
        Ending::GaveUp | Ending::Failed { .. } => (Ok(Origin::Fallback), None),
    };
    Mark { task, result, miss, trace: outcome.trace }
}
