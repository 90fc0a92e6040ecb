//! The fields of a card. They are kept as they were written, so that an export loses none.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{CardError, png};
use crate::{
    Id, Language,
    chat::{
        Bot, Gain, Gap, ImportError, Lorebook, Report, Talkativeness,
        entry::Greeting,
        loose::{self, Object},
        macros::Macros,
    },
};

const VERSION: f64 = 3.0;
const ALTERNATE_GREETINGS: &str = "alternate_greetings";
const GROUP_GREETINGS: &str = "group_only_greetings";
const TRANSLATED_NOTES: &str = "creator_notes_multilingual";
const USUAL_DEPTH: usize = 4;
/// The names from before V1 settled, and SillyTavern's for the notes.
const OLD_NAMES: [(&str, CardField); 6] = [
    ("char_name", CardField::Name),
    ("char_persona", CardField::Personality),
    ("world_scenario", CardField::Scenario),
    ("char_greeting", CardField::Greeting),
    ("example_dialogue", CardField::Examples),
    ("creatorcomment", CardField::CreatorNotes),
];
/// Other JSON has a name and a description too, but none of these.
const TELLTALES: [&str; 4] = ["personality", "first_mes", "scenario", "char_persona"];
/// The extensions that act here, or that only matter to the list of the program that wrote them.
const KNOWN_EXTENSIONS: [&str; 5] = ["depth_prompt", "talkativeness", "world", "fav", "chub"];

/// A text of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum CardField {
    /// What it is called.
    Name,
    /// What `{{char}}` stands for, if not the name.
    Nickname,
    /// Who it is.
    Description,
    /// How it behaves.
    Personality,
    /// Where its story begins.
    Scenario,
    /// Its first message.
    Greeting,
    /// Examples of its speech.
    Examples,
    /// Takes the place of our advice on how to write.
    SystemPrompt,
    /// Instructions that follow the messages.
    PostHistory,
    /// A note that stands some way back among the messages.
    DepthPrompt,
    /// For the user. No model reads it.
    CreatorNotes,
    /// Who made it.
    Creator,
    /// The maker's own number for it.
    Version,
}

impl CardField {
    /// All of them.
    pub const ALL: [Self; 13] = [
        Self::Name,
        Self::Nickname,
        Self::Description,
        Self::Personality,
        Self::Scenario,
        Self::Greeting,
        Self::Examples,
        Self::SystemPrompt,
        Self::PostHistory,
        Self::DepthPrompt,
        Self::CreatorNotes,
        Self::Creator,
        Self::Version,
    ];

    const fn name(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Nickname => "nickname",
            Self::Description => "description",
            Self::Personality => "personality",
            Self::Scenario => "scenario",
            Self::Greeting => "first_mes",
            Self::Examples => "mes_example",
            Self::SystemPrompt => "system_prompt",
            Self::PostHistory => "post_history_instructions",
            Self::DepthPrompt => "depth_prompt",
            Self::CreatorNotes => "creator_notes",
            Self::Creator => "creator",
            Self::Version => "character_version",
        }
    }

    const fn is_sent(self) -> bool {
        !matches!(self, Self::CreatorNotes | Self::Creator | Self::Version)
    }
}

/// Everything that a card says of a character.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardData {
    /// The card's `data`, without its lorebook.
    fields: Object,
    /// Its lore.
    pub lorebook: Option<Lorebook>,
    /// What stood beside `data`.
    outer: Object,
}

impl CardData {
    /// A card that is made here, and now.
    pub fn new(name: &str, now: Id) -> Self {
        let mut card = Self::default();
        card.set_text(CardField::Name, name);
        card.fields.insert("creation_date".into(), json!(now.millis() / 1000));
        card
    }

    pub(super) fn read(json: Value, report: &mut Report) -> Result<Self, ImportError> {
        let Value::Object(mut outer) = json else { return Err(CardError::NotACard.into()) };
        let spec = outer.remove("spec");
        let is_declared =
            spec.as_ref().and_then(Value::as_str).is_some_and(|it| it.starts_with("chara_card"));
        let version = outer.remove("spec_version");
        let mut fields = match outer.remove("data") {
            Some(Value::Object(data)) => data,
            _ => std::mem::take(&mut outer),
        };
        let has = |name: &&str| fields.contains_key(*name);
        // Agnai's own format has a scenario too, and the rest under other names.
        if has(&"sampleChat") && !has(&"first_mes") {
            return Err(CardError::NotACard.into());
        }
        let is_card =
            TELLTALES.iter().any(has) || is_declared && ["name", "description"].iter().any(has);
        if !is_card {
            return Err(CardError::NotACard.into());
        }
        if let Some(version) = version.as_ref().and_then(loose::number).filter(|&it| it > VERSION) {
            report.gap(Gap::LaterVersion, version.to_string());
        }
        let book = fields.remove("character_book").filter(|book| !book.is_null());
        let lorebook = book.map(|book| Lorebook::read(&book, report)).transpose()?;
        let mut card = Self { fields, lorebook, outer };
        card.gather_old_fields();
        card.describe(report);
        Ok(card)
    }

