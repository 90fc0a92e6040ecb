//! The speech level of a Korean clause, from the ending of its last word.

use super::Register;

/// These end in 요 as nouns, and a sentence that stops at one is not polite.
const NOUNS_IN_YO: &str = "필요 중요 수요 주요 개요 동요 민요 담요 강요 소요 풍요 긴요 대중가요";
/// The last syllables of 해체 and 해라체 endings.
const CASUAL_ENDINGS: &str = "다까어아야지자니냐네래게걸군나데든해봐줘돼워와가라마대려져쳐겨셔여러파퍼빠뻐써켜펴내때응렴놔둬꿔춰혀껴꺼떠커타사매애왜뭐";
/// Common words that end like a casual verb, and are none.
const LOOKALIKES: &str = "바다 의자 모자 남자 여자 혼자 언어 단어 영어 어머니 할머니 언니 아버지 편지 의지 에너지 메시지 \
    가지 노래 미래 하나 누나 휴가 엄마 아빠 드라마 이해 오해 올해 분야 감사 인사 식사 무게 가운데 그런데 근데 그러니까 아마 아까";
/// Alone, these are sounds.
const INTERJECTIONS: [&str; 7] = ["아", "어", "와", "자", "우와", "아하", "이야"];
/// The index of ㅂ among the 28 final consonants.
const FINAL_BIEUP: u32 = 17;

pub fn register(clause: &str) -> Option<Register> {
    let words: Vec<_> = clause.split(|c| !is_syllable(c)).filter(|word| !word.is_empty()).collect();
    let (&last, _) = words.split_last()?;
    // Chat often leaves out the full stop, so a polite word counts anywhere, unless it is quoted.
    let is_quoted = |next: &str| next.starts_with("라") || next.starts_with("하고");
    let is_polite_inside = words
        .windows(2)
        .any(|pair| pair[0].chars().count() > 2 && is_polite(pair[0]) && !is_quoted(pair[1]));
    if is_polite_inside || is_polite(last) || words == ["네"] || words == ["예"] {
        return Some(Register::Polite);
    }
    let is_other_word = LOOKALIKES.split_whitespace().any(|word| word == last)
        || words.len() == 1 && INTERJECTIONS.contains(&last);
    let is_casual = last == "안녕"
        || last.ends_with('요')
        || last.ends_with(|end| CASUAL_ENDINGS.contains(end))
        || ["다고", "라고", "다구", "라구", "거고"].iter().any(|end| last.ends_with(end));
    (is_casual && !is_other_word).then_some(Register::Casual)
}

fn is_syllable(c: char) -> bool {
    ('가'..='힣').contains(&c)
}

fn is_polite(word: &str) -> bool {
    let ends_in_bieup =
        |stem: &str| stem.ends_with(|c: char| (c as u32 - '가' as u32) % 28 == FINAL_BIEUP);
    let is_formal = ["니다", "니까", "시다", "시오"]
        .iter()
        .any(|end| word.strip_suffix(end).is_some_and(ends_in_bieup));
    let is_noun = word == "고요" || NOUNS_IN_YO.split_whitespace().any(|noun| word.ends_with(noun));
    let is_cute = ["해용", "어용", "아용", "세용", "에용", "예용", "네용", "게용"]
        .iter()
        .any(|end| word.ends_with(end));
    is_formal
        || is_cute
        || word.ends_with('죠')
        || word == "아뇨"
        || word.ends_with('요') && !is_noun
}
