//! The robot in its world, a step at a time.

use std::time::Duration;

use glam::Vec2;

use crate::{LaserScan, Pose, RADIUS, Twist, World};

/// The time that one step takes.
pub const STEP: Duration = Duration::from_millis(20);

const SCAN_PERIOD: Duration = Duration::from_millis(200);

/// An obstacle cannot be put nearer to the robot's centre than this: more than it covers between
/// two scans.
const PERSONAL_SPACE: f32 = RADIUS + 0.1;

/// The same world and the same velocities always give the same run.
#[derive(Clone, Debug, PartialEq)]
pub struct Simulation {
    world: World,
    pose: Pose,
    time: Duration,
    scan: LaserScan,
    distance: f32,
    has_collided: bool,
}

impl Simulation {
    /// The robot at its start, with a first scan.
    pub fn new(world: World) -> Self {
        let pose = world.start;
        let time = Duration::ZERO;
        let scan = LaserScan::of(&world, pose, time);
        Self { world, pose, time, scan, distance: 0.0, has_collided: false }
    }

    /// The robot where an earlier run left it, after this time and distance.
    pub fn resume(world: World, pose: Pose, time: Duration, distance: f32) -> Self {
        let scan = LaserScan::of(&world, pose, time);
        let has_collided = world.clearance(pose.position) < RADIUS;
        Self { world, pose, time, scan, distance, has_collided }
    }

    /// Moves on by one [`STEP`]. A robot that has collided stays where it is.
    pub fn step(&mut self, twist: Twist) {
        if !self.has_collided {
            let twist = twist.feasible();
            self.pose = self.pose.after(twist, STEP.as_secs_f32());
            self.distance += twist.linear.abs() * STEP.as_secs_f32();
            self.has_collided = self.world.clearance(self.pose.position) < RADIUS;
        }
        self.time += STEP;
        if self.time >= self.scan.stamp + SCAN_PERIOD {
            self.scan = LaserScan::of(&self.world, self.pose, self.time);
        }
    }

    /// Moves an obstacle within the room, unless it would land on the robot.
    pub fn move_obstacle(&mut self, index: usize, to: Vec2) {
        let Some(obstacle) = self.world.obstacles.get_mut(index) else { return };
        let mut moved = *obstacle;
        moved.centre = to.clamp(Vec2::splat(-World::REACH), Vec2::splat(World::REACH));
        if to.is_finite() && moved.distance(self.pose.position) > PERSONAL_SPACE {
            *obstacle = moved;
        }
    }

    /// The world as it is now.
    pub const fn world(&self) -> &World {
        &self.world
    }

    /// Where the robot is.
    pub const fn pose(&self) -> Pose {
        self.pose
    }

    /// The time since the start.
    pub const fn time(&self) -> Duration {
        self.time
    }

    /// The latest scan. There are five a second.
    pub const fn scan(&self) -> &LaserScan {
        &self.scan
    }

    /// How far the robot has travelled.
    pub const fn distance(&self) -> f32 {
        self.distance
    }

    /// Whether it has touched anything.
    pub const fn has_collided(&self) -> bool {
        self.has_collided
    }
}
