//! The browser's voices.

use leptos::prelude::window;
use wasm_bindgen::JsCast;
use web_sys::{SpeechSynthesis, SpeechSynthesisUtterance, SpeechSynthesisVoice};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Voice {
    pub name: String,
    /// A tag such as `ko-KR`.
    pub language: String,
    /// The others send the words to the browser's maker.
    pub is_local: bool,
}

fn synthesis() -> Option<SpeechSynthesis> {
    window().speech_synthesis().ok().filter(|synthesis| !synthesis.is_undefined())
}

fn browser_voices() -> Vec<SpeechSynthesisVoice> {
    let voices = synthesis().map(|synthesis| synthesis.get_voices()).unwrap_or_default();
    voices.into_iter().map(JsCast::unchecked_into).collect()
}

/// Chromium has none until a moment after the first call.
pub fn voices() -> Vec<Voice> {
    let describe = |voice: &SpeechSynthesisVoice| Voice {
        name: voice.name(),
        language: voice.lang(),
        is_local: voice.local_service(),
    };
    browser_voices().iter().map(describe).collect()
}

/// Speaks once all that was asked for before has been spoken. 1 is the usual pitch.
pub fn say(text: &str, voice: &Voice, pitch: f32) {
    let Some((synthesis, utterance)) =
        synthesis().zip(SpeechSynthesisUtterance::new_with_text(text).ok())
    else {
        return;
    };
    utterance.set_voice(browser_voices().iter().find(|it| it.name() == voice.name));
    utterance.set_lang(&voice.language);
    utterance.set_pitch(pitch);
    synthesis.speak(&utterance);
}

pub fn is_speaking() -> bool {
    synthesis().is_some_and(|synthesis| synthesis.speaking())
}

pub fn stop() {
    if let Some(synthesis) = synthesis() {
        synthesis.cancel();
    }
}
