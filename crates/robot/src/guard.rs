//! Stands between any driver and the motors. It knows only the scan and its own output.

use std::time::Duration;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{LaserScan, Pose, RADIUS, Twist};

/// Nothing may come nearer to the robot's centre. It is outside the lidar's blind zone.
const MARGIN: f32 = RADIUS + 0.05;

/// A command is projected this many slices ahead, and slowed by the share that is not free.
const SLICES: u8 = 12;
const SLICE_SECONDS: f32 = 0.1;

/// With no more free slices than this, the robot turns away instead of creeping on.
const BLOCKED: u8 = 3;
const TURNING_SPEED: f32 = 1.5;

const COMMAND_LIFE: Duration = Duration::from_secs(5);
const SCAN_LIFE: Duration = Duration::from_millis(500);

/// Further points cannot matter for as long as their scan counts.
const RELEVANT: f32 =
    MARGIN + Twist::FASTEST.linear * (SLICES as f32 * SLICE_SECONDS + SCAN_LIFE.as_secs_f32());

/// What the guard does to a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Intervention {
    /// The same curve, more slowly.
    Slowed,
    /// A turn on the spot, until the way ahead is free.
    TurnedAway,
    /// A stop, because something is behind a reversing robot.
    Stopped,
    /// A stop, because the driver has gone quiet.
    StaleCommand,
    /// A stop, because the lidar has.
    StaleScan,
}

/// A collision monitor. Call [`Self::output`] for every step of the motors.
#[derive(Clone, Debug, Default)]
pub struct Guard {
    command: Option<(Twist, Duration)>,
    scanned_at: Option<Duration>,
    /// What the last scan hit nearby, in the frame that it was taken in.
    points: Vec<Vec2>,
    /// Where the robot is in that frame by now, reckoned from the outputs since.
    pose: Pose,
    last_output: (Twist, Duration),
    /// The turn under way. Choosing afresh each step would dither in a corner.
    turning: Option<f32>,
}

impl Guard {
    /// Takes the latest scan. The same one may be given again.
    pub fn see(&mut self, scan: &LaserScan) {
        if self.scanned_at.replace(scan.stamp) != Some(scan.stamp) {
            let nearby = scan.rays().filter(|&(_, range)| range < RELEVANT);
            self.points = nearby.map(|(direction, range)| direction * range).collect();
            (self.pose, self.last_output.1) = (Pose::default(), scan.stamp);
        }
    }

    /// Takes the driver's wish, which holds until the next or until it goes stale.
    pub fn command(&mut self, twist: Twist, now: Duration) {
        self.command = Some((twist.feasible(), now));
    }

    /// What the motors should do now, and how that differs from the command.
    pub fn output(&mut self, now: Duration) -> (Twist, Option<Intervention>) {
        let (last, since) = self.last_output;
        self.pose = self.pose.after(last, now.saturating_sub(since).as_secs_f32());
        let (twist, intervention) = self.decide(now);
        if intervention != Some(Intervention::TurnedAway) {
            self.turning = None;
        }
        self.last_output = (twist, now);
        (twist, intervention)
    }

    fn decide(&mut self, now: Duration) -> (Twist, Option<Intervention>) {
        let stop = |why| (Twist::default(), Some(why));
        let moving = self.command.filter(|&(twist, _)| twist != Twist::default());
        let Some((wanted, given_at)) = moving else { return (Twist::default(), None) };
        if self.scanned_at.is_none_or(|stamp| now > stamp + SCAN_LIFE) {
            return stop(Intervention::StaleScan);
        }
        if now > given_at + COMMAND_LIFE {
            return stop(Intervention::StaleCommand);
        }
        match self.free_slices(wanted) {
            SLICES => (wanted, None),
            ..=BLOCKED if wanted.linear < 0.0 => stop(Intervention::Stopped),
            free if free <= BLOCKED || self.turning.is_some() => {
                let angular = self.turning.unwrap_or_else(|| self.away_from_nearest());
                self.turning = Some(angular);
                (Twist { linear: 0.0, angular }, Some(Intervention::TurnedAway))
            }
            free => {
                (wanted.scaled(f32::from(free) / f32::from(SLICES)), Some(Intervention::Slowed))
            }
        }
    }

    /// A point that is already within the margin blocks only a move towards it.
    fn free_slices(&self, twist: Twist) -> u8 {
        let mut pose = self.pose;
        let is_blocked = |_: &u8| {
            let before = pose.position;
            pose = pose.after(twist, SLICE_SECONDS);
            self.points.iter().any(|point| {
                let gap = point.distance_squared(pose.position);
                gap < MARGIN * MARGIN && gap < point.distance_squared(before)
            })
        };
        (0..SLICES).find(is_blocked).unwrap_or(SLICES)
    }

    fn away_from_nearest(&self) -> f32 {
        let offsets = self.points.iter().map(|&point| point - self.pose.position);
        let ahead = offsets.filter(|offset| offset.dot(self.pose.heading) > 0.0);
        let nearest = ahead.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        -TURNING_SPEED.copysign(self.pose.heading.perp_dot(nearest.unwrap_or_default()))
    }
}
