//! Every step of an episode, for replaying it.

use madang_robot::{Intervention, Pose, Simulation, World};

/// The robot at one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    /// Where it was.
    pub pose: Pose,
    /// How far it had travelled.
    pub distance: f32,
    /// What the guard was doing.
    pub intervention: Option<Intervention>,
}

/// An episode so far. Steps count from 0, which is the start.
#[derive(Clone, Debug, Default, PartialEq)]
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
