//! Tells a model who is in the room, what has been said, and who should speak.

use std::collections::BTreeMap;

use madang_llm::{Message, Request, estimate_tokens};

use super::pieces::{Piece, Place};
use crate::Id;
use crate::chat::{
    Audience, Bot, BotId, Content, Entry, Length, Line, Room, Style, memory::heading,
};

pub const NO_NEWS: &str = "(The user is listening, and says nothing.)";
pub const FACTS_HEADING: &str = "\nFacts to remember:\n";
pub const SUMMARY_HEADING: &str = "\nWhat happened earlier: ";
/// The room's memory ends where this begins.
pub const FORMAT_HEADING: &str = "\n\nStart each message";
/// Starts what the room, and nobody in it, says among the messages.
pub const NOTE_MARK: &str = "[Note: ";

/// The marks around an entry and around each of its messages, at their longest.
const ENTRY_TOKENS: usize = 10;
const LABEL_TOKENS: usize = 2;

/// What is wanted of the next reply.
#[derive(Clone, Copy)]
pub struct Cue<'a> {
    pub speakers: &'a [BotId],
    pub purpose: Purpose,
    /// Whether the user has named the first of them, and no other.
    pub is_first_called: bool,
    /// Whether the speakers know of a whisper, and others will hear this reply.
    pub must_keep_secrets: bool,
    pub wants_summary: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Reply,
    /// More of the last message.
    Continuation,
    /// The end of a debate.
    Conclusion,
}

pub struct Layout<'a> {
    pub room: &'a Room,
    /// Who heard each entry that not everyone did.
    pub audiences: &'a BTreeMap<Id, Audience>,
    /// The bots that the model may voice.
    pub circle: &'a [BotId],
}

impl Layout<'_> {
    /// What varies between requests comes last, so that a server can reuse its work on the rest.
    pub fn request(&self, pieces: &[Piece], talk: &[&Entry], cue: Cue) -> Request {
        let room = self.room;
        let mut messages = vec![Message::system(self.instructions(pieces, cue))];
        let mut turn = UsersTurn::default();
        for (entry, depth) in talk.iter().zip((1..=talk.len()).rev()) {
            // A note that is deeper than the talk is long stands before all of it.
            turn.add_notes(pieces, |wanted| {
                wanted == depth || wanted > depth && depth == talk.len()
            });
            turn.lines.extend(self.whisper_note(entry));
            match &entry.content {
                Content::User(text) => turn.add_message(text),
                Content::Bots(_) => messages.extend([
                    Message::user(turn.take()),
                    Message::assistant(script(room, entry.lines())),
                ]),
            }
        }
        turn.add_notes(pieces, |wanted| wanted == 0 || talk.is_empty());
        messages.push(Message::user(format!("{}\n\n{}", turn.take(), direction(room, cue))));
        let mut request = Request::new(messages);
        request.max_tokens = room.writing.reply_tokens();
        if room.writing.style == Style::Messenger {
            request.grammar = Some(grammar(room, cue));
        }
        // A small model goes on to write directions like ours, and then obeys them without end.
        request.stop = Some("\n\n[");
        request
    }

    /// At least the tokens that an entry adds to a request.
    pub fn cost(&self, entry: &Entry) -> usize {
        let words = match &entry.content {
            Content::User(text) => estimate_tokens(text) + LABEL_TOKENS,
            Content::Bots(_) => {
                estimate_tokens(&script(self.room, entry.lines())) + estimate_tokens(NO_NEWS)
            }
        };
        words + self.whisper_note(entry).map_or(0, |note| estimate_tokens(&note)) + ENTRY_TOKENS
    }

    fn instructions(&self, pieces: &[Piece], cue: Cue) -> String {
        let room = self.room;
        let at = |place: Place| texts(pieces, |it| it == place);
        let mut lines: Vec<String> = Vec::new();
        lines.extend(at(Place::BeforeCast).into_iter().map(Into::into));
        for (bot, number) in room.bots.iter().zip(1..) {
            lines.push(self.introduction(bot, number, &at(Place::Personality(bot.id)).concat()));
        }
        if !room.user_name.trim().is_empty() {
            lines.push(format!("The user's name: {}", room.user_name));
        }
        lines.extend(at(Place::AfterCast).into_iter().map(Into::into));
        let facts: Vec<String> = at(Place::Facts).iter().map(|fact| format!("- {fact}")).collect();
        let memory = section(FACTS_HEADING, &facts.join("\n"))
            + &section(SUMMARY_HEADING, &at(Place::Chapters).join("\n"));

        let ours = room.writing.advice();
        let mut advice = texts(pieces, |place| matches!(place, Place::Advice(_)));
        if advice.len() < cue.speakers.len() {
            advice.insert(0, &ours);
        }
        let language = room.language().english_name();
        let language = if room.writing.keeps_language {
            format!("Write in {language}, unless a speaker's description says otherwise.")
        } else {
            format!("Write in the language of the user's last message, or else in {language}.")
        };
        format!(
            "You write the next messages in a group chat. 0 is the user, a real person. \
             You voice everyone else:\n{}{memory}\
             {FORMAT_HEADING} on a new line with the speaker's number and a colon, as in \
             \"1: Hello\". Never write a message for 0.\n{}\n{language}",
            lines.join("\n"),
            advice.join("\n"),
        )
    }

    fn introduction(&self, bot: &Bot, number: usize, personality: &str) -> String {
        let name = &bot.name;
        if self.circle.contains(&bot.id) {
            format!("{number} is {name}. {personality} {}", bot.tone.instruction())
                .trim_end()
                .into()
        } else if bot.is_away {
            format!("{number} is {name}, who is not here now. Write nothing for {number}.")
        } else {
            format!("{number} is {name}, whom someone else voices. Write nothing for {number}.")
        }
    }

    fn whisper_note(&self, entry: &Entry) -> Option<String> {
        let Audience::Only(hearers) = self.audiences.get(&entry.id)? else { return None };
        entry.user_text()?;
        let room = self.room;
        let names: Vec<&str> =
            hearers.iter().filter_map(|&id| Some(&*room.bot(id)?.name)).collect();
        Some(format!(
            "{NOTE_MARK}The user whispers to {}. The others hear neither this nor the answer.]",
            names.join(", ")
        ))
    }
}

