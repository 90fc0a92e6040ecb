//! SillyTavern's chats: a line of settings, and then a line of JSON for each message.

use std::collections::{BTreeSet, HashMap};

use madang_llm::Origin;
use serde_json::{Deserializer, Value};

use super::{ImportError, dates};
use crate::{
    Id, Language,
    chat::{
        Audience, Author, Bot, BotId, CardError, Character, Chat, Content, Entry, Gain, Gap, Line,
        Report, Room, Round, Style, Take, loose, macros::Macros,
    },
};

/// What newer chats have in place of the names in their first line.
const NO_NAME: &str = "unused";
const ATTACHMENTS: [&str; 4] = ["image", "file", "files", "media"];

/// A chat from another program, which has yet to become a room.
#[derive(Clone, Debug, Default)]
pub struct ChatLog {
    user_name: String,
    character_name: String,
    note: String,
    /// The latest summary, and the number of the message that it was written at.
    summary: Option<(usize, String)>,
    messages: Vec<Message>,
    report: Report,
}

#[derive(Clone, Debug)]
struct Message {
    /// Nobody for the user.
    speaker: Option<String>,
    millis: Option<u64>,
    versions: Vec<String>,
    shown: usize,
    /// Whether it was kept from the model.
    is_hidden: bool,
    is_narration: bool,
}

/// Whether a file starts as a chat does.
pub fn is_chat(text: &[u8]) -> bool {
    let Some(Ok(first)) = Deserializer::from_slice(text).into_iter::<Value>().next() else {
        return false;
    };
    let first = first.get(0).unwrap_or(&first);
    ["chat_metadata", "user_name", "mes"].iter().any(|name| first.get(name).is_some())
}

impl ChatLog {
    /// The most messages in one file.
    pub const MAX_MESSAGES: usize = 100_000;

