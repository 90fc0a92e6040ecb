//! The question that a chat asks: what do the bots say next?

use madang_llm::{Message, Question, Reply, Request, Verdict};

use super::{BotId, Entry, Line, Room, Script, Summary, prompt, speakers, summary};
use crate::Id;

/// Asks for the bots' next messages.
#[derive(Clone, Debug)]
pub struct NextRound {
    /// As the model was told it, in case it is edited meanwhile.
    room: Room,
    speakers: Vec<BotId>,
    summary_through: Option<Id>,
    request: Request,
    max_requests: usize,
}

/// What a reply holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Voiced {
    pub(crate) lines: Vec<Line>,
    /// Whether the model named no speaker, so that the room chose one.
    pub(crate) is_unlabelled: bool,
    pub(crate) summary: Option<Summary>,
}

/// What is wrong with a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RoundFault {
    /// It is empty, or speaks only for the user, for muted bots, or for numbers that are no bot.
    #[error(
        "That reply held no message from those who speak next. Write their messages, each on its \
         own line as `number: content`. Never write for 0."
    )]
    NoMessage,
}

impl NextRound {
    pub(crate) fn new(
        room: &Room,
        summary: &Summary,
        history: &[Entry],
        speakers: Vec<BotId>,
    ) -> Self {
        let summary_through = summary.due(history);
        let request = prompt::request(room, summary, history, &speakers, summary_through.is_some());
        Self { room: room.clone(), speakers, summary_through, request, max_requests: 3 }
    }

    /// Asks once what the bots say about something outside their room.
    pub(crate) fn reacting(room: &Room, event: &str) -> Self {
        let mut question = Self::new(room, &Summary::default(), &[], speakers::next(room, &[]));
        question.request.messages.splice(1.., [Message::user(event)]);
        Self { max_requests: 1, ..question }
    }

    /// The bot whose own model should be asked, in a room where each has one.
    pub fn soloist(&self) -> Option<BotId> {
        if self.room.has_separate_requests { self.speakers.first().copied() } else { None }
    }

    pub(crate) fn read(&self, reply: &str, split: fn(&str, &[&str]) -> Script) -> Voiced {
        // What is written for the user goes under a number that is no bot's, and is dropped.
        let user = [self.room.user_name.as_str(), "사용자", "ユーザー"];
        let names: Vec<_> = self.room.bots.iter().map(|bot| &*bot.name).chain(user).collect();
        let (summary, reply) = if self.summary_through.is_some() {
            summary::split(reply, |line| Script::read(line, &names).is_labelled)
        } else {
            (None, reply.into())
        };
        let Script { messages, is_labelled } = split(&reply, &names);
        let lines = messages.into_iter().filter_map(|said| {
            let bot = match self.speakers[..] {
                _ if is_labelled => {
                    self.room.bots.get(said.speaker.checked_sub(1)?).filter(|bot| !bot.is_muted)?.id
                }
                [only] => only,
                _ => self.room.unmuted().next()?.id,
            };
            Some(Line { bot, text: said.text, author: None })
        });
        let summary = summary.map(|text| Summary { text, through: self.summary_through });
        Voiced { lines: lines.collect(), is_unlabelled: !is_labelled, summary }
    }
}

impl Question for NextRound {
    type Answer = Voiced;
    type Fault = RoundFault;

    fn request(&self) -> Request {
        self.request.clone()
    }

    fn check(&mut self, reply: &Reply) -> Verdict<Voiced, RoundFault> {
        match self.read(&reply.text, Script::read) {
            voiced if voiced.lines.is_empty() => Verdict::Reject(RoundFault::NoMessage),
            voiced if voiced.is_unlabelled => Verdict::Salvage(voiced),
            voiced => Verdict::Accept(voiced),
        }
    }

    fn max_requests(&self) -> usize {
        self.max_requests
    }
}
