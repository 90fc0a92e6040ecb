//! What a message mentions, which decides what a small model is offered as its reading.

use madang_omok::Point;

use super::intent::{column_letter, has_direction, named_points, names_centre, only_asks};
use crate::text::{asks_to_undo, find_cue, has_cue, plain};

const PLACES: &str = "corner|edge|side|block|extend|anywhere|somewhere|north|south|east|west|\
    구석|모서리|귀퉁이|가장자리|막아|막을|아무 데|아무데|隅|角|端|止め|どこか";
const RULES: &str = "rule|rules|freestyle|standard|korean|renju|3-3|룰|규칙|자유|표준|한국|렌주|삼삼|금수|\
    ルール|自由|標準|連珠|韓国|三三|禁";
const COLOURS: &str = "black|white|first|second|swap|switch|you start|i start|you begin|i begin|\
    흑|백|검은|검정|까만|흰|하얀|먼저|나중|선공|후공|바꿔|黒|白|先手|後手|先攻|後攻|先に|交代";
const SIZES: &str = "lines|size|big|bigger|large|larger|nineteen|twenty|줄|크기|큰|路|十九|大き|広";
const WIDTH: &str = "wide|width|across|columns|가로|너비|横|幅";
const HEIGHT: &str = "high|height|tall|down|rows|세로|높이|縦|高さ";
const TIMES: &str = "x|×|*|by|곱하기|かける";
const FIRST: &str = "first|opening|첫|처음|最初|初手|一手目|1手目";
const INQUIRIES: &str = "where|what|which|who|whose|why|how many|\
    어디|어느|무슨|뭐|몇|누가|누구|왜|어때|어떤|どこ|何|なに|どっち|どちら|誰|いくつ|なぜ|どう";
const COLUMN: &str = "column|열|列";
const ROW: &str = "row|행|行";
const ORDINALS: [&str; 2] = ["번째", "番目"];

/// Whether a message may describe a place without naming a point or a direction.
pub fn describes_place(message: &str) -> bool {
    has_cue(&plain(message), PLACES)
}

pub fn mentions_rule(message: &str) -> bool {
    has_cue(&plain(message), RULES)
}

pub fn mentions_colour(message: &str) -> bool {
    has_cue(&plain(message), COLOURS)
}

pub fn mentions_size(message: &str) -> bool {
    has_cue(&plain(message), SIZES)
}

pub fn mentions_first(message: &str) -> bool {
    has_cue(&plain(message), FIRST)
}

/// Whether a message seems to want an answer, and no act.
pub fn inquires(message: &str) -> bool {
    let text = plain(message);
    if asks_to_undo(message) || !text.contains('?') {
        false
    } else if named_points(message).is_empty() && !names_centre(message) {
        has_cue(&text, INQUIRIES) && !has_direction(message)
    } else {
        only_asks(message)
    }
}

/// Whether a message counts both a column and a row, as in "third column, fifth row".
pub fn counts_lines(message: &str) -> bool {
    let text = plain(message);
    has_cue(&text, COLUMN) && has_cue(&text, ROW)
        || ORDINALS.iter().any(|ordinal| text.matches(ordinal).count() > 1)
}

/// The column of a message such as "column g, the seventh row".
pub fn named_column(message: &str) -> Option<u8> {
    let text = plain(message);
    let foot: Point = format!("{}1", column_letter(&text)?).parse().ok()?;
    (has_cue(&text, COLUMN) || has_cue(&text, ROW)).then(|| foot.column())
}

/// The numbers that a message gives in digits.
pub fn numbers(message: &str) -> Vec<i32> {
    let digits = |text: &str| text.parse().ok();
    // That one names the rule against double threes.
    plain(message)
        .replace("3-3", " ")
        .split(|c: char| !c.is_ascii_digit())
        .filter_map(digits)
        .collect()
}

/// The width and the height, if a message gives these two numbers as the sides of a board.
pub fn sides(message: &str, [first, second]: [i32; 2]) -> Option<[i32; 2]> {
    let text = plain(message);
    if let Some((width, height)) = find_cue(&text, WIDTH).zip(find_cue(&text, HEIGHT)) {
        return Some(if width < height { [first, second] } else { [second, first] });
    }
    let unspaced = text.replace(' ', "");
    let is_product = |sign: &str| unspaced.contains(&format!("{first}{sign}{second}"));
    TIMES.split('|').any(is_product).then_some([first, second])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_order_with_a_question_word_is_no_inquiry() {
        for text in ["Is the centre good?", "가운데 괜찮아?", "who is ahead?", "g8はいい手？"]
        {
            assert!(inquires(text), "{text}");
        }
        for text in ["What a mess, let's restart", "どこか適当に置いて", "Can you play g7?"]
        {
            assert!(!inquires(text), "{text}");
        }
    }

    #[test]
    fn two_numbers_are_sides_only_when_the_words_say_so() {
        for (text, expected) in [
            ("a 17 by 20 board", Some([17, 20])),
            ("17X20", Some([17, 20])),
            ("17 × 20으로 새 판", Some([17, 20])),
            ("17 wide and 20 high", Some([17, 20])),
            ("17 rows, 20 columns", Some([20, 17])),
            ("세로 17 가로 20", Some([20, 17])),
            ("横17、縦20で", Some([17, 20])),
            ("17 is too small, make it 20", None),
            ("totally 17 wide and 20 high", Some([17, 20])),
            ("17 is totally too wide, make it 20", None),
        ] {
            assert_eq!(sides(text, [17, 20]), expected, "{text}");
        }
    }

    #[test]
    fn a_column_is_found_where_the_row_is_in_words() {
        assert_eq!(named_column("row seven, column i"), Some(8));
        assert_eq!(named_column("j열 여덟 번째 줄"), Some(9));
        assert_eq!(named_column("do I need a row of five"), None);
        assert_eq!(named_column("time for plan b"), None);
    }
}