    /// An editor may have spread each message over lines, or made a list of them.
    pub(super) fn read(text: &[u8]) -> Result<Self, ImportError> {
        let mut log = Self::default();
        let mut values = Deserializer::from_slice(text).into_iter::<Value>();
        while let Some(value) = values.next() {
            let value = value.map_err(|error| {
                if error.is_eof() { CardError::CutOff } else { CardError::Malformed(error.line()) }
            })?;
            for line in value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice) {
                if !log.take(line) {
                    let lines = text[..values.byte_offset()].split(|&byte| byte == b'\n');
                    return Err(ImportError::NotAMessage(lines.count()));
                }
            }
            if log.messages.len() > Self::MAX_MESSAGES {
                return Err(ImportError::TooManyMessages);
            }
        }
        if log.messages.is_empty() { Err(ImportError::EmptyChat) } else { Ok(log) }
    }

    /// Returns whether the line is a message or the settings.
    fn take(&mut self, line: &Value) -> bool {
        let text = |value: &Value| loose::text(value).unwrap_or_default().trim().to_owned();
        let name =
            |field: &str| Some(text(&line[field])).filter(|it| !it.is_empty() && it != NO_NAME);
        // Chub's exports wrap the words in an object.
        let words = loose::text(&line["mes"]).or_else(|| loose::text(&line["mes"]["message"]));
        let Some(words) = words else {
            self.user_name = name("user_name").unwrap_or_default();
            self.character_name = name("character_name").unwrap_or_default();
            self.note = text(&line["chat_metadata"]["note_prompt"]);
            if loose::is_set(&line["chat_metadata"]["world_info"]) {
                self.report.gap(Gap::LinkedLorebook, text(&line["chat_metadata"]["world_info"]));
            }
            return ["chat_metadata", "user_name"].iter().any(|name| line.get(name).is_some());
        };
        let is_user = loose::flag(&line["is_user"]) == Some(true);
        if is_user && let Some(name) = name("name") {
            self.user_name = name;
        }
        if ATTACHMENTS.iter().any(|kind| loose::is_set(&line["extra"][kind])) {
            self.report.gap(Gap::Attachments, format!("#{}", self.messages.len() + 1));
        }
        let (mut versions, shown) = versions(line, words.trim());
        if self.messages.is_empty() && !is_user {
            // The greetings that were never shown still have their placeholders.
            let user = if self.user_name.is_empty() { "User" } else { &self.user_name };
            let macros = Macros { character: &text(&line["name"]), user, ..Macros::default() };
            versions = versions.iter().map(|version| macros.fill(version)).collect();
        }
        if !versions.is_empty() {
            self.messages.push(Message {
                speaker: (!is_user)
                    .then(|| name("name").unwrap_or_else(|| self.character_name.clone())),
                millis: dates::millis(&line["send_date"]),
                versions,
                shown,
                is_hidden: loose::flag(&line["is_system"]) == Some(true),
                is_narration: line["extra"]["type"] == "narrator",
            });
        }
        if loose::is_set(&line["extra"]["memory"]) {
            self.summary = Some((self.messages.len(), text(&line["extra"]["memory"])));
        }
        true
    }

    /// The names of the bots, in the order that they first speak.
    pub fn speakers(&self) -> Vec<&str> {
        let mut seen = BTreeSet::new();
        let names = self.messages.iter().filter_map(|message| message.speaker.as_deref());
        let names: Vec<&str> = names.filter(|&name| seen.insert(name)).collect();
        if names.is_empty() { vec![&self.character_name] } else { names }
    }

    /// The room, with its messages. A speaker who has the name of one of `known` is that character.
    pub fn into_chat(mut self, known: &[Character], id: Id, language: Language) -> (Chat, Report) {
        let mut report = std::mem::take(&mut self.report);
        let speakers = self.speakers();
        let spoken = self.messages.iter().filter(|it| !it.is_hidden && !it.is_narration);
        let talkers: BTreeSet<&str> = spoken.filter_map(|it| it.speaker.as_deref()).collect();
        let mut bots: Vec<Bot> = Vec::new();
        let mut seated = Vec::new();
        for (&name, number) in speakers.iter().zip(1..) {
            let character = known.iter().find(|it| it.name().to_lowercase() == name.to_lowercase());
            let mut bot = character
                .map_or_else(|| Bot::new(BotId(number), "", "", ""), |it| it.bot(BotId(number)));
            bot.name = Bot::usable_name(name, &bots[..bots.len().min(Room::MAX_BOTS)]);
            // A narrator, or the program itself, is not asked to answer.
            bot.is_muted = !talkers.is_empty() && !talkers.contains(name);
            if bot.name != name {
                report.gap(Gap::Renamed, format!("{name} → {}", bot.name));
            }
            match character {
                Some(character) => seated.push((bot.id, character)),
                None => report.gap(Gap::Strangers, &bot.name),
            }
            bots.push(bot);
        }
        let former = bots.split_off(bots.len().min(Room::MAX_BOTS));
        for bot in &former {
            report.gap(Gap::Retired, &bot.name);
        }
        report.gain(Gain::Bots, bots.len());
        report.gain(Gain::Messages, self.messages.len());
        report.gain(Gain::AuthorsNote, (!self.note.is_empty()).into());
        report.gain(Gain::Summary, self.summary.is_some().into());

        let title: Vec<&str> = bots.iter().map(|bot| bot.name.as_str()).collect();
        let mut room = Room::new(id, &title.join(", "), language, bots).with_former(former);
        room.user_name.clone_from(&self.user_name);
        room.writing.style = Style::Prose;
        room.writing.note.clone_from(&self.note);
        let mut chat = Chat::of_history(room, self.entries(&speakers, id));
        chat.adopt_summary(self.summary.take(), id);
        for (bot, character) in seated {
            chat.bring_lore(bot, character);
        }
        (chat, report)
    }

    fn entries(&self, speakers: &[&str], room: Id) -> Vec<(Entry, Audience)> {
        let numbers: HashMap<&str, u32> = speakers.iter().copied().zip(1..).collect();
        let count = self.messages.len() as u64;
        let mut latest: Option<Id> = None;
        let mut replies = 0;
        let entry = |message: &Message| {
            // No message may be dated after the import, or new ones would have to be too.
            let last_allowed = room.millis().saturating_sub(count);
            let millis = message.millis.or(latest.map(Id::millis)).unwrap_or(last_allowed);
            let id = Id::new(millis.min(last_allowed), 0).after(latest);
            latest = Some(id);
            let bot = message.speaker.as_deref().and_then(|name| numbers.get(name));
            let content = if let Some(&number) = bot {
                replies += 1;
                Content::Bots(message.round(BotId(number), id, replies))
            } else {
                Content::User(message.versions[message.shown].clone())
            };
            let audience = if message.is_hidden {
                Audience::Only(BTreeSet::new())
            } else {
                Audience::Everyone
            };
            (Entry { id, content }, audience)
        };
        self.messages.iter().map(entry).collect()
    }
}

impl Message {
    fn round(&self, bot: BotId, id: Id, number: usize) -> Round {
        let take = |(text, salt): (&String, u32)| {
            let line = Line { bot, text: text.clone(), author: Some(Author::Card) };
            Take {
                is_imported: true,
                ..Take::new(Id::new(id.millis(), salt), vec![line], Origin::Fallback)
            }
        };
        let takes = self.versions.iter().zip(0..).map(take).collect();
        Round { takes, shown: self.shown, asked: vec![bot], number, ..Round::new(id) }
    }
}

/// The versions that are not blank, and which is on show. `words` is that one as it was edited.
fn versions(line: &Value, words: &str) -> (Vec<String>, usize) {
    let swipes = line["swipes"].as_array().into_iter().flatten();
    let text = |swipe: &Value| loose::text(swipe).or_else(|| loose::text(&swipe["message"]));
    let mut versions: Vec<String> =
        swipes.map(|it| text(it).unwrap_or_default().trim().into()).collect();
    let shown = loose::count(&line["swipe_id"]).unwrap_or(0).min(versions.len());
    versions.splice(shown..(shown + 1).min(versions.len()), [words.into()]);
    let blank_before = versions[..shown].iter().filter(|text| text.is_empty()).count();
    versions.retain(|text| !text.is_empty());
    let shown = (shown - blank_before).min(versions.len().saturating_sub(1));
    (versions, shown)
}
