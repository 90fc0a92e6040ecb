//! How the robot moves. It has no inertia.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The robot is a disc of this radius.
pub const RADIUS: f32 = 0.1;

const WHEEL_BASE: f32 = 0.160;

/// A velocity: `linear.x` and `angular.z` of ROS's `Twist`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Twist {
    /// Forwards, in metres a second.
    pub linear: f32,
    /// To the left, in radians a second.
    pub angular: f32,
}

impl Twist {
    /// The most that the robot can do of each.
    pub const FASTEST: Self = Self { linear: 0.22, angular: 2.84 };

    /// What the motors make of it. A wheel at its limit slows both, so the curve stays the same.
    pub(crate) fn feasible(self) -> Self {
        let within =
            |wanted: f32, most: f32| if wanted.is_nan() { 0.0 } else { wanted.clamp(-most, most) };
        let linear = within(self.linear, Self::FASTEST.linear);
        let angular = within(self.angular, Self::FASTEST.angular);
        let fastest_wheel = Self::FASTEST.angular * WHEEL_BASE / 2.0;
        let outer_wheel = linear.abs() + angular.abs() * WHEEL_BASE / 2.0;
        Self { linear, angular }.scaled((fastest_wheel / outer_wheel).min(1.0))
    }

    pub(crate) fn scaled(self, share: f32) -> Self {
        Self { linear: self.linear * share, angular: self.angular * share }
    }
}

/// Where the robot is, and which way it faces.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// Its centre.
    pub position: Vec2,
    /// A unit vector.
    pub heading: Vec2,
}

impl Default for Pose {
    fn default() -> Self {
        Self { position: Vec2::ZERO, heading: Vec2::X }
    }
}

impl Pose {
    /// The pose after a short while at this velocity.
    pub(crate) fn after(self, twist: Twist, seconds: f32) -> Self {
        let half_turn = Vec2::from_angle(twist.angular * seconds / 2.0);
        let midway = half_turn.rotate(self.heading);
        Self {
            position: self.position + midway * twist.linear * seconds,
            heading: half_turn.rotate(midway).normalize(),
        }
    }
}
