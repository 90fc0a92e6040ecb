//! One episode: the world runs on, while the driver is asked every two seconds.

use std::time::Duration;

use madang_llm::{Ending, Failure, Origin, Outcome};
use madang_robot::{Guard, Intervention, Simulation, Vec2, World};

use super::{
    Answer, Command, Driver, Entry, Event, Fate, Fault, NextCommand, Recording, Run, Setup,
};
use crate::{Id, Stale, Ticket};

/// An episode ends after this long, or at its first collision.
pub const EPISODE: Duration = Duration::from_mins(2);

const PERIOD: Duration = Duration::from_secs(2);

/// The guard often lets go for a step or two. That is not worth a new line in the log.
const SAME_INTERVENTION: Duration = Duration::from_secs(1);

/// An episode.
#[derive(Clone, Debug)]
pub struct Drive {
    id: Id,
    setup: Setup,
    robot: Simulation,
    guard: Guard,
    command: Command,
    /// When the driver is next asked, unless an answer is still awaited then.
    due: Duration,
    /// When the question that is out was asked.
    asked_at: Option<Duration>,
    version: u64,
    requests: usize,
    /// Requests allowed beyond the setup's budget.
    extra: usize,
    failure: Option<Failure>,
    last_intervention: Option<(Intervention, Duration)>,
    log: Vec<Entry>,
    recording: Recording,
}

impl Drive {
    /// An episode at its start, in the world that the setup names.
    pub fn new(id: Id, setup: Setup) -> Self {
        Self::in_world(id, setup.layout.world(setup.seed), setup)
    }

    /// The same again from the start, with the obstacles where they now stand.
    #[must_use]
    pub fn again(&self, id: Id) -> Self {
        let world = self.robot.world();
        if world.clearance(world.start.position) > 2.0 * madang_robot::RADIUS {
            Self::in_world(id, world.clone(), self.setup.clone())
        } else {
            Self::new(id, self.setup.clone())
        }
    }

    fn in_world(id: Id, world: World, setup: Setup) -> Self {
        let robot = Simulation::new(world);
        let mut recording = Recording::default();
        recording.add(&robot, None);
        recording.rearrange(robot.world());
        Self {
            id,
            setup,
            robot,
            recording,
            guard: Guard::default(),
            command: Command::default(),
            due: Duration::ZERO,
            asked_at: None,
            version: 0,
            requests: 0,
            extra: 0,
            failure: None,
            last_intervention: None,
            log: Vec::new(),
        }
    }

    /// The episode as it is stored.
    pub(super) fn to_run(&self) -> Run {
        Run {
            id: self.id,
            setup: self.setup.clone(),
            requests: self.requests,
            extra: self.extra,
            log: self.log.clone(),
            recording: self.recording.clone(),
        }
    }

    /// A stored episode, with the robot at rest where it had got to.
    pub(super) fn of_run(run: Run) -> Option<Self> {
        let robot = run.robot()?;
        let Run { id, setup, requests, extra, log, recording } = run;
        let fresh = Self::in_world(id, robot.world().clone(), setup);
        Some(Self { due: robot.time(), robot, requests, extra, log, recording, ..fresh })
    }

    pub(super) fn awaits(&self, ticket: Ticket) -> bool {
        self.is_waiting() && ticket == Ticket { room: self.id, version: self.version }
    }

    /// The terms in force.
    pub const fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Changes the terms. Another world starts a new episode, and another driver starts at rest.
    pub fn adopt(&mut self, setup: Setup, id: Id) {
        if (setup.layout, setup.seed) != (self.setup.layout, self.setup.seed) {
            *self = Self::new(id, setup);
            return;
        }
        if setup.driver != self.setup.driver {
            (self.asked_at, self.failure, self.due) = (None, None, self.robot.time());
            self.obey(Command::default());
        }
        self.setup = setup;
    }

    /// Moves the world on by one step, unless the episode is over.
    pub fn step(&mut self) {
        if self.is_over() {
            return;
        }
        let now = self.robot.time();
        match self.setup.driver {
            // A key that is held down is a fresh command at every step.
            Driver::Keyboard => self.obey(self.command),
            Driver::Reactive if now >= self.due => {
                self.due = now + PERIOD;
                let command = self.react();
                self.note(Event::Reacted(self.robot.scan().distances(), command));
            }
            Driver::Reactive | Driver::Model => {}
        }
        let (twist, intervention) = if self.setup.is_guarded {
            self.guard.see(self.robot.scan());
            self.guard.output(now)
        } else {
            (self.command.twist(), None)
        };
        if let Some(action) = intervention {
            let last = self.last_intervention.replace((action, now));
            if last.is_none_or(|(same, when)| same != action || now > when + SAME_INTERVENTION) {
                self.note(Event::Guarded(action));
            }
        }
        self.robot.step(twist);
        self.recording.add(&self.robot, intervention);
        if self.robot.has_collided() {
            self.note(Event::Collided);
        }
    }

