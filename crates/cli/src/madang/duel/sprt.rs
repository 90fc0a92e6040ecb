//! A sequential probability ratio test (SPRT), which plays no more games than its answer needs.

use std::str::FromStr;

use super::standing::Standing;

/// The logarithm of 0.95 / 0.05: either wrong answer comes at most one time in twenty.
const BOUND: f64 = 2.944;

/// Two leads in Elo, to choose between.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    low: f64,
    high: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Failed,
}

#[derive(Debug, thiserror::Error)]
#[error("write a lower and a higher lead in Elo, like 0,20")]
pub struct BadBounds;

impl FromStr for Sprt {
    type Err = BadBounds;

    fn from_str(text: &str) -> Result<Self, BadBounds> {
        let (low, high) = text.split_once(',').ok_or(BadBounds)?;
        match [low, high].map(|it| it.trim().parse::<f64>()) {
            [Ok(low), Ok(high)] if share(low) < share(high) => Ok(Self { low, high }),
            _ => Err(BadBounds),
        }
    }
}

impl Sprt {
    pub fn verdict(self, standing: &Standing) -> Option<Verdict> {
        match self.log_likelihood_ratio(standing) {
            BOUND.. => Some(Verdict::Passed),
            ratio if ratio <= -BOUND => Some(Verdict::Failed),
            _ => None,
        }
    }

    pub fn report(self, standing: &Standing) -> String {
        let (Self { low, high }, ratio) = (self, self.log_likelihood_ratio(standing));
        let verdict = match self.verdict(standing) {
            Some(Verdict::Passed) => "passed",
            Some(Verdict::Failed) => "failed",
            None => "undecided",
        };
        format!("SPRT of {low} against {high} Elo: {verdict}, LLR {ratio:.2} (±{BOUND:.2})")
    }

    /// How much likelier the score is under the higher lead, taking it to be normally distributed.
    fn log_likelihood_ratio(self, standing: &Standing) -> f64 {
        let (low, high) = (share(self.low), share(self.high));
        (high - low) * (standing.share() - low.midpoint(high)) / standing.variance()
    }
}

fn share(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}
