//! The question that the counsellor asks, and the check of its reply.

use madang_llm::{Question, Reply, Request, ToolCall, Verdict};

use super::{
    Lookup, Note, Settings, Source, narrow,
    prompt::{self, Arguments},
};
use crate::{
    Language,
    erase::words_of,
    tone::{Lapse, Register, Tone, request},
};

/// Asks for the counsellor's next reply.
#[derive(Clone, Debug)]
pub struct NextReply {
    request: Request,
    pub(super) tone: Tone,
    /// The user's words that it answers.
    pub(super) message: String,
    /// That message's.
    pub(super) language: Language,
    pub(super) sources: Vec<Source>,
    pub(super) lookup: Option<Lookup>,
    /// The latest words that the model gave, in or out of tone.
    pub(super) latest: Option<Advice>,
}

/// A reply, and how it misses the tone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    pub(crate) text: String,
    pub(super) lapses: Vec<Lapse>,
    /// The level of speech that the user has asked for, if it is a new one.
    pub(super) new_register: Option<Register>,
}

impl Advice {
    /// The words of a reply that broke off, if it has any.
    pub(super) fn unchecked(words: &str) -> Option<Self> {
        let text = words.trim();
        (!text.is_empty()).then(|| Self {
            text: text.into(),
            lapses: Vec::new(),
            new_register: None,
        })
    }
}

/// What is wrong with a reply.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplyFault {
    /// It holds no words for the user.
    #[error("Call reply, with your words for the user in text.")]
    Empty,
    /// It misses the tone.
    #[error("Say that again. {}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))]
    Tone(Vec<Lapse>),
}

impl NextReply {
    pub(super) fn new(settings: &Settings, notes: &[Note], language: Language) -> Self {
        let message = notes.last().map_or("", |note| &note.text);
        Self {
            request: prompt::request(settings, notes, language),
            tone: settings.tone.clone(),
            language: Language::of_text(message).unwrap_or(language),
            message: message.into(),
            sources: settings.sources.iter().copied().collect(),
            lookup: None,
            latest: None,
        }
    }

    fn take(&mut self, arguments: &Arguments) -> Result<Advice, ReplyFault> {
        let text = arguments.text.trim();
        if text.is_empty() || is_code(text) {
            return Err(ReplyFault::Empty);
        }
        let new_register =
            self.asked_register(arguments).filter(|&asked| Some(asked) != self.tone.register);
        let tone = Tone { register: new_register.or(self.tone.register), ..self.tone.clone() };
        let advice = Advice { text: text.into(), lapses: tone.lapses(text), new_register };
        self.latest = Some(advice.clone());
        if advice.lapses.is_empty() { Ok(advice) } else { Err(ReplyFault::Tone(advice.lapses)) }
    }

    /// The level of speech that the model takes the user to ask for.
    fn asked_register(&self, arguments: &Arguments) -> Option<Register> {
        // What was looked up must not be able to change a setting.
        if self.lookup.is_some() && !request::is_about_speech(&self.message) {
            return None;
        }
        if arguments.tone.is_some() {
            return arguments.register();
        }
        // A model may simply obey, and leave the field out.
        let asked = request::plainly_asked(&self.message);
        let obeys = asked.is_some() && asked == Register::of_text(&arguments.text);
        if obeys { asked } else { self.latest.as_ref()?.new_register }
    }
}

/// Whether a text is a call or a part of one, written out in any way.
fn is_code(text: &str) -> bool {
    let starts = ["{", "reply(", "get_weather", "search_encyclopedia"];
    let marks = ["```json", "tool_call", "\"text\":", "\"risk\":"];
    starts.iter().any(|it| text.starts_with(it)) || marks.iter().any(|it| text.contains(it))
}

impl Question for NextReply {
    type Answer = Advice;
    type Fault = ReplyFault;

    fn narrow(&mut self) {
        if let Some(system) = self.request.messages.first_mut() {
            *words_of(system) += &narrow::guidance(&self.tone, &self.message, self.language);
        }
        self.request.shape = Some(narrow::shape(&self.tone, &self.message, None));
    }

    fn request(&self) -> Request {
        self.request.clone()
    }

    fn revise(&self, request: &mut Request) {
        if let Some(shape) = &mut request.shape {
            *shape = narrow::shape(&self.tone, &self.message, self.latest.as_ref());
        }
    }

    fn run_tool(&mut self, call: &ToolCall) -> Result<String, ReplyFault> {
        let arguments = serde_json::from_str(&call.arguments).map_err(|_| ReplyFault::Empty)?;
        self.take(&arguments).map(|_| "Sent.".into())
    }

    fn check(&mut self, reply: &Reply) -> Verdict<Advice, ReplyFault> {
        if !reply.calls.is_empty() {
            let in_tone = self.latest.clone().filter(|advice| advice.lapses.is_empty());
            return in_tone.map_or(Verdict::Continue, Verdict::Accept);
        }
        // Plain words that pass are as good as a call.
        let text = if reply.cut { words_so_far(&reply.text) } else { reply.text.clone() };
        let arguments = Arguments { text, ..Arguments::default() };
        self.take(&arguments).map_or_else(Verdict::Reject, Verdict::Accept)
    }
}

/// The words of a reply that broke off, be it plain text or the start of a call.
pub(super) fn words_so_far(reply: &str) -> String {
    if !is_code(reply.trim_start()) {
        return reply.into();
    }
    let value = reply.split_once("\"text\":").map_or("", |(_, value)| value);
    // An escape may have been cut in half.
    let ends = value.char_indices().map(|(at, _)| at).chain([value.len()]).rev().take(12);
    let read = |end: usize| {
        let closed = format!("{}\"", &value[..end]);
        serde_json::Deserializer::from_str(&closed).into_iter::<String>().next()?.ok()
    };
    ends.into_iter().find_map(read).unwrap_or_default()
}

/// Whether a reply, whole or not, has its risk field set.
pub(super) fn sees_risk(reply: &str) -> bool {
    reply.split_once("\"risk\"").is_some_and(|(_, rest)| {
        let value = rest.trim_start_matches([':', ' ', '\n', '\t', '"']);
        value.starts_with("true") || value.starts_with(narrow::AT_RISK)
    })
}
