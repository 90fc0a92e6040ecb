//! Work for the tutor, as a value that can be sent to a Web Worker.

use std::time::Duration;

use madang_engine::{Assess, Engine, Evaluation, Limit};
use madang_omok::{Action, Contest, Game, Point, Stone};
use serde::{Deserialize, Serialize};

use crate::{Claim, Falsehood, Goal, Problem, Ruling, Statement, explain, judge, mistakes};

/// A question about a position or a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Query {
    /// Which are the best lines?
    Evaluate(Assess),
    /// Is this a problem with this goal?
    Pose(Game, Goal),
    /// Is this move right for this goal?
    Judge(Game, Goal, Point),
    /// What follows from this move, and from that better one?
    Explain(Game, Point, Option<Point>),
    /// Are these true?
    Verify(Game, Vec<Claim>),
    /// What did this player get wrong?
    Mistakes(Game, Stone),
    /// Which step of this opening does the engine take, with this seed?
    Open(Contest, u64),
}

/// The answer to a [`Query`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Finding {
    /// To [`Query::Evaluate`].
    Evaluation(Evaluation),
    /// To [`Query::Pose`] and [`Query::Mistakes`].
    Problems(Vec<Problem>),
    /// To [`Query::Judge`].
    Ruling(Ruling),
    /// To [`Query::Explain`].
    Statements(Vec<Statement>),
    /// To [`Query::Verify`], one for each claim.
    Verdicts(Vec<Result<Statement, Falsehood>>),
    /// To [`Query::Open`].
    Step(Option<Action>),
}

impl Query {
    /// The position that it asks about.
    pub const fn game(&self) -> &Game {
        match self {
            Self::Evaluate(Assess { game, .. })
            | Self::Pose(game, _)
            | Self::Judge(game, ..)
            | Self::Explain(game, ..)
            | Self::Verify(game, _)
            | Self::Mistakes(game, _) => game,
            Self::Open(contest, _) => contest.game(),
        }
    }

    /// How long a shell should let it run. The others end by themselves.
    pub const fn time_allowed(&self) -> Duration {
        if let Self::Evaluate(asked) = self { asked.time } else { Duration::MAX }
    }

    /// Answers it. Only an evaluation and an opening ask `stop`.
    pub fn run(&self, engine: &mut Engine, stop: &mut dyn FnMut() -> bool) -> Finding {
        match self {
            Self::Evaluate(Assess { game, wanted, .. }) => {
                Finding::Evaluation(engine.evaluate(game, Limit::None, *wanted, stop))
            }
            Self::Pose(game, goal) => {
                Finding::Problems(Vec::from_iter(Problem::pose(game.clone(), *goal)))
            }
            Self::Judge(game, goal, point) => Finding::Ruling(judge(game, *goal, *point)),
            Self::Explain(game, played, better) => {
                Finding::Statements(explain(game, *played, *better))
            }
            Self::Verify(game, claims) => {
                Finding::Verdicts(claims.iter().map(|claim| claim.verify(game)).collect())
            }
            Self::Mistakes(game, player) => Finding::Problems(mistakes(game, *player)),
            Self::Open(contest, seed) => Finding::Step(engine.open(contest, *seed, stop)),
        }
    }
}
