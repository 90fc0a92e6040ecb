//! The view ahead, for people. No driver sees it.

use glam::Vec2;

use crate::{Pose, World, scan::fan};

const COLUMNS: usize = 96;
/// As wide as the Burger's camera, in degrees.
const FIELD_OF_VIEW: f32 = 62.0;

const LENS_HEIGHT: f32 = 0.12;
const HEIGHT: f32 = 0.5;

/// A stretch of one wall or obstacle in the picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Surface {
    /// Which obstacle it is, unless it is a wall.
    pub obstacle: Option<usize>,
    /// A polygon. The picture runs from -1 to 1 left to right, with the horizon at 0 and y up.
    pub outline: Vec<Vec2>,
}

/// What the robot's camera sees, from left to right.
pub fn photograph(world: &World, pose: Pose) -> Vec<Surface> {
    let edge = Vec2::from_angle(FIELD_OF_VIEW.to_radians() / 2.0);
    let zoom = edge.x / edge.y;
    #[expect(clippy::cast_precision_loss, reason = "it is a small constant")]
    let rays = fan(edge, -FIELD_OF_VIEW.to_radians() / COLUMNS as f32).take(COLUMNS + 1);
    let column = |ray: Vec2| {
        let (range, obstacle) = world.cast(pose.position, pose.heading.rotate(ray));
        (obstacle, -zoom * ray.y / ray.x, zoom / (range * ray.x))
    };
    let columns: Vec<_> = rays.map(column).collect();
    let mut left_edge = -1.0;
    let surface = |run: &[(Option<usize>, f32, f32)]| {
        let (obstacle, _, first_scale) = run[0];
        // Each starts where the one before ended, so that no gap shows between them.
        let seam = (std::mem::replace(&mut left_edge, run[run.len() - 1].1), first_scale);
        let across = || [seam].into_iter().chain(run.iter().map(|&(_, x, scale)| (x, scale)));
        let top = across().map(|(x, scale)| Vec2::new(x, (HEIGHT - LENS_HEIGHT) * scale));
        let bottom = across().rev().map(|(x, scale)| Vec2::new(x, -LENS_HEIGHT * scale));
        Surface { obstacle, outline: top.chain(bottom).collect() }
    };
    columns.chunk_by(|a, b| a.0 == b.0).map(surface).collect()
}
