//! Principal variation search, with forced sequences read to their end.

use crate::{
    Score,
    cell::Cell,
    moves::{self, Need},
    position::{Position, scramble},
    table::{Bound, Entry, Table},
    threat::Threat,
};

/// How often the caller is asked whether to stop.
const NODES_PER_POLL: u64 = 256;
/// Bounds the recursion, which forced moves deepen without spending depth.
const MAX_PLY: i16 = 120;
/// The worth of having the move.
const TEMPO: i32 = 40;
/// How much an estimate may change with each ply, when deciding that a node is hopeless.
const FUTILITY_PER_PLY: i16 = 110;
const FUTILITY_DEPTH: i16 = 4;

/// How well a search sees. The lower levels are given poor eyes, not random moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sight {
    /// How many fours in a row it reads past its depth.
    pub(crate) fours: u8,
    /// The most by which it misjudges a position.
    pub(crate) blur: u16,
    pub(crate) seed: u64,
}

impl Sight {
    pub(crate) const CLEAR: Self = Self { fours: 12, blur: 0, seed: 0 };
}

/// The search was told to stop, so the scores in hand mean nothing.
pub(crate) struct Stopped;

/// What the threats on the board already settle.
enum Forced {
    Result(Score),
    Block(Cell),
    Nothing,
}

pub(crate) struct Search<'a> {
    pub(crate) position: Position,
    pub(crate) table: &'a mut Table,
    pub(crate) sight: Sight,
    pub(crate) nodes: u64,
    pub(crate) max_nodes: u64,
    pub(crate) stop: &'a mut dyn FnMut() -> bool,
}

