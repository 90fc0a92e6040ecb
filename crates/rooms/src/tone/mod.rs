//! How someone should speak, and a check in code of whether they did.

mod japanese;
mod korean;
pub(crate) mod request;
pub(crate) mod sentences;

use serde::{Deserialize, Serialize};

const BRIEF_SENTENCES: usize = 2;
const LONGEST_NAME: usize = 5;

/// A level of speech, in the languages that mark one in their grammar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Register {
    /// 존댓말, or です and ます.
    Polite,
    /// 반말, or the plain form.
    Casual,
}

impl Register {
    /// The other one.
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Polite => Self::Casual,
            Self::Casual => Self::Polite,
        }
    }

    /// The level that a text keeps throughout, if it shows one.
    pub(crate) fn of_text(text: &str) -> Option<Self> {
        let prose = sentences::of_prose(text);
        let mut levels = prose.iter().filter_map(|sentence| Self::of(sentence));
        let first = levels.next()?;
        levels.all(|level| level == first).then_some(first)
    }

    /// The level of one sentence, by its ending. A fragment has none, and neither has English.
    fn of(sentence: &str) -> Option<Self> {
        let level = |clause: &str| korean::register(clause).or_else(|| japanese::register(clause));
        let mut clauses = sentence.rsplit([',', '、', '，']);
        if clauses.clone().any(|clause| level(clause) == Some(Self::Polite)) {
            return Some(Self::Polite);
        }
        // A name or a quotation may follow the verb, after a comma.
        let last = clauses.next()?;
        level(last).or_else(|| {
            let may_be_name = last.trim().chars().count() <= LONGEST_NAME;
            if may_be_name { level(clauses.next()?) } else { None }
        })
    }
}

/// A way of speaking. Its parts combine.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tone {
    /// The level of speech, if it matters.
    pub register: Option<Register>,
    /// At most two sentences.
    pub is_brief: bool,
    /// The user's own instruction, which no code can check.
    pub wish: String,
}

/// How a text misses its tone. Each displays as what the model is told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Lapse {
    /// This sentence is casual.
    #[error("\"{0}\" is casual. End every sentence politely (-요, -습니다; です, ます).")]
    NotPolite(String),
    /// This sentence is polite.
    #[error(
        "\"{0}\" is polite. End every sentence in banmal or the plain form, never with -요, -습니다, です or ます."
    )]
    NotCasual(String),
    /// It has this many sentences.
    #[error("That is {0} sentences. Use at most two.")]
    TooLong(usize),
}

impl Tone {
    /// All that is wrong with a text. Quotations and code are not the speaker's own words, and
    /// list items and headings have no speech level.
    ///
    /// ```
    /// # use madang_rooms::tone::{Register, Tone};
    /// let banmal = Tone { register: Some(Register::Casual), ..Tone::default() };
    /// assert!(banmal.lapses("“고마워요”라고 해 봐. 지금은 휴식이 필요.").is_empty());
    /// assert_eq!(banmal.lapses("많이 힘들었겠어요.").len(), 1);
    /// ```
    pub fn lapses(&self, text: &str) -> Vec<Lapse> {
        if self.register.is_none() && !self.is_brief {
            return Vec::new();
        }
        let sentences = sentences::of(text);
        let prose = sentences::of_prose(text);
        let stray = self.register.and_then(|wanted| {
            let sentence = prose
                .iter()
                .find(|sentence| Register::of(sentence).is_some_and(|found| found != wanted))?;
            Some(match wanted {
                Register::Polite => Lapse::NotPolite(sentence.clone()),
                Register::Casual => Lapse::NotCasual(sentence.clone()),
            })
        });
        let is_long = self.is_brief && sentences.len() > BRIEF_SENTENCES;
        stray.into_iter().chain(is_long.then_some(Lapse::TooLong(sentences.len()))).collect()
    }

    /// The tone as an instruction. It is empty when nothing is asked for.
    pub(crate) fn instruction(&self) -> String {
        let register = self.register.map(|register| match register {
            Register::Polite => "Use polite speech: 존댓말 in Korean, です・ます in Japanese.",
            Register::Casual => "Use casual speech, as with a close friend: 반말 (banmal) in Korean, タメ口 in Japanese.",
        });
        let length = self.is_brief.then_some("Use at most two sentences.");
        let parts: Vec<_> = register.into_iter().chain(length).chain([self.wish.trim()]).collect();
        parts.join(" ").trim().into()
    }
}
