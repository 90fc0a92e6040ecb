//! What a model is asked to do.

use fastrand::Rng;
use madang_games::{Fault, Job, Report};
use madang_llm::Model;
use serde::{Deserialize, Serialize};

use super::{Exercise, Mark, Skill, driving, judging, positions, talking, wording::Wording};

/// Each exercise of a skill has this many task numbers.
const NUMBERS_PER_EXERCISE: u8 = 32;
/// The numbers of the held-out tasks begin here.
const FIRST_HELD_OUT: u8 = 128;

/// One question. It is the same for every model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    /// What it is filed under.
    pub skill: Skill,
    /// Which of that skill's tasks.
    pub number: u8,
}

impl Task {
    /// The most requests that one may cost.
    pub const MAX_REQUESTS: usize = 3;

    /// The whole set, or the first few of each kind.
    pub fn all(is_quick: bool) -> Vec<Self> {
        let of = |exercise: Exercise| {
            let (skill, place) = exercise.filing();
            let first = place * NUMBERS_PER_EXERCISE;
            (first..first + exercise.task_count(is_quick)).map(move |number| Self { skill, number })
        };
        Exercise::ALL.into_iter().flat_map(of).collect()
    }

    /// Its twin in the set that no prompt has been tuned on.
    pub(super) const fn held_out(self) -> Self {
        Self { number: self.number | FIRST_HELD_OUT, ..self }
    }

    /// Its kind, unless its number is that of no task.
    pub fn exercise(self) -> Option<Exercise> {
        let place = self.number % FIRST_HELD_OUT / NUMBERS_PER_EXERCISE;
        Exercise::ALL.into_iter().find(|exercise| exercise.filing() == (self.skill, place))
    }

    /// Which of that kind, from 0.
    pub const fn index(self) -> usize {
        (self.number % NUMBERS_PER_EXERCISE) as usize
    }

    /// Puts it to a model. `rules` runs the board games' jobs, and only it can cause an error.
    pub async fn put_to(
        self,
        model: &impl Model,
        rules: impl AsyncFn(Job) -> Result<Report, Fault>,
    ) -> Result<Mark, Fault> {
        use Exercise as E;
        let wording = &Wording::of(self.number >= FIRST_HELD_OUT).ok_or(Fault::Crashed)?;
        let mark = match self.exercise().ok_or(Fault::Crashed)? {
            E::Legal | E::Win | E::Block => Some(positions::find_move(self, model).await),
            E::Words => positions::obey(self, wording, model).await,
            E::Question => positions::answer(self, wording, model).await,
            E::Format | E::Named => talking::chat(self, wording, model).await,
            E::Polite | E::Banmal | E::Length => talking::counsel(self, wording, model).await,
            E::Tone => talking::change_tone(self, wording, model).await,
            E::Rules => Some(driving::drive(self, model).await),
            E::Verdict => judging::judge(self, model, rules).await?,
            E::Setup => judging::set_up(self, wording, model).await,
            E::Module => judging::write_module(self, wording, model, rules).await,
        };
        mark.ok_or(Fault::Crashed)
    }

    pub(super) fn dice(self) -> Rng {
        Rng::with_seed((self.skill as u64) << 8 | u64::from(self.number))
    }
}
