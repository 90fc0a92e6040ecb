//! A square room with obstacles in it.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::Pose;

/// A room, with the origin at its centre.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    /// What stands in it.
    pub obstacles: Vec<Obstacle>,
    /// Where the robot begins.
    pub start: Pose,
}

/// Something that the robot can hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Obstacle {
    /// Where it stands.
    pub centre: Vec2,
    /// Its outline.
    pub shape: Shape,
}

/// An obstacle's outline.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// A disc of this radius.
    Pillar(f32),
    /// A rectangle that reaches this far from its centre.
    Block(Vec2),
}

impl World {
    /// How far each wall is from the centre.
    pub const REACH: f32 = 2.0;

    /// How far a point is from the nearest surface.
    pub fn clearance(&self, point: Vec2) -> f32 {
        let to_wall = Self::REACH - point.abs().max_element();
        self.obstacles.iter().map(|obstacle| obstacle.distance(point)).fold(to_wall, f32::min)
    }

    /// How far a ray goes, and which obstacle ends it, unless a wall does.
    pub(crate) fn cast(&self, from: Vec2, direction: Vec2) -> (f32, Option<usize>) {
        let to_wall = ((direction.signum() * Self::REACH - from) / direction).abs().min_element();
        let mut nearest = (to_wall, None);
        for (index, obstacle) in self.obstacles.iter().enumerate() {
            if let Some(range) = obstacle.cast(from, direction).filter(|&range| range < nearest.0) {
                nearest = (range, Some(index));
            }
        }
        nearest
    }
}

impl Obstacle {
    pub(crate) fn distance(self, point: Vec2) -> f32 {
        let offset = point - self.centre;
        match self.shape {
            Shape::Pillar(radius) => offset.length() - radius,
            Shape::Block(reach) => (offset.abs() - reach).max(Vec2::ZERO).length(),
        }
    }

    fn cast(self, from: Vec2, direction: Vec2) -> Option<f32> {
        let offset = self.centre - from;
        let entry = match self.shape {
            Shape::Pillar(radius) => {
                let half_chord_squared = radius * radius - offset.perp_dot(direction).powi(2);
                (half_chord_squared >= 0.0)
                    .then(|| offset.dot(direction) - half_chord_squared.sqrt())
            }
            Shape::Block(reach) => {
                let (low, high) = ((offset - reach) / direction, (offset + reach) / direction);
                let entry = low.min(high).max_element();
                let exit = low.max(high).min_element();
                (entry <= exit).then_some(entry)
            }
        };
        entry.filter(|&range| range >= 0.0)
    }
}
