//! The question that a chat asks: what do the bots say next?

use madang_llm::{Question, Reply, Request, Verdict};

use super::{
    Audience, BotId, Chapter, Chat, Contents, Entry, Line, Room, Script, Writing,
    memory::heading,
    mention,
    request::{self, Cue, Plan, Purpose},
    speakers,
};
use crate::Id;

/// Asks for the bots' next messages.
#[derive(Clone, Debug)]
pub struct NextRound {
    /// As the model was told it, in case it is edited meanwhile.
    room: Room,
    pub(super) speakers: Vec<BotId>,
    /// Those of them whom the user has named.
    called: Vec<BotId>,
    /// The bots whose lines are taken, because they know just what the speakers do.
    circle: Vec<BotId>,
    /// What a summary in the reply becomes, if one is asked for.
    pub(super) chapters: Vec<Chapter>,
    pub(super) contents: Contents,
    request: Request,
    max_requests: usize,
    replies: usize,
}

/// The reply that is wanted.
pub(super) struct Occasion<'a> {
    /// In order. Those who cannot share the first one's request are left out of it.
    pub asked: &'a [BotId],
    /// Who will hear it.
    pub audience: &'a Audience,
    pub purpose: Purpose,
    /// The first entry that the bots know nothing of yet.
    pub until: Option<Id>,
    /// Names the reply, and throws its dice.
    pub take: Id,
}

/// The most that is sent to the model of a bot, or else of the room, beside a reply of some length.
pub type Budget<'a> = &'a dyn Fn(Option<BotId>, u32) -> usize;

/// What a reply holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Voiced {
    pub(crate) lines: Vec<Line>,
    /// Whether the model named no speaker, so that the room chose one.
    pub(crate) is_unlabelled: bool,
    pub(crate) summary: Option<String>,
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
    pub(super) fn new(chat: &Chat, occasion: &Occasion, budget: Budget) -> Option<Self> {
        let &Occasion { asked, audience, purpose, until, take } = occasion;
        let room = chat.room();
        let first = *asked.first()?;
        let knowledge = chat.knowledge(first, until, take.seed());
        let knows_the_same = |bot: &BotId| {
            *bot == first
                || audience.includes(*bot) && chat.knowledge(*bot, until, take.seed()) == knowledge
        };
        let circle: Vec<BotId> =
            room.bots.iter().map(|bot| bot.id).filter(knows_the_same).collect();
        let most = if room.has_separate_requests { 1 } else { Room::MAX_BOTS };
        let speakers: Vec<BotId> =
            asked.iter().copied().filter(|bot| circle.contains(bot)).take(most).collect();
        let mut called = speakers::called(room, knowledge.talk.iter().copied());
        called.retain(|bot| speakers.contains(bot));
        let is_latest =
            until.is_none_or(|until| chat.entries().last().is_none_or(|last| last.id <= until));
        let is_whisper = |entry: &Entry| chat.audience(entry.id).is_whisper();
        let cue = Cue {
            speakers: &speakers,
            purpose,
            is_first_called: called.len() == 1,
            must_keep_secrets: !audience.is_whisper() && knowledge.entries().any(is_whisper),
            wants_summary: is_latest && purpose == Purpose::Reply,
        };
        let budget =
            budget(room.has_separate_requests.then_some(first), room.writing.reply_tokens());
        let Plan { request, contents, chapters } =
            chat.plan(&knowledge, &circle, cue, take, budget);
        let room = room.clone();
        Some(Self {
            room,
            speakers,
            called,
            circle,
            chapters,
            contents,
            request,
            max_requests: 3,
            replies: 0,
        })
    }

    /// The bots that are asked to speak.
    pub fn speakers(&self) -> &[BotId] {
        &self.speakers
    }

    /// What the request holds, and what was left out of it.
    pub const fn contents(&self) -> &Contents {
        &self.contents
    }

    /// Whether each bot that the user named speaks, and one of them first.
    fn heeds_call(&self, lines: &[Line]) -> bool {
        let opens = lines.first().is_some_and(|line| self.called.contains(&line.bot));
        let speaks = |&bot: &BotId| lines.iter().any(|line| line.bot == bot);
        self.called.is_empty() || opens && self.called.iter().all(speaks)
    }

    /// Asks once what the bots say about something outside their room.
    pub(crate) fn reacting(room: &Room, event: &str) -> Self {
        let mut room = room.clone();
        room.writing = Writing::default();
        let circle: Vec<BotId> = room.bots.iter().map(|bot| bot.id).collect();
        let speakers = speakers::next(&room, &[], &Audience::Everyone);
        Self {
            request: request::reaction(&room, &circle, &speakers, event),
            room,
            speakers,
            called: Vec::new(),
            circle,
            chapters: Vec::new(),
            contents: Contents::default(),
            max_requests: 1,
            replies: 0,
        }
    }

    /// The bot whose own model should be asked, in a room where each has one.
    pub fn soloist(&self) -> Option<BotId> {
        if self.room.has_separate_requests { self.speakers.first().copied() } else { None }
    }

    pub(crate) fn read(&self, reply: &str, split: fn(&str, &[&str]) -> Script) -> Voiced {
        // What is written for the user goes under a number that is no bot's, and is dropped.
        let user = [self.room.user_name.as_str(), "사용자", "ユーザー"];
        let mut names: Vec<_> = self.room.bots.iter().map(|bot| &*bot.name).chain(user).collect();
        let mut numbered: Vec<Option<BotId>> =
            self.room.bots.iter().map(|bot| Some(bot.id)).collect();
        names.resize(Script::MAX_NUMBER, "");
        numbered.resize(Script::MAX_NUMBER, None);
        // Other names of the bots come after every number that a label can have.
        for bot in &self.room.bots {
            names.extend(mention::aliases(bot, &self.room.bots));
            numbered.resize(names.len(), Some(bot.id));
        }
        let (summary, reply) = if self.chapters.is_empty() {
            (None, reply.into())
        } else {
            heading::split(reply, |line| Script::read(line, &names).is_labelled)
        };
        let Script { messages, is_labelled } = split(&reply, &names);
        let voiced: Vec<BotId> =
            self.room.unmuted().map(|bot| bot.id).filter(|bot| self.circle.contains(bot)).collect();
        let lines = messages.into_iter().filter_map(|said| {
            let bot = match self.speakers[..] {
                _ if is_labelled => (*numbered.get(said.speaker.checked_sub(1)?)?)
                    .filter(|bot| voiced.contains(bot))?,
                [only] => only,
                [first, ..] if self.called.contains(&first) => first,
                _ => *voiced.first()?,
            };
            Some(Line { bot, text: said.text, author: None })
        });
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
