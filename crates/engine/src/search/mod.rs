//! Alpha-beta search. The less the network likes a move, the less deeply it is read.
//!
//! Every score is from the side of the player to move, so a reply's score is negated (negamax).
//! Alpha is what that player is already sure of by another line, and beta is the most that the other
//! player has to allow. A move that reaches beta refutes the move before it, so the rest need not be
//! tried: a cutoff. Nearly everything here serves to find that move first, or to spend little on
//! the moves that are unlikely to be it.
//!
//! No move near the stones is left out while all that were tried lose. So a win that it reports
//! holds against every such defence. The [solver](crate::Solver) answers for the whole board.

mod deepen;
mod effort;
mod order;
mod prove;
mod queue;
mod root;

use self::order::History;
pub(crate) use self::{
    deepen::Goal,
    effort::{Depth, PLY},
};
use crate::{
    Score,
    budget::{Budget, Stopped},
    cell::Cell,
    forcing::{self, Breadth, Forced, Fours},
    moves,
    network::{Judge, Network},
    position::{Position, scramble},
    table::{Bound, Entry, Table},
};

/// Bounds the recursion, which forced moves deepen without spending depth.
const MAX_PLY: i16 = 120;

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
    pub(crate) const CLEAR: Self = Self { fours: forcing::MOST_FOURS, blur: 0, seed: 0 };

    /// A position's place in the table. What one sight misjudges must not mislead another.
    const fn key(self, hash: u64) -> u64 {
        hash ^ self.seed
    }
}

/// Scores matter only between these two. Outside them a bound will do.
type Window = (Score, Score);

