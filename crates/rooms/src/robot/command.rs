//! What a driver says to the motors.

use std::fmt;

use madang_llm::json_objects;
use madang_robot::{Distances, Twist};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

/// The reactive driver turns on the spot when the way ahead is this short, in metres.
const TOO_SHORT: f32 = 0.45;

/// A command on the rules' scale, whether it keeps to them or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Command {
    /// Forwards.
    #[serde(serialize_with = "finite")]
    pub x: f32,
    /// To the left.
    #[serde(serialize_with = "finite")]
    pub z: f32,
}

/// A model can write a number that is too large for an `f32`, and JSON has no infinity.
#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn finite<S: Serializer>(value: &f32, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f32(value.clamp(f32::MIN, f32::MAX))
}

impl Command {
    /// The values that stand for the robot's top speeds.
    pub const FULL: Self = Self { x: 50.0, z: 10.0 };

    /// The commands in a reply, bare, in fences or among prose.
    pub(super) fn all_in(text: &str) -> Vec<Self> {
        let number = |object: &Value, name: &str| {
            let (_, value) =
                object.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
            value
                .to_string()
                .trim_matches('"')
                .parse()
                .ok()
                .filter(|number: &f32| number.is_finite())
        };
        let read = |object: &Value| Some(Self { x: number(object, "x")?, z: number(object, "z")? });
        let mut commands: Vec<_> =
            json_objects(text, read).into_iter().map(|(_, command)| command).collect();
        commands.dedup();
        commands
    }

    /// What the plain reactive driver does. It keeps to a turn once begun, so as not to dither.
    pub(super) fn reaction(Distances { front, right, left }: Distances, last: Self) -> Self {
        let is_turning = last.x == 0.0 && last.z != 0.0;
        if front <= TOO_SHORT {
            return Self {
                x: 0.0,
                z: 2_f32.copysign(if is_turning { last.z } else { left - right }),
            };
        }
        let z =
            if left.min(right) < TOO_SHORT / 1.5 { 0.5_f32.copysign(left - right) } else { 0.0 };
        Self { x: ((front - TOO_SHORT / 2.0) * 80.0).round().min(Self::FULL.x), z }
    }

    pub(super) fn twist(self) -> Twist {
        Twist {
            linear: self.x / Self::FULL.x * Twist::FASTEST.linear,
            angular: self.z / Self::FULL.z * Twist::FASTEST.angular,
        }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, r#"{{"x": {}, "z": {}}}"#, self.x, self.z)
    }
}
