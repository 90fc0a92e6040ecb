//! Counts positions, and says when a search must end.

/// How often the caller is asked whether to stop.
const NODES_PER_POLL: u64 = 256;

/// The search was told to stop, so the scores in hand mean nothing.
pub(crate) struct Stopped;

pub(crate) struct Budget<'a> {
    pub(crate) nodes: u64,
    max_nodes: u64,
    stop: &'a mut dyn FnMut() -> bool,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(max_nodes: u64, stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self { nodes: 0, max_nodes, stop }
    }

    /// Up to this many positions for another search, which count as spent, and the same way to stop.
    pub(crate) fn lend(&mut self, nodes: u64) -> (u64, &mut dyn FnMut() -> bool) {
        let lent = nodes.min(self.max_nodes.saturating_sub(self.nodes));
        self.nodes += lent;
        (lent, self.stop)
    }

    pub(crate) fn spend(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        let told_to = self.nodes.is_multiple_of(NODES_PER_POLL) && (self.stop)();
        if told_to || self.nodes > self.max_nodes { Err(Stopped) } else { Ok(()) }
    }
}
