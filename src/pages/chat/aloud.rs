//! Reading messages aloud, with a voice for each bot.

use leptos::prelude::*;
use madang_rooms::{
    Language,
    chat::{Entry, MessageRef},
};

use super::{Page, Session};
use crate::{
    i18n,
    platform::speech::{self, Voice},
    ui,
};

/// Bots that have to share a voice take these in turn.
const PITCHES: [f32; 5] = [1.0, 1.3, 0.75, 1.15, 0.6];

phrases! {
    read_aloud = "읽어 주기", "Read aloud", "読み上げる";
    stop_reading = "그만 읽기", "Stop reading", "読み上げを止める";
    read_replies = "새 답을 소리 내어 읽기", "Read new replies aloud", "新しい返事を読み上げる";
    no_voices = "사용할 수 있는 음성이 없습니다. 기기 설정에서 음성을 설치해 주세요.",
        "This browser has no voices. Install one in your device's settings.",
        "このブラウザには音声がありません。端末の設定で音声を追加してください。";
    voice = "목소리", "Voice", "声";
    automatic = "자동", "Automatic", "自動";
    online(name) = "{name} (온라인)", "{name} (online)", "{name}（オンライン）";
}

/// The voice that was chosen, or else one of the text's language for this place in the cast.
fn cast<'a>(
    voices: &'a [Voice],
    chosen: &str,
    language: Language,
    place: usize,
) -> Option<(&'a Voice, f32)> {
    if let Some(voice) = voices.iter().find(|voice| voice.name == chosen) {
        return Some((voice, PITCHES[0]));
    }
    let rank =
        |voice: &Voice| (Language::of_tag(&voice.language) == Some(language), voice.is_local);
    let best = voices.iter().map(rank).max()?;
    let fitting: Vec<&Voice> = voices.iter().filter(|voice| rank(voice) == best).collect();
    Some((fitting[place % fitting.len()], PITCHES[place / fitting.len() % PITCHES.len()]))
}

/// Returns whether there was a voice to read it.
pub fn read(session: Session, message: MessageRef) -> bool {
    let state = session.driver().room();
    let room = state.chat.room();
    let line = state.chat.entry(message.entry).and_then(|entry| entry.lines().get(message.line));
    let place =
        room.bots.iter().take_while(|bot| line.is_none_or(|line| line.bot != bot.id)).count();
    let chosen = room.bots.get(place).map_or("", |bot| &bot.voice);
    let text = ui::without_marks(state.text(message).unwrap_or_default());
    let language = Language::of_text(&text).unwrap_or_else(i18n::language);
    let voices = speech::voices();
    cast(&voices, chosen, language, place)
        .map(|(voice, pitch)| speech::say(&text, voice, pitch))
        .is_some()
}

/// While the user wants it, reads each reply of the open room once it has ended.
pub fn follow_replies(page: Page) {
    let session = page.session;
    speech::voices();
    let streaming = session.part(|state| state.chat.streaming());
    let read_ended = move |_: &_, before: Option<&Option<_>>, _| {
        let Some(&entry) =
            before.and_then(Option::as_ref).filter(|_| page.reads_aloud.get_untracked())
        else {
            return;
        };
        let count =
            session.driver().room().chat.entry(entry).map(Entry::lines).map_or(0, <[_]>::len);
        for line in 0..count {
            read(session, MessageRef { entry, line });
        }
    };
    Effect::watch(move || streaming.get(), read_ended, false);
}

#[component]
pub fn VoicePicker(chosen: String, on_choose: Callback<String>) -> impl IntoView {
    let option = move |Voice { name, language, is_local }: Voice| {
        let label = format!("{language} · {}", if is_local { name.clone() } else { online(&name) });
        let is_chosen = name == chosen;
        view! {
            <option value=name selected=is_chosen>
                {label}
            </option>
        }
    };
    view! {
        <label class="field">
            <span>{voice()}</span>
            <select on:change=move |event| on_choose.run(event_target_value(&event))>
                <option value="">{automatic()}</option>
                {speech::voices().into_iter().map(option).collect_view()}
            </select>
        </label>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bot_sounds_different_and_no_words_leave_the_device_unasked() {
        let voices = [
            ("A", "en-US", true),
            ("B", "ko-KR", false),
            ("C", "ko_KR", true),
            ("D", "ko-KR", true),
        ]
        .map(|(name, language, is_local)| Voice {
            name: name.into(),
            language: language.into(),
            is_local,
        });
        let heard = |chosen, place| {
            let (voice, pitch) = cast(&voices, chosen, Language::Korean, place).unwrap();
            format!("{} {pitch}", voice.name)
        };
        assert_eq!(
            [heard("", 0), heard("", 1), heard("gone", 2), heard("B", 3)],
            ["C 1", "D 1", "C 1.3", "B 1"]
        );
        assert_eq!(cast(&[], "", Language::Korean, 0), None);
    }
}
