//! Tells a model who is in the room, what has been said, and who should speak.

use madang_llm::{Message, Request};

use super::{BotId, Content, Entry, Line, Room, Summary, summary};

pub(super) const NO_NEWS: &str = "(The user is listening, and says nothing.)";
/// What stands before and after the summary in the instructions.
pub(super) const AROUND_SUMMARY: [&str; 2] =
    ["\nWhat happened earlier: ", "\n\nStart each message"];

/// What is wanted of the next reply.
#[derive(Clone, Copy)]
pub struct Cue<'a> {
    pub speakers: &'a [BotId],
    /// Whether the user has named the first of them, and no other.
    pub is_first_called: bool,
    pub wants_summary: bool,
}

/// What varies between requests comes last, so that a server can reuse its work on the rest.
pub fn request(room: &Room, summary: &Summary, history: &[Entry], cue: Cue) -> Request {
    let mut messages = vec![Message::system(instructions(room, summary))];
    let mut said = Vec::new();
    let users_turn = |said: &mut Vec<String>| {
        let text = if said.is_empty() { NO_NEWS.into() } else { said.join("\n") };
        said.clear();
        text
    };
    for entry in summary.uncovered(history) {
        match &entry.content {
            Content::User(text) => said.push(format!("0: {text}")),
            Content::Bots(_) if entry.lines().is_empty() => {}
            Content::Bots(_) => messages.extend([
                Message::user(users_turn(&mut said)),
                Message::assistant(script(room, entry.lines())),
            ]),
        }
    }
    messages.push(Message::user(format!("{}\n\n{}", users_turn(&mut said), direction(room, cue))));
    let mut request = Request::new(messages);
    request.grammar = Some(grammar(room, cue));
    // A small model goes on to write directions like ours, and then obeys them without end.
    request.stop = Some("\n\n[");
    request
}

fn instructions(room: &Room, summary: &Summary) -> String {
    let cast = room.bots.iter().zip(1..).map(|(bot, number)| {
        format!("{number} is {}. {} {}", bot.name, bot.personality, bot.tone.instruction())
            .trim_end()
            .to_owned()
    });
    let extras = [
        ("The user's name", &room.user_name),
        ("The scene", &room.scene),
        ("What happened earlier", &summary.text),
    ];
    let extras = extras
        .iter()
        .filter(|(_, text)| !text.trim().is_empty())
        .map(|(label, text)| format!("{label}: {text}"));
    format!(
        "You write the next messages in a group chat. 0 is the user, a real person. \
         You voice everyone else:\n{}\n\n\
         Start each message on a new line with the speaker's number and a colon, as in \
         \"1: Hello\". Never write a message for 0.\n\
         Keep messages short, as in a messenger. The speakers react to one another as well as to \
         the user, each in their own way, and move the talk on without repeating it.\n\
         Write in the language of the user's last message, or else in {}.",
        cast.chain(extras).collect::<Vec<_>>().join("\n"),
        room.language().english_name(),
    )
}

fn direction(room: &Room, Cue { speakers, is_first_called, wants_summary }: Cue) -> String {
    let names = speakers
        .iter()
        .filter_map(|&id| Some(format!("{} ({})", room.number(id)?, room.bot(id)?.name)));
    let summary = format!(
        "First write one line that starts with \"{}\" and sums up the whole chat so far, what \
         happened earlier included, in under 120 words. ",
        summary::LABEL
    );
    let call = match speakers.first().and_then(|&id| room.number(id)) {
        Some(number) if is_first_called => {
            format!("The user has asked {number}, so the first message begins with \"{number}:\". ")
        }
        _ => String::new(),
    };
    format!(
        "[{}{call}Speaking next: {}.]",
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
    let labels = wants_summary.then(|| summary::LABEL.to_owned()).into_iter().chain(numbers);
    let lines: Vec<_> = labels.map(|label| format!("\"{label} \" text")).collect();
    format!("root ::= {}\ntext ::= [^\\n ] [^\\n]*", lines.join(" \"\\n\" "))
}