    /// V2 cards repeat their fields beside `data` for older programs. Those count only where
    /// `data` lacks the field.
    fn gather_old_fields(&mut self) {
        let names = CardField::ALL.map(|field| (field.name(), field));
        for (name, field) in names.into_iter().chain(OLD_NAMES) {
            let is_old = name != field.name();
            let inner = if is_old { self.fields.remove(name) } else { None };
            let outer = self.outer.remove(name);
            let is_lacking =
                !self.fields.contains_key(field.name()) || is_old && self.text(field).is_empty();
            if let Some(text) = inner.or(outer).as_ref().and_then(loose::text)
                && is_lacking
            {
                self.set_text(field, &text);
            }
        }
    }

    fn describe(&self, report: &mut Report) {
        let greetings = self.greetings().into_iter().chain(self.group_greetings());
        let greetings: Vec<String> = greetings.map(|greeting| greeting.template).collect();
        report.gain(Gain::Greetings, greetings.len());
        for (_, number) in greetings.iter().zip(1..).filter(|(text, _)| text.contains("<!--")) {
            report.gap(Gap::Comments, format!("#{number}"));
        }
        for (field, gain) in [
            (CardField::Examples, Gain::Examples),
            (CardField::SystemPrompt, Gain::SystemPrompt),
            (CardField::PostHistory, Gain::PostHistory),
            (CardField::DepthPrompt, Gain::DepthPrompt),
        ] {
            report.gain(gain, (!self.text(field).is_empty()).into());
        }
        let names = CardField::ALL.map(CardField::name);
        for name in names.into_iter().chain([ALTERNATE_GREETINGS, GROUP_GREETINGS, "tags"]) {
            if self
                .fields
                .get(name)
                .is_some_and(|it| loose::is_set(it) && loose::text(it).is_none())
            {
                report.gap(Gap::UnreadableFields, name);
            }
        }
        let sent = CardField::ALL.into_iter().filter(|field| field.is_sent());
        for text in sent.map(|field| self.text(field)).chain(greetings) {
            for name in Macros::default().expand(&text).unknown {
                report.gap(Gap::Macros, format!("{{{{{name}}}}}"));
            }
        }
        for (name, value) in
            self.fields.get("extensions").and_then(Value::as_object).into_iter().flatten()
        {
            if loose::is_set(value) && !KNOWN_EXTENSIONS.contains(&name.as_str()) {
                report.gap(Gap::Extensions, name);
            }
        }
        if let Some(world) =
            self.extension("world").filter(|it| loose::is_set(it)).and_then(loose::text)
            && self.lorebook.is_none()
        {
            report.gap(Gap::LinkedLorebook, world);
        }
    }

    fn extension(&self, name: &str) -> Option<&Value> {
        self.fields.get("extensions")?.get(name)
    }

    pub(super) fn assets_mut(&mut self) -> Option<&mut Vec<Value>> {
        self.fields.get_mut("assets")?.as_array_mut()
    }

    /// One of its texts, trimmed.
    pub fn text(&self, field: CardField) -> String {
        let value = match field {
            CardField::DepthPrompt => self.extension(field.name()).and_then(|it| it.get("prompt")),
            _ => self.fields.get(field.name()),
        };
        value.and_then(loose::text).unwrap_or_default().trim().into()
    }

    /// Changes one of its texts. One that stays the same stays as it was written.
    pub fn set_text(&mut self, field: CardField, text: &str) {
        if self.text(field) == text.trim() {
            return;
        }
        if field == CardField::DepthPrompt {
            let depth = self.depth();
            let note = object_at(object_at(&mut self.fields, "extensions"), field.name());
            note.insert("prompt".into(), text.trim().into());
            note.insert("depth".into(), depth.into());
        } else {
            self.fields.insert(field.name().into(), text.trim().into());
        }
    }

    fn list(&self, name: &str) -> Vec<String> {
        self.fields.get(name).and_then(loose::texts).unwrap_or_default()
    }

    /// The greetings after the first.
    pub fn alternate_greetings(&self) -> Vec<String> {
        self.list(ALTERNATE_GREETINGS)
    }

    /// Changes them. Blank ones are dropped.
    pub fn set_alternate_greetings(&mut self, mut greetings: Vec<String>) {
        greetings.retain(|greeting| !greeting.trim().is_empty());
        if greetings != self.alternate_greetings() {
            self.fields.insert(ALTERNATE_GREETINGS.into(), greetings.into());
        }
    }

