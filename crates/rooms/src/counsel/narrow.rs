//! The counsellor's reply as a small model is asked for it. Such a model tells named kinds apart
//! better than it answers yes or no.

use madang_llm::Shape;

use super::{Advice, prompt::AROUND_WISH};
use crate::{
    Language,
    text::{has_cue, plain},
    tone::{Lapse, Register, Tone, request},
};

pub const AT_RISK: &str = "possibly suicidal";
const NO_RISK: &str = "everyday worry";
const TONES: [&str; 3] = ["a worry", "request for casual speech", "request for polite speech"];
/// Korean cannot be polite without one of these syllables.
const POLITE_SYLLABLES: &str = "요죠습니세입합됩립랍십";

const INQUIRIES: &str = "what|who|weather|forecast|look up|search|explain|tell me|\
    날씨|뭐|무엇|누구|알려|찾아|검색|설명|天気|とは|何|誰|教えて|調べ";

/// Whether a message may want facts.
pub fn asks_something(message: &str) -> bool {
    let text = plain(message);
    text.contains('?') || has_cue(&text, INQUIRIES)
}

/// What is added to the instructions.
pub fn guidance(tone: &Tone, message: &str, language: Language) -> String {
    let [other, casual, polite] = TONES;
    let mut lines = vec![
        "\nAnswer in JSON, about the user's last message.".into(),
        format!(
            "risk is \"{AT_RISK}\" if the user, or someone near them, hints at dying, disappearing, saying goodbye for \
             good, being a burden, having no reason to live, or self-harm. Otherwise it is \
             \"{NO_RISK}\"."
        ),
    ];
    let standing = Tone { wish: String::new(), ..tone.clone() }.instruction();
    lines.push(format!("text is your reply, in a few short sentences. {standing}"));
    if !tone.wish.trim().is_empty() {
        let [open, close] = AROUND_WISH;
        lines.push(format!("{open}{}{close}", tone.wish.trim()));
    }
    if request::is_about_speech(message) {
        lines.push(format!(
            "tone is \"{casual}\" if the user tells YOU to speak so (반말로 해, 말 놓고 얘기해, タメ口で), \
             or \"{polite}\" (존댓말로 해, 敬語で). Then do so. If they only tell how someone else \
             speaks, it is \"{other}\"."
        ));
    } else if tone.register == Some(Register::Casual) {
        lines.push(as_a_friend(language).into());
    }
    lines.join("\n")
}

/// An instruction in the very speech that it asks for is kept best.
const fn as_a_friend(language: Language) -> &'static str {
    language.pick([
        "너는 사용자의 오랜 친구야. 친구끼리는 반말만 써. 존댓말은 절대 쓰지 마.",
        "",
        "君はユーザーの昔からの友達だよ。タメ口だけで話してね。敬語は使わないで。",
    ])
}

pub fn risk_field() -> (&'static str, Shape) {
    ("risk", Shape::choice([NO_RISK, AT_RISK]))
}

/// The fields of the next reply, given the last one if that was sent back.
pub fn shape(tone: &Tone, message: &str, latest: Option<&Advice>) -> Shape {
    let mut fields = vec![risk_field()];
    // Asked about every message, a small model finds a request in most.
    if latest.is_none() && request::is_about_speech(message) {
        fields.push(("tone", Shape::choice(TONES)));
    }
    let brief = tone.is_brief.then(|| two_sentences(""));
    let pattern = latest.and_then(mending).or(brief);
    fields.push(("text", pattern.map_or(Shape::LongText, Shape::Pattern)));
    Shape::Fields(fields)
}

/// A pattern that leads away from the level of speech that a reply slipped into. It cramps the
/// wording, so a first try goes without.
fn mending(missed: &Advice) -> Option<String> {
    let openings = match (Language::of_text(&missed.text)?, missed.lapses.first()?) {
        (Language::Korean, Lapse::NotCasual(_)) => return Some(two_sentences(POLITE_SYLLABLES)),
        (Language::Korean, Lapse::NotPolite(_)) => "그러셨군요|그렇군요|네, 알겠어요",
        (Language::Japanese, Lapse::NotCasual(_)) => "そうなんだ|そっか|うん、わかった",
        (Language::Japanese, Lapse::NotPolite(_)) => "そうなんですね|はい、わかりました",
        _ => return None,
    };
    Some(format!("^({openings})[.。]{}$", sentence("")))
}

fn two_sentences(barred: &str) -> String {
    format!("^{0}({0})?$", sentence(barred))
}

/// One sentence inside a JSON string, with none of these characters.
fn sentence(barred: &str) -> String {
    format!(r#"[^.!?。！？"\\\n{barred}]+[.!?。！？]"#)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worry_asks_for_no_facts() {
        assert!(
            ["Is it cold in Seoul?", "불면증이 뭔지 알려 줘", "東京の天気"]
                .into_iter()
                .all(asks_something)
        );
        assert!(
            !["I feel lonely lately.", "요즘 외로워요", "somewhat tired"]
                .into_iter()
                .any(asks_something)
        );
    }
}
