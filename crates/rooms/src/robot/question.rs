//! Asks the model for one command.

use madang_llm::{Message, Question, Reply, Request, Shape, Verdict};
use madang_robot::Distances;

use super::{Breach, Command, Rules};

/// Any numbers fit it, so that a grammar does not keep the rules on the model's behalf.
const GRAMMAR: &str = r#"root ::= "{\"x\": " number ", \"z\": " number "}"
number ::= "-"? ("0" | [1-9] [0-9]?) ("." [0-9])?"#;
const NARROW_CUE: &str = "If an obstacle is near, turn to where there is room. Otherwise go \
    forwards, unless you have reason to turn. Answer in JSON: more_room (where it is), action (forwards, turn left or turn right), x and z.";

/// The question behind each command.
#[derive(Clone, Debug)]
pub struct NextCommand {
    pub(super) rules: Rules,
    pub(super) distances: Distances,
    /// Without it, a command that breaks a rule is taken as it is.
    pub(super) is_strict: bool,
    pub(super) max_requests: usize,
    is_narrow: bool,
}

/// What a reply broke, with those rules quoted for the model.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("That reply breaks:\n{quoted}\nAnswer again, for the same readings.")]
pub struct Fault {
    /// In the order of their numbers.
    pub breaches: Vec<Breach>,
    quoted: String,
}

impl NextCommand {
    /// A question whose replies are sent back until they keep the rules.
    pub const fn new(rules: Rules, distances: Distances) -> Self {
        Self { rules, distances, is_strict: true, max_requests: 3, is_narrow: false }
    }

    /// Spells out what the readings mean, because a small model cannot compare numbers. It turns
    /// to whichever side is named, so the blocked one is not.
    fn situation(&self) -> String {
        let Distances { front, right, left } = self.distances;
        if front.min(right).min(left) > self.rules.near {
            return "So: it is clear all round.".into();
        }
        let side = if left > right { "left" } else { "right" };
        format!("So: an obstacle is NEAR. There is more room on the {side}.")
    }

    /// What it has read comes first, then the action, and then the numbers.
    #[expect(clippy::cast_possible_truncation, reason = "the limits are clamped to small numbers")]
    fn shape(&self) -> Shape {
        let max_x = self.rules.max_x.clamp(1.0, Command::FULL.x) as i32;
        let max_z = self.rules.max_z.clamp(1.0, Command::FULL.z) as i32;
        let may_curve = !self.rules.is_on(Breach::Curves.rule());
        let x_in_turn = if may_curve { 0..=max_x } else { 0..=0 };
        let mut actions = vec![
            ("all round", "forwards", 1..=max_x, 0..=0),
            ("on the left", "turn left", x_in_turn.clone(), 1..=max_z),
            ("on the right", "turn right", x_in_turn, -max_z..=-1),
        ];
        if !self.rules.is_on(Breach::StandsStill.rule()) {
            actions.push(("nowhere", "stop", 0..=0, 0..=0));
        }
        let fields = |(room, action, x, z)| {
            Shape::fields([
                ("more_room", Shape::choice([room])),
                ("action", Shape::choice([action])),
                ("x", Shape::Integer(x)),
                ("z", Shape::Integer(z)),
            ])
        };
        Shape::Either(actions.into_iter().map(fields).collect())
    }
}

impl Question for NextCommand {
    type Answer = Command;
    type Fault = Fault;

    fn narrow(&mut self) {
        // A run that lets breaches stand is there to show them, and the shape would prevent them.
        self.is_narrow = self.is_strict;
    }

    fn request(&self) -> Request {
        // Without a cue, a small model talks about the rules instead of answering.
        let cue = if self.is_narrow {
            format!("{}\n{NARROW_CUE}", self.situation())
        } else {
            "Your command, as JSON with x and z:".into()
        };
        let readings = Message::user(format!("{}\n{cue}", self.distances));
        let mut request = Request::new([Message::system(self.rules.prompt()), readings]);
        request.grammar = Some(GRAMMAR.into());
        request.shape = self.is_narrow.then(|| self.shape());
        request.max_tokens = 120;
        request
    }

    fn check(&mut self, reply: &Reply) -> Verdict<Command, Fault> {
        match self.rules.judge(self.distances, &reply.text) {
            (Some(command), breaches) if breaches.is_empty() || !self.is_strict => {
                Verdict::Accept(command)
            }
            (_, breaches) => {
                let quotes: Vec<_> =
                    breaches.iter().map(|breach| self.rules.wording(breach.rule())).collect();
                Verdict::Reject(Fault { breaches, quoted: quotes.join("\n") })
            }
        }
    }

    fn max_requests(&self) -> usize {
        self.max_requests
    }
}
