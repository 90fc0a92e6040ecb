//! The speech level of a Japanese clause, from its ending.

use super::Register;

const POLITE_ENDINGS: [&str; 14] = [
    "です",
    "でした",
    "でしょう",
    "ます",
    "ました",
    "まして",
    "ません",
    "ましょう",
    "ませ",
    "ください",
    "下さい",
    "ますように",
    "ませんように",
    "なさらず",
];
/// They follow either level. Longer ones come first.
const PARTICLES: [&str; 19] = [
    "けれども",
    "けれど",
    "かしら",
    "けど",
    "から",
    "ので",
    "もの",
    "もん",
    "っけ",
    "ね",
    "よ",
    "か",
    "な",
    "わ",
    "の",
    "が",
    "し",
    "え",
    "あ",
];
/// Plain verbs whose stem happens to end in ま.
const STEMS_IN_MA: [&str; 9] =
    ["励ま", "はげま", "冷ま", "覚ま", "済ま", "澄ま", "悩ま", "だま", "ますま"];
/// Set phrases that suit either level.
const NEUTRAL: [&str; 14] = [
    "こんにちは",
    "こんばんは",
    "はい",
    "いいえ",
    "ええ",
    "ああ",
    "なるほど",
    "どうぞ",
    "ごめんなさい",
    "おやすみなさい",
    "おかえりなさい",
    "さようなら",
    "さん",
    "お大事に",
];

pub fn register(clause: &str) -> Option<Register> {
    let is_kana = |c: char| ('ぁ'..='ゖ').contains(&c);
    let is_kanji_or_katakana =
        |c: char| ('ァ'..='ヺ').contains(&c) || ('一'..='鿿').contains(&c) && c != '笑';
    let is_drawl = |c: char| "ぁぃぅぇぉっ".contains(c);
    let ending =
        clause.trim_end_matches(|c| is_drawl(c) || !is_kana(c) && !is_kanji_or_katakana(c));
    let without_particles = std::iter::successors(Some(ending), |text| {
        PARTICLES.iter().find_map(|particle| text.strip_suffix(particle))
    });
    let is_plain_verb = |text: &str| {
        ["す", "した", "して"]
            .iter()
            .filter_map(|end| text.strip_suffix(end))
            .any(|stem| STEMS_IN_MA.iter().any(|known| stem.ends_with(known)))
    };
    let is_polite =
        |text: &str| POLITE_ENDINGS.iter().any(|end| text.ends_with(end)) && !is_plain_verb(text);
    if without_particles.into_iter().any(is_polite) {
        return Some(Register::Polite);
    }
    let is_neutral = NEUTRAL.iter().any(|phrase| ending.ends_with(phrase));
    (ending.ends_with(is_kana) && !is_neutral).then_some(Register::Casual)
}
