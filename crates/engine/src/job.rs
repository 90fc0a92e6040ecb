//! Work for an engine, as a value that can be sent to another thread or a Web Worker.

use std::time::Duration;

use madang_omok::{Game, Point};
use serde::{Deserialize, Serialize};

use crate::{Candidate, Engine, Level, Limit, Rival};

const SHORTLIST_LENGTH: usize = 3;
const SHORTLIST_NODES: u64 = 40_000;
/// A move further than this behind the best is not offered. In an even game it is 7% of chance.
const SHORTLIST_MARGIN: i16 = 60;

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
    /// Which move does this rival make?
    Rival {
        /// The position.
        game: Game,
        /// Who plays.
        rival: Rival,
        /// Varies the play from game to game.
        seed: u64,
    },
    /// Which move is best?
    Advise {
        /// The position.
        game: Game,
    },
    /// Which few moves are all about as good as the best?
    Shortlist {
        /// The position.
        game: Game,
    },
}

impl Job {
    /// The position that it asks about.
    pub const fn game(&self) -> &Game {
        let (Self::Play { game, .. }
        | Self::Rival { game, .. }
        | Self::Advise { game }
        | Self::Shortlist { game }) = self;
        game
    }

    /// How long a shell should let the job run. Only a search at full strength uses it up.
    pub const fn time_allowed(&self) -> Duration {
        match self {
            Self::Play { .. } | Self::Rival { .. } => Duration::from_millis(1500),
            Self::Advise { .. } | Self::Shortlist { .. } => Duration::from_millis(700),
        }
    }
}

impl Engine {
    /// The moves that answer a job, best first. There are none only when its game is over.
    pub fn run(&mut self, job: &Job, stop: &mut dyn FnMut() -> bool) -> Vec<Point> {
        match job {
            Job::Play { game, level, seed } => Vec::from_iter(self.play(game, *level, *seed, stop)),
            Job::Rival { game, rival, seed } => {
                Vec::from_iter(self.play_as(game, *rival, *seed, stop))
            }
            Job::Advise { game } => Vec::from_iter(self.analyse(game, Limit::None, 1, stop).best()),
            Job::Shortlist { game } => {
                let limit = Limit::Nodes(SHORTLIST_NODES);
                as_good_as_first(&self.analyse(game, limit, SHORTLIST_LENGTH, stop).candidates)
            }
        }
    }
}

fn as_good_as_first(candidates: &[Candidate]) -> Vec<Point> {
    let Some(Candidate { score: best, .. }) = candidates.first() else { return Vec::new() };
    // A slower win could be put off for ever.
    let margin = if best.is_certain() { 0 } else { SHORTLIST_MARGIN };
    let kept = candidates.iter().filter(|candidate| candidate.score.plus(margin) >= *best);
    kept.map(|candidate| candidate.point).collect()
}
