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
    /// Those of them whom the user has named.
    called: Vec<BotId>,
    summary_through: Option<Id>,
    request: Request,
    max_requests: usize,
    replies: usize,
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
    /// It is empty, speaks for no bot that may speak, or passes over a bot that the user named.
    #[error(
        "That reply did not open with those who speak next. Write their messages, in that order, \
         each on its own line as `number: content`. Never write for 0."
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
        let mut called = speakers::called(room, history);
        called.retain(|bot| speakers.contains(bot));
        let cue = prompt::Cue {
            speakers: &speakers,
            is_first_called: called.len() == 1,
            wants_summary: summary_through.is_some(),
        };
        let request = prompt::request(room, summary, history, cue);
        let room = room.clone();
        Self { room, speakers, called, summary_through, request, max_requests: 3, replies: 0 }
    }

    /// Whether each bot that the user named speaks, and one of them first.
    fn heeds_call(&self, lines: &[Line]) -> bool {
        let opens = lines.first().is_some_and(|line| self.called.contains(&line.bot));
        let speaks = |&bot: &BotId| lines.iter().any(|line| line.bot == bot);
        self.called.is_empty() || opens && self.called.iter().all(speaks)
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
                [first, ..] if self.called.contains(&first) => first,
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
        self.replies += 1;
        let is_last_chance = self.replies >= self.max_requests || reply.cut;
        match self.read(&reply.text, Script::read) {
            voiced if voiced.lines.is_empty() => Verdict::Reject(RoundFault::NoMessage),
            voiced if voiced.is_unlabelled => Verdict::Salvage(voiced),
            voiced if self.heeds_call(&voiced.lines) => Verdict::Accept(voiced),
            voiced if is_last_chance => Verdict::Salvage(voiced),
            _ => Verdict::Reject(RoundFault::NoMessage),
        }
    }

    fn max_requests(&self) -> usize {
        self.max_requests
    }
}