impl Search<'_> {
    /// The score of playing `cell`: exact between `alpha` and `beta`, and a bound outside them.
    pub(crate) fn try_move(
        &mut self,
        cell: Cell,
        depth: i16,
        ply: i16,
        (alpha, beta): (Score, Score),
    ) -> Result<Score, Stopped> {
        self.position.play(cell);
        let reply = self.node(depth - 1, ply + 1, -beta, -alpha);
        self.position.undo(cell);
        Ok(-reply?)
    }

    fn node(&mut self, depth: i16, ply: i16, alpha: Score, beta: Score) -> Result<Score, Stopped> {
        self.count_node()?;
        match self.forced(ply) {
            Forced::Result(score) => return Ok(score),
            _ if ply >= MAX_PLY => return Ok(self.estimate()),
            Forced::Block(cell) => return self.try_move(cell, depth + 1, ply, (alpha, beta)),
            Forced::Nothing => {}
        }
        let need = Need::of(&self.position);
        let estimate = self.estimate();
        // An open three is answered before the position is judged, but not for ever.
        if depth <= if need == Need::Defence { -2 } else { 0 } {
            let win =
                if estimate < beta { self.win_by_fours(self.sight.fours, ply)? } else { None };
            return Ok(win.unwrap_or(estimate));
        }

        let hash = self.position.hash() ^ self.sight.seed;
        let known = self.table.get(hash);
        let is_scout = alpha.plus(1) == beta;
        if let Some(entry) = known.filter(|entry| is_scout && entry.depth >= depth) {
            let score = entry.score.seen_from(-ply);
            if entry.bound != if score >= beta { Bound::AtMost } else { Bound::AtLeast } {
                return Ok(score);
            }
        }
        if is_scout && need == Need::Any && depth <= FUTILITY_DEPTH && !beta.is_loss() {
            let margin = FUTILITY_PER_PLY * depth;
            if estimate.plus(-margin) >= beta {
                return Ok(estimate);
            }
        }

        let moves = moves::promising(&self.position, need, known.map(|entry| entry.best));
        let Some((best, score)) = self.best_of(&moves, need, depth, ply, (alpha, beta))? else {
            return Ok(if need == Need::Defence { -Score::win_at(ply + 4) } else { Score::EVEN });
        };
        let bound = match score {
            _ if score >= beta => Bound::AtLeast,
            _ if score <= alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        self.table.put(Entry { hash, best, score: score.seen_from(ply), depth, bound });
        Ok(score)
    }

    /// The first move gets the full window. The rest only have to be shown no better, which is
    /// cheap, and the later they come the less deeply that is checked.
    fn best_of(
        &mut self,
        moves: &[Cell],
        need: Need,
        depth: i16,
        ply: i16,
        (mut alpha, beta): (Score, Score),
    ) -> Result<Option<(Cell, Score)>, Stopped> {
        let mut best: Option<(Cell, Score)> = None;
        for (rank, &cell) in (0_i16..).zip(moves) {
            let quiet = self.position.prospect(cell, self.position.turn()).threat == Threat::Quiet;
            let has_a_way_out = best.is_some_and(|(_, score)| !score.is_loss());
            if need == Need::Any && has_a_way_out && rank > 3 + 2 * depth {
                break;
            }
            let mut score = Score::INFINITE;
            if rank > 0 {
                let scout = (alpha, alpha.plus(1));
                let lateness = i16::from(rank >= 3) + i16::from(rank >= 8 && quiet);
                let reduced = (depth - lateness).max(depth.min(1));
                score = self.try_move(cell, reduced, ply, scout)?;
                if score > alpha && reduced < depth {
                    score = self.try_move(cell, depth, ply, scout)?;
                }
            }
            if rank == 0 || (alpha < score && score < beta) {
                score = self.try_move(cell, depth, ply, (alpha, beta))?;
            }
            if best.is_none_or(|(_, best)| score > best) {
                best = Some((cell, score));
            }
            alpha = alpha.max(score);
            if alpha >= beta {
                break;
            }
        }
        Ok(best)
    }

    /// Looks for a win in which every move is a four, so that every reply is forced.
    pub(crate) fn win_by_fours(&mut self, fours: u8, ply: i16) -> Result<Option<Score>, Stopped> {
        let turn = self.position.turn();
        let available = [Threat::Four, Threat::FourThree].map(|t| self.position.count(t, turn));
        if fours == 0 || available == [0, 0] {
            return Ok(None);
        }
        for cell in moves::promising(&self.position, Need::Four, None) {
            // A four that builds nothing else seldom leads anywhere, and there are many of them.
            if self.position.prospect(cell, turn).is_bare_four() {
                continue;
            }
            self.count_node()?;
            self.position.play(cell);
            let win = self.after_four(fours - 1, ply + 1);
            self.position.undo(cell);
            if let Some(score) = win? {
                return Ok(Some(score));
            }
        }
        Ok(None)
    }

    fn after_four(&mut self, fours: u8, ply: i16) -> Result<Option<Score>, Stopped> {
        let block = match self.forced(ply) {
            Forced::Result(score) => return Ok(score.is_loss().then_some(-score)),
            Forced::Block(cell) => cell,
            Forced::Nothing => return Ok(None),
        };
        self.position.play(block);
        let win = match self.forced(ply + 1) {
            Forced::Result(score) => Ok(score.is_win().then_some(score)),
            Forced::Block(_) => Ok(None),
            Forced::Nothing => self.win_by_fours(fours, ply + 1),
        };
        self.position.undo(block);
        win
    }

    fn forced(&self, ply: i16) -> Forced {
        let (position, turn) = (&self.position, self.position.turn());
        if position.count(Threat::Five, turn) > 0 {
            Forced::Result(Score::win_at(ply + 1))
        } else if let Some(cell) = position.find(Threat::Five, turn.opponent()) {
            if position.count(Threat::Five, turn.opponent()) > 1 || position.is_foul(cell, turn) {
                Forced::Result(-Score::win_at(ply + 2))
            } else {
                Forced::Block(cell)
            }
        } else if position.find(Threat::OpenFour, turn).is_some() {
            Forced::Result(Score::win_at(ply + 3))
        } else {
            Forced::Nothing
        }
    }

    fn estimate(&self) -> Score {
        let (position, turn) = (&self.position, self.position.turn());
        let blur = scramble(position.hash() ^ self.sight.seed) % (u64::from(self.sight.blur) + 1);
        let lead = position.value(turn) * 5 / 4 - position.value(turn.opponent());
        Score::estimate(lead + TEMPO + i32::try_from(blur).unwrap_or_default())
    }

    fn count_node(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        let told_to = self.nodes.is_multiple_of(NODES_PER_POLL) && (self.stop)();
        if told_to || self.nodes > self.max_nodes { Err(Stopped) } else { Ok(()) }
    }
}
