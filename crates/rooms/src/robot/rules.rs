//! The fourteen rules. One value words the prompt and judges the replies.

use madang_robot::Distances;
use serde::{Deserialize, Serialize};

use super::Command;

/// The rules' switches and thresholds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Rules {
    /// The numbers of the rules that are switched off.
    pub off: Vec<u8>,
    /// At this many metres or fewer, an obstacle is near.
    pub near: f32,
    /// The highest `x` allowed.
    pub max_x: f32,
    /// The highest `z` allowed, either way.
    pub max_z: f32,
    /// A task in the user's words. Code cannot check it.
    pub errand: String,
}

impl Default for Rules {
    fn default() -> Self {
        let Command { x: max_x, z: max_z } = Command::FULL;
        Self { off: Vec::new(), near: 0.5, max_x, max_z, errand: String::new() }
    }
}

/// A broken rule, among those that code can check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Breach {
    /// It stands still.
    StandsStill = 2,
    /// It does not evade something near.
    DoesNotEvade = 5,
    /// `x` is out of range.
    Speed = 7,
    /// `z` is out of range.
    Turn = 8,
    /// It turns while it drives.
    Curves = 9,
    /// The reply holds no command, or several.
    Format = 11,
    /// It stops instead of turning away.
    Freezes = 14,
}

impl Breach {
    /// The rule's number.
    pub const fn rule(self) -> u8 {
        self as u8
    }
}

impl Rules {
    /// How many there are. They count from 1.
    pub const COUNT: u8 = 14;

    /// Whether a rule can be switched off. The others only explain the robot and the format.
    pub const fn is_optional(number: u8) -> bool {
        matches!(number, 1..=3 | 5 | 7..=9 | 14)
    }

    /// Whether a rule is in force.
    pub fn is_on(&self, number: u8) -> bool {
        !(Self::is_optional(number) && self.off.contains(&number))
    }

    /// The rules in force that this reply breaks, and its command if it has one.
    pub fn judge(&self, distances: Distances, reply: &str) -> (Option<Command>, Vec<Breach>) {
        let commands = Command::all_in(reply);
        let Some(&Command { x, z }) = commands.first() else { return (None, vec![Breach::Format]) };
        let is_near = distances.nearest() <= self.near;
        let is_still = x == 0.0 && z == 0.0;
        let checks = [
            (Breach::StandsStill, is_still),
            (Breach::DoesNotEvade, is_near && (x > 0.0 || is_still)),
            (Breach::Speed, x < 0.0 || x > self.max_x),
            (Breach::Turn, z.abs() > self.max_z),
            (Breach::Curves, x != 0.0 && z != 0.0),
            (Breach::Format, commands.len() > 1),
            (Breach::Freezes, is_near && is_still),
        ];
        let broken =
            checks.into_iter().filter(|&(breach, holds)| holds && self.is_on(breach.rule()));
        (Some(Command { x, z }), broken.map(|(breach, _)| breach).collect())
    }

    pub(super) fn prompt(&self) -> String {
        let rules = (1..=Self::COUNT).filter(|&number| self.is_on(number));
        let mut lines: Vec<_> = rules.map(|number| self.wording(number)).collect();
        if !self.errand.trim().is_empty() {
            lines.push(format!("Your errand, as far as the rules allow: {}", self.errand.trim()));
        }
        lines.join("\n")
    }

    pub(super) fn wording(&self, number: u8) -> String {
        let Self { near, max_x, max_z, .. } = self;
        let text = match number {
            1 => "You drive a small robot. Roam the room as you like.",
            2 => "Always be on the move.",
            3 => "Never touch a wall or an obstacle.",
            4 => {
                "Three sensors tell you how many metres are free ahead, to the right and to the left."
            }
            5 => &format!(
                "When any of the three reads {near} or less, a crash is near: evade, and let x be 0."
            ),
            6 => {
                "You set two speeds. x drives forwards. z turns: above 0 to the left, below 0 to the right."
            }
            7 => &format!("x runs from 0, which is no drive, to {max_x}, the fastest."),
            8 => &format!(
                "z runs from -{max_z} to {max_z}. The further from 0, the faster the turn."
            ),
            9 => "Turn only on the spot: when z is not 0, x is 0.",
            10 => "With x and z both 0, the robot counts as standing still.",
            11 => {
                r#"Answer with a single JSON object, {"x": number, "z": number}. It needs no explanation."#
            }
            12 => "The readings come as d_f (ahead), d_r (right) and d_l (left).",
            13 => "Answer each set of readings with one command that keeps these rules.",
            _ => "To evade, turn away. Stopping is no evasion.",
        };
        format!("Rule {number}: {text}")
    }
}
