//! Finds a bot's name in a message. Each script has its own idea of where a word ends.

const KOREAN_PARTICLES: &str = "야 아 는 은 이 가 도 랑 한테 에게 님 씨 의 를 을 와 과 만 네 하고 보다 부터 처럼 께 언니 오빠 형 누나 쌤 선생";
const JAPANESE_TITLES: [&str; 5] = ["様", "君", "氏", "先生", "先輩"];
/// Shorter parts of a name, such as "Dr" or "the", are too common to count alone.
const SHORTEST_PART: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Letters {
    Spaced,
    Hangul,
    Hiragana,
    Katakana,
    Kanji,
}

fn letters(c: char) -> Option<Letters> {
    match c {
        '가'..='힣' => Some(Letters::Hangul),
        'ぁ'..='ゖ' => Some(Letters::Hiragana),
        'ァ'..='ヺ' | 'ー' => Some(Letters::Katakana),
        '一'..='鿿' => Some(Letters::Kanji),
        'ㄱ'..='ㅣ' => None,
        _ => c.is_alphanumeric().then_some(Letters::Spaced),
    }
}

pub fn is_named(name: &str, message: &str) -> bool {
    let name = name.to_lowercase();
    let message = message.to_lowercase();
    let parts = name.split_whitespace().filter(|part| part.chars().count() >= SHORTEST_PART);
    [name.as_str()].into_iter().chain(parts).any(|name| {
        message
            .match_indices(name)
            .any(|(at, _)| stands_alone(&message[..at], name, &message[at + name.len()..]))
    })
}

fn stands_alone(before: &str, name: &str, after: &str) -> bool {
    // Hiragana is written without spaces, so nothing shows where a name in it ends.
    let joined = |a: Option<char>, b: Option<char>| {
        a.and_then(letters)
            .filter(|&kind| kind != Letters::Hiragana && Some(kind) == b.and_then(letters))
    };
    let ends = match joined(name.chars().next_back(), after.chars().next()) {
        None => true,
        Some(Letters::Hangul) => {
            KOREAN_PARTICLES.split(' ').any(|particle| after.starts_with(particle))
        }
        Some(Letters::Kanji) => JAPANESE_TITLES.iter().any(|title| after.starts_with(title)),
        Some(_) => false,
    };
    ends && joined(before.chars().next_back(), name.chars().next()).is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_counts_with_its_particles_and_not_inside_other_words() {
        for (name, named, not_named) in [
            ("Mina", "@Mina|hi MINA!|Mina's|Mina야|Minaさん", "Minaret|stamina"),
            ("민아", "민아야|민아는 어때|@민아|그치 민아?|민아ㅋㅋ|민아한테", "국민아파트|민아트"),
            ("ミナ", "ミナさん|ねえミナは？|＠ミナ", "セミナー|ミナミ"),
            ("蓮", "蓮くん|蓮先輩", "蓮根|睡蓮"),
            ("Dr. Moss", "dr. moss?|ask Moss", "dr. who"),
        ] {
            assert!(named.split('|').all(|message| is_named(name, message)), "{name}");
            assert!(!not_named.split('|').any(|message| is_named(name, message)), "{name}");
        }
    }
}
