//! Notices a model declaring a win, which only the referee may do.

use crate::text::{latin_words, plain};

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
    use super::*;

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
}
