//! The question that the counsellor asks. The tone travels in the description of a forced call.

use madang_llm::{Message, Question, Reply, Request, Tool, ToolCall, Verdict};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Note, Settings};
use crate::{
    Language,
    tone::{Lapse, Tone},
};

/// What stands before and after the persona in the instructions.
pub(super) const AROUND_PERSONA: [&str; 2] = ["<persona>", "</persona>"];
/// Likewise for the user's main concern.
pub(super) const AROUND_CONCERN: [&str; 2] =
    ["The user's main concern: ", "\nYou are no therapist"];

/// Sends your reply to the user.
#[derive(Deserialize, JsonSchema)]
struct Arguments {
    text: String,
}

/// Asks for the counsellor's next reply.
#[derive(Clone, Debug)]
pub struct NextReply {
    request: Request,
    tone: Tone,
    /// The latest words that the model gave, in or out of tone.
    pub(super) latest: Option<Advice>,
}

/// A reply, and how it misses the tone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    pub(crate) text: String,
    pub(super) lapses: Vec<Lapse>,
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
        let persona = Some(settings.persona.trim()).filter(|persona| !persona.is_empty());
        let concern = Some(settings.concern.trim()).filter(|concern| !concern.is_empty());
        // The marks show a site's proxy what its owner's persona replaces.
        let instructions = format!(
            "You are someone to talk to about worries. Your character: <persona>{}</persona>\n{}\
             You are no therapist: do not diagnose or prescribe. If the user may be in danger, urge \
             them to call a crisis line or someone they trust.\n\
             Write in the user's language, or else in {}.",
            persona.unwrap_or(Settings::default_persona(language)),
            concern
                .map(|concern| format!("The user's main concern: {concern}\n"))
                .unwrap_or_default(),
            language.english_name(),
        );
        let recalled = &notes[notes.len().saturating_sub(settings.context.saturating_add(1))..];
        // Earlier replies go as plain text, because replayed calls need signatures on Gemini.
        let turns = recalled.iter().map(|note| match note.origin {
            None => Message::user(&note.text),
            Some(_) => Message::assistant(&note.text),
        });
        let mut tool = Tool::of::<Arguments>("reply");
        tool.parameters["properties"]["text"]["description"] =
            format!("Your reply. {}", settings.tone.instruction()).trim().into();
        let mut request = Request::new([Message::system(instructions)].into_iter().chain(turns));
        (request.tools, request.must_call) = (vec![tool], true);
        Self { request, tone: settings.tone.clone(), latest: None }
    }

    fn take(&mut self, text: &str) -> Result<Advice, ReplyFault> {
        let text = Some(text.trim()).filter(|text| !text.is_empty()).ok_or(ReplyFault::Empty)?;
        let advice =
            self.latest.insert(Advice { text: text.into(), lapses: self.tone.lapses(text) });
        if advice.lapses.is_empty() {
            Ok(advice.clone())
        } else {
            Err(ReplyFault::Tone(advice.lapses.clone()))
        }
    }
}

impl Question for NextReply {
    type Answer = Advice;
    type Fault = ReplyFault;

    fn request(&self) -> Request {
        self.request.clone()
    }

    fn run_tool(&mut self, call: &ToolCall) -> Result<String, ReplyFault> {
        let Arguments { text } =
            serde_json::from_str(&call.arguments).map_err(|_| ReplyFault::Empty)?;
        self.take(&text).map(|_| "Sent.".into())
    }

    fn check(&mut self, reply: &Reply) -> Verdict<Advice, ReplyFault> {
        if !reply.calls.is_empty() {
            let in_tone = self.latest.clone().filter(|advice| advice.lapses.is_empty());
            return in_tone.map_or(Verdict::Continue, Verdict::Accept);
        }
        // Plain words that pass are as good as a call. Broken JSON is not words.
        let is_json = reply.text.trim_start().starts_with('{') || reply.text.contains("```json");
        self.take(if is_json { "" } else { &reply.text })
            .map_or_else(Verdict::Reject, Verdict::Accept)
    }
}

/// The words of a reply that broke off, be it plain text or the start of a call's arguments.
pub(super) fn words_so_far(reply: &str) -> Option<String> {
    let closed = |ending| serde_json::from_str::<Arguments>(&format!("{reply}{ending}")).ok();
    let words = if reply.trim_start().starts_with('{') {
        ["", "}", "\"}"].into_iter().find_map(closed)?.text
    } else {
        reply.into()
    };
    Some(words.trim().to_owned()).filter(|words| !words.is_empty())
}