    /// Words to find it by.
    pub fn tags(&self) -> Vec<String> {
        self.fields.get("tags").and_then(loose::keys).unwrap_or_default()
    }

    /// Changes them to those in a line.
    pub fn set_tags(&mut self, line: &str) {
        if line != self.tags().join(", ") {
            self.fields.insert("tags".into(), loose::split_keys(line).into());
        }
    }

    /// The maker's notes in this language, or else in English.
    pub fn creator_notes(&self, language: Language) -> String {
        let translated = |tag: &str| loose::text(self.fields.get(TRANSLATED_NOTES)?.get(tag)?);
        let notes = translated(language.tag()).or_else(|| translated(Language::English.tag()));
        notes.unwrap_or_else(|| self.text(CardField::CreatorNotes))
    }

    pub(in crate::chat) fn greetings(&self) -> Vec<Greeting> {
        let texts = [self.text(CardField::Greeting)].into_iter().chain(self.alternate_greetings());
        let numbered = texts.zip(0..).filter(|(text, _)| !text.is_empty());
        numbered.map(|(template, number)| Greeting { template, number: Some(number) }).collect()
    }

    pub(in crate::chat) fn group_greetings(&self) -> Vec<Greeting> {
        let texts = self.list(GROUP_GREETINGS).into_iter();
        texts.map(|template| Greeting { template, number: None }).collect()
    }

    /// Has the card point to the PNG that it is exported in, and no longer to an icon of its own.
    pub fn use_own_picture(&mut self) {
        if let Some(icon) =
            self.assets_mut().and_then(|assets| super::main_icon(assets).map(|at| &mut assets[at]))
        {
            super::point_to_default(icon);
        }
    }

    /// What `{{char}}` stands for.
    pub(in crate::chat) fn spoken_name(&self) -> String {
        let names = [CardField::Nickname, CardField::Name].map(|field| self.text(field));
        let name = names.into_iter().find(|name| !name.is_empty()).unwrap_or_default();
        name.chars().take(Bot::MAX_NAME_CHARS).collect()
    }

    /// The description and the personality, which a bot has as one text.
    pub(in crate::chat) fn personality(&self) -> String {
        let both = [CardField::Description, CardField::Personality].map(|field| self.text(field));
        both.join("\n\n").trim().into()
    }

    /// How many turns from the end the depth prompt stands.
    pub(in crate::chat) fn depth(&self) -> usize {
        let stated =
            self.extension("depth_prompt").and_then(|note| loose::count(note.get("depth")?));
        stated.unwrap_or(USUAL_DEPTH)
    }

    pub(in crate::chat) fn talkativeness(&self) -> Talkativeness {
        match self.extension("talkativeness").and_then(loose::number) {
            Some(..0.3) => Talkativeness::Quiet,
            Some(0.7..) => Talkativeness::Chatty,
            _ => Talkativeness::Normal,
        }
    }

    /// As a V3 card, with every field that the specification requires.
    pub fn to_json(&self, now: Id) -> Value {
        let mut data = self.fields.clone();
        for field in CardField::ALL {
            let is_optional = matches!(field, CardField::Nickname | CardField::DepthPrompt);
            if !is_optional
                && !data.get(field.name()).is_some_and(|it| it.is_string() || it.is_object())
            {
                data.insert(field.name().into(), self.text(field).into());
            }
        }
        for name in [ALTERNATE_GREETINGS, GROUP_GREETINGS, "tags"] {
            if !data.get(name).is_some_and(Value::is_array) {
                let items = if name == "tags" { self.tags() } else { self.list(name) };
                data.insert(name.into(), items.into());
            }
        }
        object_at(&mut data, "extensions");
        data.extend(self.lorebook.as_ref().map(|book| ("character_book".into(), book.to_json())));
        data.insert("modification_date".into(), json!(now.millis() / 1000));
        let mut card = self.outer.clone();
        card.insert("spec".into(), "chara_card_v3".into());
        card.insert("spec_version".into(), "3.0".into());
        card.insert("data".into(), data.into());
        card.into()
    }

    /// This PNG image with the card inside it, as V3 and as V2 for older programs.
    pub fn to_png(&self, image: &[u8], now: Id) -> Result<Vec<u8>, CardError> {
        let mut card = self.to_json(now);
        let current = card.to_string();
        card["spec"] = "chara_card_v2".into();
        card["spec_version"] = "2.0".into();
        png::with_cards(image, [&current, &card.to_string()])
    }
}

/// The object under this name, which is made if there is none.
fn object_at<'a>(parent: &'a mut Object, name: &str) -> &'a mut Object {
    let value = parent.entry(name).or_insert(Value::Null);
    loop {
        match value {
            Value::Object(object) => return object,
            _ => *value = json!({}),
        }
    }
}
