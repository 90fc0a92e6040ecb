//! How much search a move or a position deserves. The numbers were settled by matches.

use crate::{Score, network::Rating, threat::Threat};

/// How far to look, in hundredths of a move.
pub(crate) type Depth = i16;
pub(crate) const PLY: Depth = 100;

/// A move whose reduction would leave less depth than this is not tried.
pub(super) const LEAST_DEPTH: Depth = -96;
/// Taken off each reduction on the expected line of play.
pub(super) const MAIN_LINE_RELIEF: Depth = 22;
/// Internal iterative reduction: a position that no shallower search has found a move for would be
/// dear to search in full, and is probably of little account.
pub(super) const UNPREPARED: Depth = 40;

/// Fractional extensions: forcing play has few branches, so it is read further for the same depth.
pub(super) fn cost(threat: Threat, is_threatened: bool) -> Depth {
    match threat {
        _ if threat >= Threat::Four => 74,
        _ if is_threatened => 59,
        Threat::Quiet => PLY,
        _ => 57,
    }
}

/// Late-move reduction: by how much less to read a move that is rated `gap` below the best, after
/// `tried` others. A gap is a logarithm of odds, so along a line the reductions add up to how
/// unlikely that whole line is.
pub(super) fn reduction(gap: Rating, tried: usize) -> Depth {
    percent(gap, 67) + doublings(tried) * 82
}

/// A further reduction where the position looks worse than alpha, since a late move is then less
/// likely to reach it. Where it looks better, the reduction is eased.
pub(super) fn deficit_reduction(estimate: Score, alpha: Score) -> Depth {
    percent(alpha.raw().saturating_sub(estimate.raw()).clamp(-400, 400), 26)
}

/// Late-move reduction at the root, where only the order is known.
pub(super) fn root_reduction(tried: usize) -> Depth {
    doublings(tried * tried) * 56
}

/// Whether a guess is so far from the mark that a search this deep would hardly cross it: from below
/// (futility pruning), or from above (reverse futility pruning). An open three to answer makes a
/// good guess less safe.
pub(super) fn is_futile(guess: Score, mark: Score, depth: Depth, is_threatened: bool) -> bool {
    let margin = |per_ply: i16| percent(depth, per_ply) + 88;
    let rise = margin(165);
    let fall = percent(margin(63), if is_threatened { 260 } else { 100 });
    !mark.is_certain()
        && !guess.is_certain()
        && (guess.plus(rise) < mark || guess.plus(-fall) >= mark)
}

fn doublings(count: usize) -> i16 {
    i16::try_from(count.max(1).ilog2()).unwrap_or_default()
}

fn percent(amount: i16, share: i16) -> i16 {
    i16::try_from(i32::from(amount) * i32::from(share) / 100).unwrap_or(i16::MAX / 4)
}
