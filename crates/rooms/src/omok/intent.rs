//! Reads just enough of a message to hold a model to it. The model does the understanding;
//! these checks only stop it from acting on words that cannot have meant that.

use madang_omok::Point;

use crate::text::{asks_to_undo, plain};

const PLACES: &str = "centre center central middle corner edge side left right above below under underneath top bottom \
    beside between diagonal diagonally block anywhere random randomly tengen star hint \
    가운데 중앙 중심 한복판 천원 화점 구석 모서리 귀퉁이 옆 왼 오른 위쪽 위에 위로 윗 아래 밑에 밑으로 사이 대각 막아 막을 막자 아무데 아무곳 아무거나 대신 힌트 거기 \
    真ん中 まんなか 中央 中心 天元 星 隅 角に 端に 隣 横に 左 右 上に 上へ の上 下に 下へ の下 の間 斜め 止め どこでも 代わり ヒント そこ";
const PLACE_PHRASES: [&str; 4] = ["for me", "next to", "아무 데", "아무 곳"];
const REQUESTS: [&str; 12] = [
    "can you",
    "could you",
    "would you",
    "will you",
    "please",
    "줄래",
    "줘",
    "주세",
    "주실",
    "くれ",
    "ください",
    "もらえ",
];
/// Too common to act on by themselves, but enough when a model also reads them as an undo.
const HINTS_OF_UNDOING: [&str; 3] = ["back", "물러", "戻"];
const WINS: [&str; 22] = [
    "i win",
    "i won",
    "i have won",
    "i've won",
    "you win",
    "you won",
    "you have won",
    "you've won",
    "you lose",
    "you lost",
    "black wins",
    "white wins",
    "game over",
    "game is over",
    "이겼",
    "승리입니다",
    "승리다",
    "승리예요",
    "の勝ち",
    "の負け",
    "勝ちました",
    "勝った",
];
const HEDGES: [&str; 21] = [
    "if",
    "when",
    "unless",
    "until",
    "will",
    "would",
    "could",
    "can",
    "may",
    "might",
    "not",
    "never",
    "soon",
    "usually",
    "always",
    "before",
    "last",
    "hope",
    "or",
    "almost",
    "otherwise",
];
const CJK_HEDGES: [&str; 11] =
    ["면", "아직", "지난", "거의", "같", "なら", "たら", "れば", "まだ", "かも", "前"];

fn latin_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '\'')
        .map(|word| word.trim_matches('\''))
}

/// Every point that a text names, in order.
pub fn points(text: &str) -> Vec<Point> {
    latin_words(&plain(text)).filter_map(|word| word.parse().ok()).collect()
}

/// The point of a message that is nothing but one.
pub fn bare_point(text: &str) -> Option<Point> {
    let text: String =
        plain(text).chars().filter(|c| !c.is_whitespace() && !".!。\"'-,()".contains(*c)).collect();
    text.parse().ok()
}

/// Whether a message could be asking for a stone on this point.
pub fn allows_move(message: &str, point: Point) -> bool {
    let text = plain(message);
    let is_question = text.contains('?') && !REQUESTS.iter().any(|request| text.contains(request));
    let named = points(message);
    let mentions = |place: &str| {
        if place.is_ascii() {
            latin_words(&text).any(|word| word == place)
        } else {
            text.contains(place)
        }
    };
    let describes_place = PLACES.split_whitespace().any(mentions)
        || PLACE_PHRASES.iter().any(|phrase| text.contains(phrase));
    let counts_lines = named.is_empty()
        && text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).count() >= 2;
    !is_question && (named.contains(&point) || describes_place || counts_lines)
}

pub fn allows_undo(message: &str) -> bool {
    let text = plain(message);
    asks_to_undo(message) || HINTS_OF_UNDOING.iter().any(|cue| text.contains(cue))
}

/// Whether a text states outright that someone has won.
pub fn claims_win(text: &str) -> bool {
    plain(text).split_inclusive(['.', '!', '?', '。', '\n']).any(|sentence| {
        let is_whole_words = |(at, claim): (usize, &str)| {
            let is_letter = |c: char| c.is_ascii_alphabetic() || c == '\'';
            !sentence[..at].ends_with(is_letter)
                && !sentence[at + claim.len()..].starts_with(is_letter)
        };
        let is_hedged = sentence.ends_with('?')
            || latin_words(sentence).any(|word| {
                HEDGES.contains(&word) || word.ends_with("n't") || word.ends_with("'ll")
            })
            || CJK_HEDGES.iter().any(|hedge| sentence.contains(hedge));
        !is_hedged && WINS.iter().any(|claim| sentence.match_indices(claim).any(is_whole_words))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn h8() -> Point {
        "h8".parse().unwrap()
    }

    #[test]
    fn a_bare_point_is_read_as_people_type_it() {
        for text in ["h8", " H8. ", "ｈ８", "h 8", "h-8!"] {
            assert_eq!(bare_point(text), Some(h8()), "{text}");
        }
        for text in ["h8?", "h8 i9", "hi", "8"] {
            assert_eq!(bare_point(text), None, "{text}");
        }
    }

    #[test]
    fn a_move_needs_words_that_could_mean_it() {
        for text in [
            "가운데에 둘게",
            "H8에 둬",
            "真ん中に置いて",
            "left of i8",
            "Can you play h8?",
            "row 8, column 8",
            "move for me",
        ] {
            assert!(allows_move(text, h8()), "{text}");
        }
        for text in [
            "who is ahead?",
            "Is h8 good?",
            "가운데 어때?",
            "I play i9",
            "hello",
            "let's start",
            "위험하네",
            "上手ですね",
            "마지막이야",
            "時間がない",
            "stop",
            "한 수 물러줘",
            "19줄로 새 판",
        ] {
            assert!(!allows_move(text, h8()), "{text}");
        }
    }

    #[test]
    fn only_a_plain_statement_claims_a_win() {
        for text in ["Five in a row, I win!", "Ha. You’ve won", "제가 이겼어요", "私の勝ちです。"]
        {
            assert!(claims_win(text), "{text}");
        }
        for text in [
            "I won't lose",
            "If you miss this, I win.",
            "I wonder",
            "Did I win?",
            "막지 않으면 이겼겠죠",
            "止めなければ私の勝ち",
        ] {
            assert!(!claims_win(text), "{text}");
        }
    }

    proptest! {
        #[test]
        fn a_point_is_found_among_any_other_script(before in "[가-힣ぁ-ん (]{0,5}", after in "[가-힣ぁ-ん ).]{0,5}") {
            prop_assert_eq!(points(&format!("{before}H8{after}")), [h8()]);
        }
    }
}
