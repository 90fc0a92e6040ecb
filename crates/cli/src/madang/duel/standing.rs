//! The score of a match, and how sure it is.

use std::{fmt, time::Duration};

/// The two-sided 95% point of the normal distribution.
const SIGMAS: f64 = 1.96;

/// The time that a program took over its moves.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    moves: u32,
    total: Duration,
    slowest: Duration,
}

impl Usage {
    pub const fn of_move(time: Duration) -> Self {
        Self { moves: 1, total: time, slowest: time }
    }

    pub fn add(&mut self, more: Self) {
        self.moves += more.moves;
        self.total += more.total;
        self.slowest = self.slowest.max(more.slowest);
    }
}

/// One game. The first program is side 0.
pub struct Played {
    pub winner: Option<usize>,
    pub forfeit: Option<usize>,
    pub usage: [Usage; 2],
}

#[derive(Default)]
pub struct Standing {
    wins: [u32; 2],
    forfeits: [u32; 2],
    usage: [Usage; 2],
    pairs: u32,
    /// Of the first program's share of each pair. Two games from one opening are not independent.
    sum_of_squares: f64,
}

impl Standing {
    pub fn add(&mut self, pair: [Played; 2]) {
        let mut share = 0.5;
        for Played { winner, forfeit, usage } in pair {
            if let Some(side) = winner {
                self.wins[side] += 1;
                share += [0.25, -0.25][side];
            }
            if let Some(side) = forfeit {
                self.forfeits[side] += 1;
            }
            self.usage.iter_mut().zip(usage).for_each(|(so_far, more)| so_far.add(more));
        }
        self.pairs += 1;
        self.sum_of_squares += share * share;
    }

    pub fn conduct(&self) -> String {
        let [first, second] = self.usage.map(|it| it.slowest.as_millis());
        let [mean, other_mean] = self.usage.map(|it| (it.total / it.moves.max(1)).as_millis());
        let [a, b] = self.forfeits;
        format!(
            "slowest moves {first} and {second} ms, forfeits {a} and {b}\n\
             mean moves {mean} and {other_mean} ms"
        )
    }

    /// The first program's share of the points.
    pub fn share(&self) -> f64 {
        let [wins, losses] = self.wins.map(f64::from);
        0.5 + (wins - losses) / (4.0 * f64::from(self.pairs))
    }

    /// The variance of that share.
    pub fn variance(&self) -> f64 {
        let pairs = f64::from(self.pairs);
        // One pair won and one lost are thrown in, so that a short clean sweep is not certain.
        let mean = (self.share() * pairs + 1.0) / (pairs + 2.0);
        ((self.sum_of_squares + 1.0) / (pairs + 2.0) - mean * mean) / pairs
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let ([wins, losses], share) = (self.wins, self.share());
        let margin = SIGMAS * self.variance().sqrt();
        let [elo, low, high] = [share, share - margin, share + margin]
            .map(|share| share.clamp(0.0, 1.0))
            .map(|share| 400.0 * (share / (1.0 - share)).log10());
        let draws = 2 * self.pairs - wins - losses;
        let percent = 100.0 * share;
        write!(out, "+{wins} ={draws} -{losses}, {percent:.1}%, ")?;
        write!(out, "Elo {elo:+.0} (95%: {low:+.0} to {high:+.0})")
    }
}

#[cfg(test)]
mod tests {
    use super::{
        super::sprt::{Sprt, Verdict},
        *,
    };

    fn after(pairs: &[[Option<usize>; 2]], times: usize) -> Standing {
        let mut standing = Standing::default();
        for pair in pairs.repeat(times) {
            standing.add(pair.map(|winner| Played {
                winner,
                forfeit: None,
                usage: [10, 30].map(|millis| Usage::of_move(Duration::from_millis(millis))),
            }));
        }
        standing
    }

    #[test]
    fn three_games_in_four_are_191_elo() {
        let line = after(&[[Some(0), Some(0)], [Some(0), Some(1)]], 50).to_string();
        assert_eq!(line, "+150 =0 -50, 75.0%, Elo +191 (95%: +146 to +242)");
    }

    #[test]
    fn the_time_that_each_side_used_is_told() {
        let conduct = after(&[[None, None]], 2).conduct();
        assert_eq!(
            conduct,
            "slowest moves 10 and 30 ms, forfeits 0 and 0\nmean moves 10 and 30 ms"
        );
    }

    #[test]
    fn a_sequential_test_ends_on_the_right_side() {
        let sprt: Sprt = "0,20".parse().unwrap();
        let verdict = |pairs: &[_], times| sprt.verdict(&after(pairs, times));
        let (won, split, lost) = ([Some(0); 2], [Some(0), Some(1)], [Some(1); 2]);
        assert_eq!(verdict(&[won], 3), None);
        assert_eq!(verdict(&[won, won, split, lost], 5), None);
        assert_eq!(verdict(&[won, won, split, lost], 50), Some(Verdict::Passed));
        assert_eq!(verdict(&[won, split, split, lost], 50), None);
        assert_eq!(verdict(&[won, split, split, lost], 250), Some(Verdict::Failed));
    }

    #[test]
    fn one_pair_proves_nothing() {
        assert_eq!(
            after(&[[Some(0), None]], 1).to_string(),
            "+1 =1 -0, 75.0%, Elo +191 (95%: -inf to +inf)"
        );
    }
}