/// What stands between two replies.
#[derive(Default)]
struct UsersTurn {
    lines: Vec<String>,
    has_message: bool,
}

impl UsersTurn {
    fn add_message(&mut self, text: &str) {
        self.lines.push(format!("0: {text}"));
        self.has_message = true;
    }

    fn add_notes(&mut self, pieces: &[Piece], is_here: impl Fn(usize) -> bool) {
        let notes = texts(pieces, |place| matches!(place, Place::Depth(depth) if is_here(depth)));
        self.lines.extend(notes.iter().map(|note| format!("{NOTE_MARK}{note}]")));
    }

    fn take(&mut self) -> String {
        let Self { mut lines, has_message } = std::mem::take(self);
        if !has_message {
            lines.insert(0, NO_NEWS.into());
        }
        lines.join("\n")
    }
}

fn texts(pieces: &[Piece], is_here: impl Fn(Place) -> bool) -> Vec<&str> {
    let mut found: Vec<&Piece> =
        pieces.iter().filter(|it| it.is_sent() && is_here(it.place)).collect();
    found.sort_by_key(|piece| piece.order);
    found.into_iter().map(|piece| piece.text.as_str()).collect()
}

fn section(heading: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{heading}{text}") }
}

fn direction(room: &Room, cue: Cue) -> String {
    let Cue { speakers, purpose, is_first_called, must_keep_secrets, wants_summary } = cue;
    let names = speakers
        .iter()
        .filter_map(|&id| Some(format!("{} ({})", room.number(id)?, room.bot(id)?.name)));
    let summary = format!(
        "First write one line that starts with \"{}\" and sums up the messages above in under 120 \
         words, keeping names and facts. ",
        heading::LABEL
    );
    let first = speakers.first().and_then(|&id| room.number(id)).unwrap_or(1);
    let task = match purpose {
        Purpose::Reply if is_first_called => {
            format!("The user has asked {first}, so the first message begins with \"{first}:\". ")
        }
        Purpose::Reply => String::new(),
        Purpose::Continuation => format!(
            "The last message of {first} goes on. Write \"{first}:\" and then only its next words, \
             from where it stopped. Repeat none of it. "
        ),
        Purpose::Conclusion => format!(
            "The debate is over. In one message, {first} gives each side's best argument in a \
             sentence, and then says which side made the better case, and why. "
        ),
    };
    let discretion = if must_keep_secrets {
        "Everyone hears this. What was whispered stays secret. "
    } else {
        ""
    };
    // Asked for longer messages, a small model also writes round after round of them.
    let is_wordy = room.writing.style == Style::Prose || room.writing.length != Length::Short;
    let limit = if is_wordy && purpose == Purpose::Reply {
        "Write one message for each speaker, and then stop. "
    } else {
        ""
    };
    format!(
        "[{}{discretion}{task}{limit}Speaking next: {}.]",
        if wants_summary { &summary } else { "" },
        names.collect::<Vec<_>>().join(", ")
    )
}

/// Old lines go under their bots' present numbers. A bot that has left has only its name.
fn script(room: &Room, lines: &[Line]) -> String {
    let written = lines.iter().filter_map(|Line { bot, text, .. }| {
        Some(match room.number(*bot) {
            Some(number) => format!("{number}: {text}"),
            None => format!("({}, who has since left, said: {text})", room.bot(*bot)?.name),
        })
    });
    written.collect::<Vec<_>>().join("\n")
}

/// One line for each speaker, in order.
fn grammar(room: &Room, Cue { speakers, wants_summary, .. }: Cue) -> String {
    let numbers =
        speakers.iter().filter_map(|&id| room.number(id)).map(|number| format!("{number}:"));
    let labels = wants_summary.then(|| heading::LABEL.to_owned()).into_iter().chain(numbers);
    let lines: Vec<_> = labels.map(|label| format!("\"{label} \" text")).collect();
    format!("root ::= {}\ntext ::= [^\\n ] [^\\n]*", lines.join(" \"\\n\" "))
}
