//! Runs an episode against the screen's clock, and connects it to a model.

use std::time::Duration;

use leptos::prelude::*;
use madang_robot::{STEP, World};
use madang_rooms::robot::{Drive, Driver, Frame, Setup};

use crate::{
    connection::{Connections, Readiness},
    pages::asking::Asker,
    platform::{clock, local::remembered, task::Task},
};

/// The name under which the driver's model is chosen.
pub const NAME: &str = "robot";

/// A tab that was hidden does not catch up.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

pub struct Session {
    pub drive: RwSignal<Drive>,
    pub setup: RwSignal<Setup>,
    pub speed: RwSignal<u32>,
    /// The step on show, when that is not the latest.
    pub replayed: RwSignal<Option<usize>>,
    pub asker: Asker,
    pub connections: &'static Connections,
    running: RwSignal<Option<Task>>,
    asking: StoredValue<Option<Task>>,
}

impl Session {
    pub fn new(connections: &'static Connections) -> &'static Self {
        let setup: RwSignal<Setup> = remembered(NAME);
        let drive = RwSignal::new(Drive::new(clock::fresh_id(), setup.get_untracked()));
        let ((replayed, asker, running, asking), speed) = (Default::default(), RwSignal::new(1));
        let session: &'static Self = Box::leak(Box::new(Self {
            drive,
            setup,
            speed,
            replayed,
            asker,
            connections,
            running,
            asking,
        }));
        let adopt = move |setup: &Setup, _: Option<&Setup>, _| {
            session.change(|drive| drive.adopt(setup.clone(), clock::fresh_id()));
        };
        Effect::watch(move || setup.get(), adopt, false);
        session
    }

    pub fn is_running(&self) -> bool {
        self.running.read().is_some()
    }

    pub fn lacks_model(&self) -> bool {
        self.setup.read().driver == Driver::Model
            && self.connections.readiness(NAME) == Readiness::NoModel
    }

    pub fn step_on_show(&self) -> usize {
        self.replayed.get().unwrap_or_else(|| self.drive.read().recording().last_step())
    }

    pub fn frame(&self) -> Frame {
        self.drive.read().recording().until(self.step_on_show()).last().copied().unwrap_or_default()
    }

    pub fn world(&self) -> World {
        let drive = self.drive.read();
        drive.recording().world_at(self.step_on_show()).unwrap_or(drive.robot().world()).clone()
    }

    pub fn run(&'static self) {
        if self.drive.read_untracked().failure().is_some() {
            self.drive.write().retry();
        }
        self.running.set(Some(Task::spawn(async move {
            let (mut last, mut owed) = (clock::next_frame().await, Duration::ZERO);
            loop {
                let now = clock::next_frame().await;
                owed += now.saturating_sub(std::mem::replace(&mut last, now)).min(LONGEST_FRAME);
                while let Some(rest) = owed.checked_sub(self.step_time()) {
                    owed = rest;
                    if !self.step() {
                        return self.pause();
                    }
                }
            }
        })));
    }

    pub fn pause(&self) {
        self.running.set(None);
    }

    pub fn restart(&self) {
        self.change(|drive| *drive = drive.again(clock::fresh_id()));
    }

    pub fn rewind(&self, step: usize) {
        let last = self.drive.read_untracked().recording().last_step();
        self.replayed.set((step < last).then_some(step));
    }

    /// Takes one step of the replay, or else of the episode. Returns whether another can follow.
    pub fn step(&'static self) -> bool {
        if let Some(step) = self.replayed.get_untracked() {
            self.rewind(step + 1);
            return self.replayed.get_untracked().is_some();
        }
        if self.setup.read_untracked().driver == Driver::Model {
            if untrack(|| self.connections.readiness(NAME)) != Readiness::Ready {
                return false;
            }
            let question = self.drive.write().question();
            if let Some((ticket, mut question)) = question
                && let Some(model) = self.connections.model(NAME)
            {
                self.asking.set_value(Some(Task::spawn(async move {
                    let outcome = self.asker.ask(model, &mut question, |_, _| {}).await;
                    _ = self.drive.write().receive(ticket, &question, outcome);
                })));
            }
        }
        let drive = &mut *self.drive.write();
        let can_go_on = drive.failure().is_none() && !drive.is_spent() && !drive.is_over();
        if can_go_on {
            drive.step();
        }
        can_go_on
    }

    /// The world is not sped up while a request is out, so that delays stay true.
    fn step_time(&self) -> Duration {
        let is_waiting =
            self.drive.read_untracked().is_waiting() && self.replayed.get_untracked().is_none();
        if is_waiting { STEP } else { STEP / self.speed.get_untracked() }
    }

    fn change(&self, change: impl FnOnce(&mut Drive)) {
        let drive = &mut *self.drive.write();
        let id = drive.id();
        change(drive);
        if !drive.is_waiting() {
            self.asking.set_value(None);
        }
        if drive.id() != id {
            self.replayed.set(None);
            self.pause();
        }
    }
}
