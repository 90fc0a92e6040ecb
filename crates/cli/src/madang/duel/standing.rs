//! The score of a match, and how sure it is.

use std::{fmt, time::Duration};

/// The two-sided 95% point of the normal distribution.
const SIGMAS: f64 = 1.96;

/// One game. The first program is side 0.
pub struct Played {
    pub winner: Option<usize>,
    pub forfeit: Option<usize>,
    pub slowest: [Duration; 2],
}

#[derive(Default)]
pub struct Standing {
    wins: [u32; 2],
    forfeits: [u32; 2],
    slowest: [Duration; 2],
    pairs: u32,
    /// Of the first program's share of each pair. Two games from one opening are not independent.
    sum_of_squares: f64,
}

impl Standing {
    pub fn add(&mut self, pair: [Played; 2]) {
        let mut share = 0.5;
        for Played { winner, forfeit, slowest } in pair {
            if let Some(side) = winner {
                self.wins[side] += 1;
                share += [0.25, -0.25][side];
            }
            if let Some(side) = forfeit {
                self.forfeits[side] += 1;
            }
            self.slowest = [0, 1].map(|side| self.slowest[side].max(slowest[side]));
        }
        self.pairs += 1;
        self.sum_of_squares += share * share;
    }

    pub fn conduct(&self) -> String {
        let ([first, second], [a, b]) = (self.slowest.map(|time| time.as_millis()), self.forfeits);
        format!("slowest moves {first} and {second} ms, forfeits {a} and {b}")
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let ([wins, losses], pairs) = (self.wins, f64::from(self.pairs));
        let share = 0.5 + (f64::from(wins) - f64::from(losses)) / (4.0 * pairs);
        // One pair won and one lost are thrown in, so that a short clean sweep is not certain.
        let mean = (share * pairs + 1.0) / (pairs + 2.0);
        let variance = (self.sum_of_squares + 1.0) / (pairs + 2.0) - mean * mean;
        let margin = SIGMAS * (variance / pairs).sqrt();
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
    use super::*;

    fn after(pairs: &[[Option<usize>; 2]], times: usize) -> String {
        let mut standing = Standing::default();
        for pair in pairs.repeat(times) {
            standing.add(pair.map(|winner| Played {
                winner,
                forfeit: None,
                slowest: [Duration::ZERO; 2],
            }));
        }
        standing.to_string()
    }

    #[test]
    fn three_games_in_four_are_191_elo() {
        let line = after(&[[Some(0), Some(0)], [Some(0), Some(1)]], 50);
        assert_eq!(line, "+150 =0 -50, 75.0%, Elo +191 (95%: +146 to +242)");
    }

    #[test]
    fn one_pair_proves_nothing() {
        assert_eq!(after(&[[Some(0), None]], 1), "+1 =1 -0, 75.0%, Elo +191 (95%: -inf to +inf)");
    }
}