    /// The next question for the model, when one is due and none is out.
    pub fn question(&mut self) -> Option<(Ticket, NextCommand)> {
        let now = self.robot.time();
        let is_due = self.setup.driver == Driver::Model && now >= self.due && !self.is_waiting();
        if !is_due || self.is_over() || self.is_spent() || self.failure.is_some() {
            return None;
        }
        (self.asked_at, self.due, self.version) = (Some(now), now + PERIOD, self.version + 1);
        let mut question =
            NextCommand::new(self.setup.rules.clone(), self.robot.scan().distances());
        let wanted = if self.setup.is_guarded { question.max_requests } else { 1 };
        question.max_requests = wanted.min(self.budget() - self.requests);
        question.is_strict = self.setup.is_guarded;
        Some((Ticket { room: self.id, version: self.version }, question))
    }

    /// Takes what came of a question. A failure holds up further ones until [`Self::retry`].
    pub fn receive(
        &mut self,
        ticket: Ticket,
        question: &NextCommand,
        Outcome { ending, trace, .. }: Outcome<Command, Fault>,
    ) -> Result<(), Stale> {
        if !self.awaits(ticket) {
            return Err(Stale);
        }
        let asked_at = self.asked_at.take().ok_or(Stale)?;
        self.requests += trace.attempts.len();
        let delay = self.robot.time().saturating_sub(asked_at);
        let fate = match ending {
            Ending::Failed { failure, .. } => {
                self.failure = Some(failure);
                return Ok(());
            }
            // The fallback reads a fresh scan, so it is never late.
            Ending::GaveUp if question.is_strict && !self.is_over() => {
                Fate::Ran(self.react(), Origin::Fallback)
            }
            _ if delay > Duration::from_secs(self.setup.patience) || self.is_over() => {
                Fate::Dropped
            }
            Ending::Answered { answer, origin } => {
                self.obey(answer);
                Fate::Ran(answer, origin)
            }
            Ending::GaveUp => Fate::Unreadable,
        };
        let distances = question.distances;
        let texts = trace.attempts.iter().map(|attempt| &attempt.reply.text);
        let replies =
            texts.map(|text| (text.clone(), question.rules.judge(distances, text).1)).collect();
        self.note(Event::Answered(Answer { distances, replies, delay, fate, trace }));
        Ok(())
    }

    /// Forgets a failure, so that the model is asked again.
    pub fn retry(&mut self) {
        (self.failure, self.due) = (None, self.robot.time());
    }

    /// Raises the budget, for this episode only.
    pub const fn allow(&mut self, requests: usize) {
        self.extra = self.extra.saturating_add(requests);
    }

    /// Takes the user's command, when the user is driving.
    pub fn steer(&mut self, command: Command) {
        if self.setup.driver == Driver::Keyboard {
            self.obey(command);
        }
    }

    /// Moves an obstacle, unless it would land on the robot.
    pub fn move_obstacle(&mut self, index: usize, to: Vec2) {
        self.robot.move_obstacle(index, to);
        self.recording.rearrange(self.robot.world());
    }

    fn react(&mut self) -> Command {
        self.obey(Command::reaction(self.robot.scan().distances(), self.command));
        self.command
    }

    fn obey(&mut self, command: Command) {
        self.command = command;
        self.guard.command(command.twist(), self.robot.time());
    }

    fn note(&mut self, event: Event) {
        self.log.push(Entry { time: self.robot.time(), event });
    }

    /// Whether the robot has crashed, or the time is up.
    pub fn is_over(&self) -> bool {
        self.robot.has_collided() || self.robot.time() >= EPISODE
    }

    /// Whether a question is out.
    pub const fn is_waiting(&self) -> bool {
        self.asked_at.is_some()
    }

    /// Whether the model is due to be asked, and the budget does not allow it.
    pub fn is_spent(&self) -> bool {
        self.setup.driver == Driver::Model
            && self.requests >= self.budget()
            && self.robot.time() >= self.due
    }

    /// Why the last request got no reply.
    pub const fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// What tells this episode from others.
    pub const fn id(&self) -> Id {
        self.id
    }

    /// How many requests it may cost.
    pub const fn budget(&self) -> usize {
        self.setup.budget.saturating_add(self.extra)
    }

    /// How many requests it has cost.
    pub const fn requests(&self) -> usize {
        self.requests
    }

    /// The robot and its world.
    pub const fn robot(&self) -> &Simulation {
        &self.robot
    }

    /// What happened, oldest first.
    pub fn log(&self) -> &[Entry] {
        &self.log
    }

    /// Every step so far.
    pub const fn recording(&self) -> &Recording {
        &self.recording
    }
}
