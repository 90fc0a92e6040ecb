//! What the counsellor's model is told, and the fields of its reply.

use madang_llm::{Message, Request, Tool};
use schemars::JsonSchema;
use serde::{Deserialize, de::IgnoredAny};

use super::{Note, Settings};
use crate::{Language, tone::Register};

/// What stands before and after the persona in the instructions.
pub const AROUND_PERSONA: [&str; 2] = ["<persona>", "</persona>"];
/// Likewise for the user's main concern.
pub const AROUND_CONCERN: [&str; 2] = ["The user's main concern: ", "\nYou are no therapist"];

/// Likewise for the user's own instruction on tone, which only a small model finds there.
pub const AROUND_WISH: [&str; 2] = ["<style>", "</style>"];

/// Sends your reply to the user.
#[derive(Default, Deserialize, JsonSchema)]
pub struct Arguments {
    /// True if the user, or someone near them, may be thinking of suicide or self-harm.
    #[serde(default)]
    #[schemars(with = "bool")]
    #[expect(dead_code, reason = "it is read from the raw reply, which may break off")]
    pub risk: IgnoredAny,
    /// Only if the user's last message asks you to change your level of speech: the level that they ask for. Write text in it.
    #[serde(default)]
    #[schemars(extend("enum" = ["polite", "casual", "unchanged"]), with = "String")]
    pub tone: Option<String>,
    pub text: String,
}

impl Arguments {
    pub fn register(&self) -> Option<Register> {
        self.tone.as_deref()?.split(' ').find_map(|word| match word {
            "polite" => Some(Register::Polite),
            "casual" => Some(Register::Casual),
            _ => None,
        })
    }
}

/// The tone travels in the description of a forced call.
pub fn request(settings: &Settings, notes: &[Note], language: Language) -> Request {
    let recalled = &notes[notes.len().saturating_sub(settings.context.saturating_add(1))..];
    // Earlier replies go as plain text, because replayed calls need signatures on Gemini.
    let turns = recalled.iter().map(|note| match note.origin {
        None => Message::user(&note.text),
        Some(_) => Message::assistant(&note.text),
    });
    let mut tool = Tool::of::<Arguments>("reply");
    tool.parameters["properties"]["text"]["description"] =
        format!("Your reply. {}", settings.tone.instruction()).trim().into();
    let system = Message::system(instructions(settings, language));
    let mut request = Request::new([system].into_iter().chain(turns));
    request.tools = vec![tool];
    request.must_call = true;
    request
}

fn instructions(settings: &Settings, language: Language) -> String {
    let persona = match settings.persona.trim() {
        "" => Settings::default_persona(language),
        own => own,
    };
    let concern = match settings.concern.trim() {
        "" => String::new(),
        concern => format!("The user's main concern: {concern}\n"),
    };
    // The marks show a site's proxy what its owner's persona replaces.
    format!(
        "You are someone to talk to about worries. Your character: <persona>{persona}</persona>\n\
         {concern}You are no therapist: do not diagnose or prescribe. If the user may be in danger, \
         urge them to call a crisis line or someone they trust.\n\
         Write in the user's language, or else in {}.",
        language.english_name(),
    )
}
