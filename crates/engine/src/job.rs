//! Work for an engine, as a value that can be sent to another thread or a Web Worker.

use std::time::Duration;

use madang_omok::{Game, Point};
use serde::{Deserialize, Serialize};

use crate::{Engine, Level, Limit};

/// A question about a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Job {
    /// Which move does an opponent of this level make?
    Play {
        /// The position.
        game: Game,
        /// How well to play.
        level: Level,
        /// Varies the play from game to game.
        seed: u64,
    },
    /// Which move is best?
    Advise {
        /// The position.
        game: Game,
    },
}

impl Job {
    /// How long a shell should let the job run. Only a search at full strength uses it up.
    pub const fn time_allowed(&self) -> Duration {
        match self {
            Self::Play { .. } => Duration::from_millis(1500),
            Self::Advise { .. } => Duration::from_millis(700),
        }
    }
}

impl Engine {
    /// The move that answers a job, unless its game is over.
    pub fn run(&mut self, job: &Job, stop: &mut dyn FnMut() -> bool) -> Option<Point> {
        match job {
            Job::Play { game, level, seed } => self.play(game, *level, *seed, stop),
            Job::Advise { game } => self.analyse(game, Limit::None, 1, stop).best(),
        }
    }
}
