//! What the manager allows a move to cost.

use std::{ops::RangeInclusive, time::Duration};

use madang_engine::Limit;

/// Kept back from each turn, for starting up and for the answer's way to the manager.
const MARGIN_MILLIS: u64 = 20;
/// The match clock is shared out as if this many moves were always left.
const MOVES_TO_COME: u64 = 20;
/// A table larger than a search can fill is only slower.
const TABLE_BYTES: RangeInclusive<u64> = 16 << 20..=512 << 20;
/// About what one thread writes to the table.
const BYTES_PER_MILLISECOND: u64 = 16_000;
const MOST_THREADS: u64 = 64;
/// What the program takes without its table.
const OTHER_MEMORY: u64 = 24 << 20;
const MEMORY_PER_THREAD: u64 = 2 << 20;

/// Times are in milliseconds.
pub struct Limits {
    turn: u64,
    is_match_timed: bool,
    time_left: Option<u64>,
    /// None until the manager has said. The table stays small until then.
    memory: Option<u64>,
    nodes: Option<u64>,
    threads: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            turn: 1000,
            is_match_timed: true,
            time_left: None,
            memory: None,
            nodes: None,
            threads: 1,
        }
    }
}

impl Limits {
    pub fn set(&mut self, key: &str, value: u64) {
        let unless_zero = (value > 0).then_some(value);
        match key {
            "timeout_turn" => self.turn = value,
            "timeout_match" => (self.is_match_timed, self.time_left) = (value > 0, unless_zero),
            "time_left" => self.time_left = Some(value),
            "max_memory" => self.memory = Some(unless_zero.unwrap_or(u64::MAX)),
            "max_node" => self.nodes = unless_zero,
            "thread_num" => self.threads = value.clamp(1, MOST_THREADS),
            _ => {}
        }
    }

    pub fn time(&self) -> Duration {
        let allowed = match self.time_left {
            Some(left) if self.is_match_timed => self.turn.min(left / MOVES_TO_COME),
            _ => self.turn,
        };
        Duration::from_millis(allowed.saturating_sub(MARGIN_MILLIS.max(allowed / 20)))
    }

    pub fn search(&self) -> Limit {
        self.nodes.map_or(Limit::None, Limit::Nodes)
    }

    pub fn threads(&self) -> usize {
        self.threads.try_into().unwrap_or(1)
    }

    pub fn table_bytes(&self) -> usize {
        let useful = self.turn.saturating_mul(BYTES_PER_MILLISECOND * self.threads);
        let useful = useful.clamp(*TABLE_BYTES.start(), *TABLE_BYTES.end());
        let other = OTHER_MEMORY + MEMORY_PER_THREAD * self.threads;
        let spare = self.memory.map_or(*TABLE_BYTES.start(), |memory| memory.saturating_sub(other));
        useful.min(spare).try_into().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_grows_with_the_time_and_stays_within_the_memory() {
        let mut limits = Limits::default();
        limits.set("timeout_turn", 30_000);
        assert_eq!(limits.table_bytes(), 16 << 20);
        limits.set("max_memory", 0);
        assert_eq!(limits.table_bytes(), 480_000_000);
        limits.set("max_memory", 64 << 20);
        assert_eq!(limits.table_bytes(), 38 << 20);
        limits.set("max_memory", 1);
        assert_eq!(limits.table_bytes(), 0);
    }

    #[test]
    fn the_match_clock_counts_only_when_there_is_one() {
        let mut limits = Limits::default();
        limits.set("timeout_turn", 5000);
        limits.set("time_left", 4000);
        assert_eq!(limits.time(), Duration::from_millis(180));
        limits.set("timeout_match", 0);
        limits.set("time_left", 0);
        assert_eq!(limits.time(), Duration::from_millis(4750));
    }
}
