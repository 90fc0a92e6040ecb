//! What the manager allows a move to cost.

use std::time::Duration;

use madang_engine::Limit;

/// Kept back from each turn, for starting up and for the answer's way to the manager.
const MARGIN_MILLIS: u64 = 20;
/// The match clock is shared out as if this many moves were always left.
const MOVES_TO_COME: u64 = 20;
const LARGEST_TABLE: u64 = 16 << 20;
/// What the program takes without its table.
const OTHER_MEMORY: u64 = 10 << 20;

/// Times are in milliseconds.
pub struct Limits {
    turn: u64,
    is_match_timed: bool,
    time_left: Option<u64>,
    memory: Option<u64>,
    nodes: Option<u64>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { turn: 1000, is_match_timed: true, time_left: None, memory: None, nodes: None }
    }
}

impl Limits {
    pub fn set(&mut self, key: &str, value: u64) {
        let unless_zero = (value > 0).then_some(value);
        match key {
            "timeout_turn" => self.turn = value,
            "timeout_match" => (self.is_match_timed, self.time_left) = (value > 0, unless_zero),
            "time_left" => self.time_left = Some(value),
            "max_memory" => self.memory = unless_zero,
            "max_node" => self.nodes = unless_zero,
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

    pub fn table_bytes(&self) -> usize {
        let spare = self.memory.map_or(LARGEST_TABLE, |memory| memory.saturating_sub(OTHER_MEMORY));
        spare.min(LARGEST_TABLE).try_into().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
