//! The question that a chat asks: what do the bots say next?

use madang_llm::{Message, Question, Reply, Request, Verdict};

use super::{Bot, Entry, Line, Room, Script, prompt};

/// Asks for the bots' next messages.
#[derive(Clone, Debug)]
pub struct NextRound {
    cast: Vec<Bot>,
    request: Request,
    max_requests: usize,
}

/// What is wrong with a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RoundFault {
    /// It is empty, or speaks only for the user or for numbers that are no bot.
    #[error(
        "That reply held no message from a bot. Write the bots' next messages, each on its own \
         line as `number: content`, with a number from 1 to {bots}. Never write for 0."
    )]
    NoMessage {
        /// The size of the cast.
        bots: usize,
    },
}

impl NextRound {
    pub(crate) fn new(room: &Room, history: &[Entry]) -> Self {
        Self {
            cast: room.bots().to_vec(),
            request: prompt::request(room, history),
            max_requests: 3,
        }
    }

    /// Asks once what the bots say about something outside their room.
    pub(crate) fn reacting(room: &Room, event: &str) -> Self {
        let mut question = Self { max_requests: 1, ..Self::new(room, &[]) };
        question.request.messages.push(Message::user(event));
        question
    }

    /// The lines of a reply that is still arriving, and whether it has any label.
    pub(crate) fn lines_so_far(&self, reply: &str) -> (Vec<Line>, bool) {
        self.lines(Script::read_so_far(reply, &self.names()))
    }

    /// The lines of a reply that has ended, and whether it has any label.
    pub(crate) fn lines_of(&self, reply: &str) -> (Vec<Line>, bool) {
        self.lines(Script::read(reply, &self.names()))
    }

    fn names(&self) -> Vec<&str> {
        self.cast.iter().map(|bot| bot.name.as_str()).collect()
    }

    fn lines(&self, script: Script) -> (Vec<Line>, bool) {
        let lines = script.messages.into_iter().filter_map(|said| {
            Some(Line { bot: self.cast.get(said.speaker.checked_sub(1)?)?.id, text: said.text })
        });
        (lines.collect(), script.is_labelled)
    }
}

impl Question for NextRound {
    type Answer = Vec<Line>;
    type Fault = RoundFault;

    fn request(&self) -> Request {
        self.request.clone()
    }

    fn max_requests(&self) -> usize {
        self.max_requests
    }

    fn check(&mut self, reply: &Reply) -> Verdict<Vec<Line>, RoundFault> {
        match self.lines_of(&reply.text) {
            (lines, _) if lines.is_empty() => {
                Verdict::Reject(RoundFault::NoMessage { bots: self.cast.len() })
            }
            (lines, true) => Verdict::Accept(lines),
            (lines, false) => Verdict::Salvage(lines),
        }
    }
}
