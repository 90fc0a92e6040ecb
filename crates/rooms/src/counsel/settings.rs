//! What the user can change about the counsellor.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Source;
use crate::{
    Language,
    tone::{Register, Tone},
};

/// How the counsellor behaves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// Who it is. Empty means [`Settings::default_persona`].
    pub persona: String,
    /// What mainly troubles the user, if they care to say.
    pub concern: String,
    /// How it speaks.
    pub tone: Tone,
    /// How many of today's earlier messages it is shown.
    pub context: usize,
    /// How many replies a day allows.
    pub daily_turns: usize,
    /// Where it may look things up.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub sources: BTreeSet<Source>,
}

impl Default for Settings {
    fn default() -> Self {
        let tone = Tone { register: Some(Register::Polite), ..Tone::default() };
        Self {
            persona: String::new(),
            concern: String::new(),
            tone,
            context: 4,
            daily_turns: 20,
            sources: BTreeSet::new(),
        }
    }
}

impl Settings {
    /// Who the counsellor is until the user says otherwise.
    pub const fn default_persona(language: Language) -> &'static str {
        language.pick([
            "차분하고 따뜻하게 들어 주는 사람. 먼저 마음을 알아주고, 질문은 한 번에 하나만 하며, 조언은 원할 때만 건넨다.",
            "A calm, warm listener who names the feeling first, asks one question at a time, and advises only when asked.",
            "穏やかで温かい聞き手。まず気持ちを受け止め、質問は一度に一つだけ。助言は求められたときだけにする。",
        ])
    }
}
