//! Finds a bot's name in a message. Each script has its own idea of where a word ends.

use super::Bot;

const KOREAN_PARTICLES: &str = "야 아 는 은 이 가 도 랑 한테 에게 님 씨 의 를 을 와 과 만 네 하고 보다 부터 처럼 께 \
    라면 라고 라도 라서 라니 라는 란 였 예요 요 입니 인데 인가 일까 니까 잖 에 로 으로 나 든 조차 마저 밖에 까지 뿐 같 만큼 대신 말고 더러 보고 \
    언니 오빠 형 누나 쌤 선생 선배 후배 양 군";
/// The family names of nearly all Koreans. What follows one is the name that friends use.
const KOREAN_FAMILY_NAMES: &str = "남궁 황보 제갈 선우 독고 서문 사공 김 이 박 최 정 강 조 윤 장 임 한 오 서 신 권 황 안 송 \
    류 유 전 홍 고 문 양 손 배 백 허 남 심 노 하 곽 성 차 주 우 구 민 진 나 지 엄 채 원 천 방 공 현 함 변 염 여 추 도 소 석 선 설 마 길 연 위 표 명 기 반 라 왕 금 은";
const JAPANESE_TITLES: [&str; 5] = ["様", "君", "氏", "先生", "先輩"];
const JAPANESE_HONORIFICS: [&str; 4] = ["さん", "くん", "ちゃん", "さま"];
/// Shorter parts of a Latin name, such as "Dr", are too common to count alone. So are these.
const SHORTEST_PART: usize = 3;
const COMMON_PARTS: &str = "the and mrs miss sir von van der old big your bot";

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
        '一'..='鿿' | '々' => Some(Letters::Kanji),
        'ㄱ'..='ㅣ' => None,
        _ => c.is_alphanumeric().then_some(Letters::Spaced),
    }
}

/// What else a bot is called. Where one bot is 김서연 and another 서연, that means only the second.
pub fn aliases<'a>(bot: &'a Bot, cast: &[Bot]) -> Vec<&'a str> {
    let mut aliases = parts(&bot.name);
    aliases.push(bot.spoken_name());
    aliases.retain(|alias| cast.iter().all(|it| it.name.to_lowercase() != alias.to_lowercase()));
    aliases
}

/// The parts of a name that people use alone: 서연 of 김서연, 山田 of 山田太郎, Moss of Dr. Moss.
fn parts(name: &str) -> Vec<&str> {
    let is_in = |word: &str, script| word.chars().all(|c| letters(c) == Some(script));
    let mut parts = Vec::new();
    for word in name.split([' ', '　', '・', '=', ',', '(', ')', '|', '.']) {
        let length = word.chars().count();
        let is_distinct = if word.chars().any(|c| letters(c) == Some(Letters::Spaced)) {
            // In "Amy, your roommate" the words in lower case are no name.
            let is_aside =
                word.starts_with(char::is_lowercase) && name.starts_with(char::is_uppercase);
            let is_common = COMMON_PARTS.split(' ').any(|it| it.eq_ignore_ascii_case(word));
            length >= SHORTEST_PART && !is_aside && !is_common
        } else {
            length >= 2
        };
        if is_distinct {
            parts.push(word);
        }
        if is_in(word, Letters::Hangul) {
            let mut given = KOREAN_FAMILY_NAMES.split(' ').filter_map(|it| word.strip_prefix(it));
            parts.extend(given.find(|given| given.chars().count() == 2));
        } else if length <= 5 {
            // A Japanese family name has two or three kanji. A given name of one is too common a word.
            for (count, (at, _)) in word.char_indices().enumerate().skip(2).take(2) {
                if is_in(&word[..at], Letters::Kanji) && (count == 2 || length == 5) {
                    parts.push(&word[..at]);
                    parts.extend((length - count > 1).then(|| &word[at..]));
                }
            }
        }
    }
    parts
}

pub fn is_in(name: &str, message: &str) -> bool {
    let name = name.to_lowercase();
    let message = message.to_lowercase();
    let mut places = message.match_indices(&name);
    places.any(|(at, _)| stands_alone(&message[..at], &name, &message[at + name.len()..]))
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
    let starts = match joined(before.chars().next_back(), name.chars().next()) {
        None => true,
        Some(Letters::Kanji) => {
            name.chars().count() > 1 && JAPANESE_HONORIFICS.iter().any(|it| after.starts_with(it))
        }
        Some(_) => false,
    };
    starts && ends
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_named(name: &str, message: &str) -> bool {
        parts(name).into_iter().chain([name]).any(|name| is_in(name, message))
    }

    #[test]
    fn a_name_counts_with_its_particles_and_not_inside_other_words() {
        for (name, named, not_named) in [
            ("Mina", "@Mina|hi MINA!|Mina's|Mina야|Minaさん", "Minaret|stamina"),
            ("민아", "민아야|민아는 어때|@민아|그치 민아?|민아ㅋㅋ|민아한테", "국민아파트|민아트"),
            ("김서연", "서연아|서연이는?|김서연 씨|서연이라면", "이서연아|김치|서연동"),
            ("남궁민수", "민수야", "남궁아"),
            ("소라", "소라라면…|소라였어?|소라에게|소라니까", "소라게|뿔소라"),
            ("Amy, your roommate", "Amy?", "your turn|my roommate"),
            ("佐々木 花子", "佐々木さん", "色々"),
            ("長谷川太郎", "長谷川さん|太郎くん", "長い"),
            ("山田太郎", "山田さん|今日山田さん来た？|太郎くん|太郎君", "山田川|金太郎"),
            ("佐藤 花子", "花子ちゃん|佐藤先輩", "花火"),
            ("アン・シャーリー", "アンは？|シャーリーさん", "アンテナ"),
            ("ミナ", "ミナさん|ねえミナは？|＠ミナ", "セミナー|ミナミ"),
            ("蓮", "蓮くん|蓮先輩", "蓮根|睡蓮"),
            ("Dr. Moss", "dr. moss?|ask Moss", "dr. who"),
        ] {
            assert!(named.split('|').all(|message| is_named(name, message)), "{name}");
            assert!(!not_named.split('|').any(|message| is_named(name, message)), "{name}");
        }
    }
}
