//! Asks the model for one command.

use madang_llm::{Message, Question, Reply, Request, Verdict};
use madang_robot::Distances;

use super::{Breach, Command, Rules};

/// Any numbers fit it, so that a grammar does not keep the rules on the model's behalf.
const GRAMMAR: &str = r#"root ::= "{\"x\": " number ", \"z\": " number "}"
number ::= "-"? ("0" | [1-9] [0-9]?) ("." [0-9])?"#;

/// The question behind each command.
#[derive(Clone, Debug)]
pub struct NextCommand {
    pub(super) rules: Rules,
    pub(super) distances: Distances,
    /// Without it, a command that breaks a rule is taken as it is.
    pub(super) is_strict: bool,
    pub(super) max_requests: usize,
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
        Self { rules, distances, is_strict: true, max_requests: 3 }
    }
}

impl Question for NextCommand {
    type Answer = Command;
    type Fault = Fault;

    fn request(&self) -> Request {
        // Without a cue, a small model talks about the rules instead of answering.
        let x = (self.rules.max_x / 2.0).floor();
        let cue = format!(r#"Your command, as JSON such as {{"x": {x}, "z": 0}}:"#);
        let readings = Message::user(format!("{}\n{cue}", self.distances));
        let mut request = Request::new([Message::system(self.rules.prompt()), readings]);
        (request.grammar, request.max_tokens) = (Some(GRAMMAR.into()), 120);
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
