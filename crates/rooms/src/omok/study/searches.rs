//! The searches that are under way, each on a worker of its own.

use madang_tutor::Query;

use super::board::LINES_REVIEWED;

/// Each takes about 30 MB.
const MOST_WORKERS: usize = 4;

#[derive(Default)]
pub struct Searches {
    running: Vec<(u64, Query)>,
    started: u64,
}

impl Searches {
    /// Whether another worker may be busy. One core is left to the page.
    pub fn has_room(&self, cores: usize) -> bool {
        self.running.len() < cores.saturating_sub(1).clamp(1, MOST_WORKERS)
    }

    /// Starts the first of these that need not wait for another, and gives it a number.
    pub fn start(&mut self, mut wanted: impl Iterator<Item = Query>) -> Option<(u64, Query)> {
        let query =
            wanted.find(|query| !self.running.iter().any(|(_, other)| waits_for(query, other)))?;
        self.started += 1;
        self.running.push((self.started, query.clone()));
        Some((self.started, query))
    }

    pub fn is_running(&self, number: u64) -> bool {
        self.running.iter().any(|&(it, _)| it == number)
    }

    pub fn finish(&mut self, number: u64) {
        self.running.retain(|&(it, _)| it != number);
    }
}

/// Only the review's positions are searched side by side. The position on show goes deeper by one
/// worker's table, and stepping through a game should not start a worker at each step.
fn waits_for(query: &Query, running: &Query) -> bool {
    match (query, running) {
        (Query::Evaluate(asked), Query::Evaluate(other)) => {
            asked.wanted == other.wanted
                && (asked.wanted != LINES_REVIEWED || asked.game == other.game)
        }
        (Query::Explain(..), Query::Explain(..)) => true,
        _ => false,
    }
}
