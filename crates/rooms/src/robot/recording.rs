//! Every step of an episode, for replaying it.

use madang_robot::{Intervention, Pose, Simulation, Vec2, World};
use serde::{Deserialize, Serialize};

/// The robot at one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "PackedFrame", into = "PackedFrame")]
pub struct Frame {
    /// Where it was.
    pub pose: Pose,
    /// How far it had travelled.
    pub distance: f32,
    /// What the guard was doing.
    pub intervention: Option<Intervention>,
}

/// A run has thousands of frames, so they are stored without the names of their fields.
type PackedFrame = (Vec2, Vec2, f32, Option<Intervention>);

impl From<Frame> for PackedFrame {
    fn from(frame: Frame) -> Self {
        (frame.pose.position, frame.pose.heading, frame.distance, frame.intervention)
    }
}

impl From<PackedFrame> for Frame {
    fn from((position, heading, distance, intervention): PackedFrame) -> Self {
        Self { pose: Pose { position, heading }, distance, intervention }
    }
}

/// An episode so far. Steps count from 0, which is the start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    frames: Vec<Frame>,
    /// Each arrangement of the world, and the step that it begins at.
    worlds: Vec<(usize, World)>,
}

impl Recording {
    pub(super) fn add(&mut self, robot: &Simulation, intervention: Option<Intervention>) {
        self.frames.push(Frame { pose: robot.pose(), distance: robot.distance(), intervention });
    }

    pub(super) fn rearrange(&mut self, world: &World) {
        let step = self.last_step();
        self.worlds.pop_if(|(since, _)| *since == step);
        self.worlds.push((step, world.clone()));
    }

    /// The step that the episode has reached.
    pub const fn last_step(&self) -> usize {
        self.frames.len().saturating_sub(1)
    }

    /// The frames from the start up to this step.
    pub fn until(&self, step: usize) -> &[Frame] {
        self.frames.get(..=step).unwrap_or(&self.frames)
    }

    /// The world as it was at this step.
    pub fn world_at(&self, step: usize) -> Option<&World> {
        self.worlds.iter().rfind(|(since, _)| *since <= step).map(|(_, world)| world)
    }
}