pub(crate) struct Search<'a> {
    position: Position,
    network: &'a Network,
    judge: Judge<'a>,
    table: &'a Table,
    history: History,
    sight: Sight,
    budget: Budget<'a>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        position: Position,
        network: &'a Network,
        table: &'a Table,
        sight: Sight,
        budget: Budget<'a>,
    ) -> Self {
        let judge = Judge::new(network, position.size());
        Self { position, network, judge, table, history: History::new(), sight, budget }
    }

    /// The score of playing `cell`, with `depth` left after it.
    fn try_move(
        &mut self,
        cell: Cell,
        depth: Depth,
        ply: i16,
        (alpha, beta): Window,
    ) -> Result<Score, Stopped> {
        self.budget.spend()?;
        // The table is asked before the move is made, which often saves making it.
        let known = self.table.get(self.sight.key(self.position.hash_after(cell)));
        if let Some(reply) = known.and_then(|it| cutoff(&it, depth, ply + 1, (-beta, -alpha))) {
            return Ok(-reply);
        }
        self.position.play(cell);
        let reply = self.node(known, depth, ply + 1, (-beta, -alpha));
        self.position.undo();
        Ok(-reply?)
    }

    /// Principal variation search (PVS): the first move is expected to be the best, so a later one
    /// only has to be shown no better. A window with no width, a scout, does that cheaply, and with
    /// a late-move reduction (LMR) more cheaply still. A move that surprises us is searched again,
    /// each time with less of the saving.
    fn try_later_move(
        &mut self,
        cell: Cell,
        (depth, reduction): (Depth, Depth),
        ply: i16,
        (alpha, beta): Window,
    ) -> Result<Score, Stopped> {
        let scout = (alpha, alpha.plus(1));
        let mut score = self.try_move(cell, depth - reduction, ply, scout)?;
        if score > alpha && reduction > 4 * PLY && depth > reduction / 2 {
            score = self.try_move(cell, depth - reduction / 2, ply, scout)?;
        }
        if score > alpha && reduction > 0 && depth > 0 {
            score = self.try_move(cell, depth, ply, scout)?;
        }
        if alpha < score && score < beta {
            score = self.try_move(cell, depth, ply, (alpha, beta))?;
        }
        Ok(score)
    }

    /// The score of the position on the board. `known` is its entry in the table, which did not
    /// settle it.
    fn node(
        &mut self,
        known: Option<Entry>,
        depth: Depth,
        ply: i16,
        window: Window,
    ) -> Result<Score, Stopped> {
        match Forced::of(&self.position, ply) {
            Forced::Result(score) => return Ok(score),
            _ if ply >= MAX_PLY => return Ok(Score::EVEN),
            // A four leaves one reply, which adds no branches and so costs no depth.
            Forced::Block(cell) => return self.try_move(cell, depth, ply, window),
            Forced::Nothing => {}
        }
        // Mate-distance pruning: with no open four to make, no win comes sooner than a fork's.
        let ((alpha, beta), soonest_win) = (window, Score::win_at(ply + 5));
        if alpha >= soonest_win || (self.sight.fours > 0 && forcing::has_sure_fork(&self.position))
        {
            return Ok(soonest_win);
        }

        let hash = self.sight.key(self.position.hash());
        let known = if let Some(entry) = known {
            entry
        } else {
            let entry = self.first_look(hash, ply)?;
            if let Some(score) = cutoff(&entry, depth, ply, window) {
                return Ok(score);
            }
            entry
        };

        // The table's move was best in a shallower search, so it is tried before any other is rated.
        let favourite = known.best().filter(|&cell| self.position.is_vacant(cell));
        let depth =
            depth - effort::UNPREPARED * Depth::from(favourite.is_none() && depth > 3 * PLY);
        let (best, score) = self.best_move(&known, favourite, depth, ply, window)?;
        let bound = match score {
            _ if score >= beta => Bound::AtLeast,
            _ if score <= alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        let best = if bound == Bound::AtMost { known.best } else { best };
        self.table.put(hash, Entry { best, score: score.seen_from(ply), depth, bound, ..known });
        Ok(score)
    }

    /// Looks for a victory by continuous fours (VCF), and failing that asks the network. This is
    /// omok's quiescence search: a position is never judged while forcing moves could decide it.
    fn first_look(&mut self, hash: u64, ply: i16) -> Result<Entry, Stopped> {
        let (position, budget) = (&mut self.position, &mut self.budget);
        let mut fours = Fours { position, budget, breadth: Breadth::Narrow };
        let score = if let Some(win) = fours.win(self.sight.fours, ply)? {
            win.seen_from(ply)
        } else {
            let blur = scramble(hash) % (u64::from(self.sight.blur) + 1);
            let error =
                i16::try_from(blur).unwrap_or_default() - (self.sight.blur / 2).cast_signed();
            self.judge.estimate(&self.position).plus(error)
        };
        let is_threatened = moves::is_threatened(&self.position);
        let entry = Entry { score, estimate: score, is_threatened, ..Entry::default() };
        self.table.put(hash, entry);
        Ok(entry)
    }

    /// Tries the moves, likeliest first, until one reaches beta or the rest are not worth trying.
    fn best_move(
        &mut self,
        &Entry { estimate, is_threatened, .. }: &Entry,
        favourite: Option<Cell>,
        depth: Depth,
        ply: i16,
        (mut alpha, beta): Window,
    ) -> Result<(Cell, Score), Stopped> {
        let turn = self.position.turn();
        let mut best = (Cell::default(), -Score::INFINITE);
        if let Some(cell) = favourite {
            let left = depth - effort::cost(self.position.threat(cell, turn), is_threatened);
            best = (cell, self.try_move(cell, left, ply, (alpha, beta))?);
            if best.1 >= beta {
                self.history.learn(&self.position, &[cell], depth, ply);
                return Ok(best);
            }
        }
        let relief = if alpha.plus(1) == beta { 0 } else { effort::MAIN_LINE_RELIEF };
        let mut tried = Vec::from_iter(favourite);
        let mut top_rating = None;
        let mut queue = self.history.queue(&self.position, &mut self.judge, ply).peekable();
        while let Some((cell, rating)) = queue.next() {
            if let Some(&(next, _)) = queue.peek() {
                self.table.prefetch(self.sight.key(self.position.hash_after(next)));
            }
            if Some(cell) == favourite {
                top_rating.get_or_insert(rating);
                continue;
            }
            // A move that lost at once sets no standard for the others.
            if best.1.is_loss() && tried.len() < 4 {
                top_rating = None;
            }
            let gap = *top_rating.get_or_insert(rating) - rating;
            let left = depth - effort::cost(self.position.threat(cell, turn), is_threatened);
            let deficit =
                effort::deficit_reduction(estimate, alpha) * Depth::from(!tried.is_empty());
            let reduction = (effort::reduction(gap, tried.len()) + deficit - relief).max(0);
            // Late-move pruning. It waits for a move that does not lose, or a loss could be false.
            if !best.1.is_loss() && left - reduction < effort::LEAST_DEPTH {
                break;
            }
            alpha = alpha.max(best.1);
            let score = if tried.is_empty() {
                self.try_move(cell, left, ply, (alpha, beta))?
            } else {
                self.try_later_move(cell, (left, reduction), ply, (alpha, beta))?
            };
            tried.push(cell);
            if score > best.1 {
                best = (cell, score);
            }
            if score >= beta {
                self.history.learn(&self.position, &tried, depth, ply);
                break;
            }
        }
        // With no move, either an open three cannot be stopped or the board is full.
        if tried.is_empty() {
            best.1 = if is_threatened { -Score::win_at(ply + 4) } else { Score::EVEN };
        }
        Ok(best)
    }
}

/// The score, if what is known of a position leaves no need to search it.
fn cutoff(known: &Entry, depth: Depth, ply: i16, (alpha, beta): Window) -> Option<Score> {
    let is_scout = alpha.plus(1) == beta;
    let recalled = known.score.seen_from(-ply);
    let is_proved = recalled.is_certain() && known.settles(recalled, Score::EVEN);
    let is_enough = known.depth >= depth || is_proved;
    if is_enough && (is_scout || is_proved || depth <= 0) && known.settles(recalled, beta) {
        return Some(recalled);
    }
    // A shallow search's bound still improves on the network's first guess.
    let guess = if known.settles(recalled, known.estimate) { recalled } else { known.estimate };
    let is_futile = || is_scout && effort::is_futile(guess, beta, depth, known.is_threatened);
    (depth <= 0 || is_futile()).then_some(guess)
}
