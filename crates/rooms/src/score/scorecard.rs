//! One model's marks, and their sums.

use madang_llm::{Cause, Failure, Origin, Usage};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Exercise, Mark, Skill, Subject, Task};
use crate::Id;

/// The two-sided 95% point of the normal distribution.
const SIGMAS: f64 = 1.96;
/// A run ends when this many tasks in a row meet an error that waiting would not mend.
const PATIENCE: usize = 3;

/// A model's run through the tasks, finished or not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scorecard {
    /// Dates it.
    pub id: Id,
    /// The model's name.
    pub model: String,
    /// Where it ran, in a shell's own terms. Two services may give different models one name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// Whether it has only the first few tasks of each kind.
    pub is_quick: bool,
    /// Whether its tasks are those that no prompt has been tuned on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_held_out: bool,
    /// The cards of the first release have only the first exercise of each skill.
    #[serde(default)]
    has_every_exercise: bool,
    /// In the order of the tasks.
    pub marks: Vec<Mark>,
}

/// The sum of some marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    by_origin: [u32; 3],
    /// Tasks that the transport failed, which are not scored.
    pub errors: u32,
    /// Not counting those that the transport sent again.
    pub requests: usize,
    /// If the service counted any.
    pub usage: Option<Usage>,
    /// The time spent on requests.
    pub millis: u64,
}

impl Scorecard {
    /// A card with no marks.
    pub fn new(id: Id, model: &str, is_quick: bool) -> Self {
        Self {
            id,
            model: model.into(),
            source: None,
            is_quick,
            is_held_out: false,
            has_every_exercise: true,
            marks: Vec::new(),
        }
    }

    /// All of its tasks, marked or not.
    pub fn tasks(&self) -> Vec<Task> {
        let mut tasks = Task::all(self.is_quick);
        tasks.retain(|task| self.has_every_exercise || usize::from(task.number) == task.index());
        if self.is_held_out { tasks.into_iter().map(Task::held_out).collect() } else { tasks }
    }

    /// Whether every task has a score. One that the transport failed has none.
    pub fn is_complete(&self) -> bool {
        self.next_task().is_none() && self.total().errors == 0
    }

    /// The first task that has no mark.
    pub fn next_task(&self) -> Option<Task> {
        let is_marked = |task: &Task| self.marks.iter().any(|mark| mark.task == *task);
        self.tasks().into_iter().find(|task| !is_marked(task))
    }

    /// Why there is no use in going on, if that is so.
    pub fn obstacle(&self) -> Option<&Failure> {
        use Cause::{BadKey, NoCredit, NotFound, Rationed, Uninvited, Unreachable};
        let failures = self.marks.iter().rev().map_while(|mark| mark.result.as_ref().err());
        let mut lasting = failures.take_while(|failure| {
            matches!(
                failure.cause,
                BadKey | NoCredit | NotFound | Rationed(_) | Uninvited | Unreachable
            )
        });
        lasting.nth(PATIENCE - 1)
    }

    /// Forgets the tasks that the transport failed, so that they are put again.
    pub fn forget_errors(&mut self) {
        self.marks.retain(|mark| mark.result.is_ok());
    }

    /// The sum over these skills.
    pub fn tally(&self, skills: &[Skill]) -> Tally {
        let marks = self.marks.iter().filter(|mark| skills.contains(&mark.task.skill));
        marks.fold(Tally::default(), Tally::with)
    }

    /// The sum over one kind of task.
    pub fn tally_of(&self, exercise: Exercise) -> Tally {
        let marks = self.marks.iter().filter(|mark| mark.task.exercise() == Some(exercise));
        marks.fold(Tally::default(), Tally::with)
    }

    /// The sum over all of them.
    pub fn total(&self) -> Tally {
        self.marks.iter().fold(Tally::default(), Tally::with)
    }

    /// The figures. `docs/score.md` describes them.
    pub fn to_json(&self) -> Value {
        let room = |subject: Subject| {
            let skills = subject.exercises().map(|it| (it.name(), self.tally_of(it).to_json()));
            let mut room = self.tally(subject.skills()).to_json();
            room["skills"] = skills.collect::<Map<_, _>>().into();
            (subject.name().to_owned(), room)
        };
        let errors = self.marks.iter().filter_map(|Mark { task, result, .. }| {
            Some(json!({ "task": task, "error": result.as_ref().err()?.to_string() }))
        });
        json!({
            "model": self.model,
            "quick": self.is_quick,
            "held_out": self.is_held_out,
            "complete": self.is_complete(),
            "rooms": Subject::ALL.into_iter().map(room).collect::<Map<_, _>>(),
            "total": self.total().to_json(),
            "transport_errors": errors.collect::<Vec<_>>(),
        })
    }
}

impl Tally {
    fn with(mut self, Mark { result, trace, .. }: &Mark) -> Self {
        *result
            .as_ref()
            .map_or(&mut self.errors, |&origin| &mut self.by_origin[origin as usize]) += 1;
        self.requests += trace.attempts.len();
        self.usage = Usage::known_sum([self.usage, trace.usage()]);
        self.millis = self.millis.saturating_add(trace.millis());
        self
    }

    /// How many tasks ended this way.
    pub const fn count(&self, origin: Origin) -> u32 {
        self.by_origin[origin as usize]
    }

    /// How many tasks were scored.
    pub fn scored(&self) -> u32 {
        self.by_origin.iter().sum()
    }

    /// The share of the scored tasks that ended this way, if there were any.
    pub fn share(&self, origin: Origin) -> Option<f64> {
        (self.scored() > 0).then(|| f64::from(self.count(origin)) / f64::from(self.scored()))
    }

    /// Wilson's 95% interval for the share of first tries. It holds for few tasks too.
    pub fn interval(&self) -> Option<[f64; 2]> {
        let share = self.share(Origin::FirstTry)?;
        let count = f64::from(self.scored());
        let weight = SIGMAS * SIGMAS / count;
        let margin = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt();
        Some(
            [-margin, margin]
                .map(|by| ((share + weight / 2.0 + by) / (1.0 + weight)).clamp(0.0, 1.0)),
        )
    }

    fn to_json(self) -> Value {
        json!({
            "first_try": self.share(Origin::FirstTry),
            "repaired": self.share(Origin::Repaired),
            "fallback": self.share(Origin::Fallback),
            "first_try_interval": self.interval(),
            "counts": {
                "scored": self.scored(),
                "first_try": self.count(Origin::FirstTry),
                "repaired": self.count(Origin::Repaired),
                "fallback": self.count(Origin::Fallback),
            },
            "transport_errors": self.errors,
            "requests": self.requests,
            "tokens": self.usage,
            "millis": self.millis,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let percents = |by_origin| {
            Tally { by_origin, ..Tally::default() }
                .interval()
                .map(|it| it.map(|end| format!("{end:.3}")))
        };
        assert_eq!(percents([8, 1, 1]).unwrap(), ["0.490", "0.943"]);
        assert_eq!(percents([0, 0, 10]).unwrap(), ["0.000", "0.278"]);
        assert_eq!(percents([0, 0, 0]), None);
    }
}
