//! Tells a model who is in the room, and what has been said.

use madang_llm::{Message, Request};

use super::{Content, Entry, Line, Room};

/// The most messages that the grammar lets one reply hold, beyond one for each bot.
const EXTRA_MESSAGES: usize = 1;

pub fn request(room: &Room, history: &[Entry]) -> Request {
    let turns = history.iter().filter_map(|entry| match &entry.content {
        Content::User(text) => Some(Message::user(format!("0: {text}"))),
        Content::Bots(round) => {
            round.take().map(|take| Message::assistant(script(room, &take.lines)))
        }
    });
    let mut request = Request::new([Message::system(instructions(room))].into_iter().chain(turns));
    request.grammar = Some(grammar(room.bots().len()));
    request
}

fn instructions(room: &Room) -> String {
    let cast = room
        .bots()
        .iter()
        .zip(1..)
        .map(|(bot, number)| format!("{number} is {}. {}", bot.name, bot.personality));
    format!(
        "You write the next messages in a group chat. 0 is the user, a real person. \
         You voice everyone else:\n{cast}\n\n\
         Start each message on a new line with the speaker's number and a colon, as in \
         \"1: Hello\". Write nothing else, and never write a message for 0.\n\
         Keep messages short, as in a messenger. The speakers react to one another as well as to \
         the user, each in their own way, in any order.\n\
         Write in the language of the user's last message, or else in {language}.",
        cast = cast.collect::<Vec<_>>().join("\n"),
        language = room.language().english_name(),
    )
}

/// Old lines go under their bots' present numbers. A bot that has left has only its name.
fn script(room: &Room, lines: &[Line]) -> String {
    let written = lines.iter().filter_map(|Line { bot, text }| {
        Some(match room.bots().iter().position(|present| present.id == *bot) {
            Some(index) => format!("{}: {text}", index + 1),
            None => format!("({}, who has since left, said: {text})", room.bot(*bot)?.name),
        })
    });
    written.collect::<Vec<_>>().join("\n")
}

fn grammar(bots: usize) -> String {
    let numbers: Vec<_> = (1..=bots).map(|number| format!("\"{number}\"")).collect();
    format!(
        "root ::= line (\"\\n\" line){{0,{}}}\nline ::= ({}) \": \" [^\\n ] [^\\n]*",
        (bots + EXTRA_MESSAGES).saturating_sub(1),
        numbers.join(" | "),
    )
}
