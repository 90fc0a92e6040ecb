//! Holds a model's reading of a message against the facts in it. The cues here can only confirm
//! a reading. One that they do not confirm is offered to the user.

use madang_omok::{Game, Point};

use crate::text::{asks_to_undo, has_cue, latin_words, plain};

const CENTRE: &str =
    "centre|center|middle|tengen|가운데|중앙|한복판|천원|真ん中|まんなか|中央|天元";
const LEFT: &str = "left|왼|좌측|左";
const RIGHT: &str = "right|오른|우측|右";
const UP: &str = "above|up|upper|over|top|위|윗|上";
const DOWN: &str = "below|down|lower|under|underneath|beneath|bottom|아래|아랫|밑|下";
const NEAR: &str = "next to|beside|near|between|diagonal|diagonally|from|옆|근처|사이|대각|隣|となり|横|近く|間|斜め";
/// The distances from two points on: in English, and with a Korean or Japanese counter.
const STEPS: [(&str, &str); 3] = [
    ("two|2", "두 칸|두칸|두 줄|2칸|2 칸|二つ|ふたつ|2つ|二マス|2マス|二路|2路|二個|2個"),
    ("three|3", "세 칸|세칸|세 줄|3칸|3 칸|三つ|みっつ|3つ|三マス|3マス|三路|3路|三個|3個"),
    ("four|4", "네 칸|네칸|네 줄|4칸|4 칸|四つ|よっつ|4つ|四マス|4マス|四路|4路|四個|4個"),
];
/// What may stand between an English count and its direction.
const UNITS: &str = "to|the|points|steps|spaces|squares|places|spots|cells|lines|columns|rows";
/// Words that may count steps, or may be about something else, as in "to make three".
const AMOUNTS: &str = "two|three|four|2|3|4|두 칸|두칸|두 줄|세 칸|세칸|세 줄|네 칸|네칸|네 줄|二|三|四|ふたつ|みっつ|よっつ";
/// With these a count may be larger than it looks, or one of stones in a row.
const FURTHER: &str = "five|six|seven|5|6|7|8|9|다섯|여섯|열두|열세|열네|五|六|十|couple|few|\
    skip|건너|띄|飛ば|空け|あけ|연속|나란|並|連";
/// What may stand between a Korean or Japanese count and its direction.
const PARTICLES: &str = " 쪽으로에만にへの側だけ";
/// They hold a word for a direction, and give none.
const NO_DIRECTIONS: &str = "right now|right here|right there|right away|all right|\
    over there|over here|위치|위해|위험|下さい|下さる|上手|下手";
/// Before these, "right" is no direction.
const EMPHASISED: &str = "above|below|under|beneath|next|beside|on top";
const DOUBTS: &str = "no|not|don't|dont|won't|wont|can't|cant|cannot|never|but|except|instead|or|if|\
    should|would|maybe|avoid|rather|bad|wrong|\
    말고|말아|말자|말까|마세|지 마|지마|빼고|아니|안 |않|못 |싫|별로|면 |\
    ない|なく|ません|以外|やめ|だめ|ダメ|駄目|嫌|なら|たら|かな|代わり";
const REQUESTS: &str = "can you|could you|will you|please|줄래|줘|주세|주실|くれ|ください|もらえ";
/// Too common to act on by themselves, but enough when a model also reads them as an undo.
const HINTS_OF_UNDOING: &str = "물러|戻";

/// What code can say of a model's reading of a message as a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    /// The message plainly asks for that point.
    Confirmed,
    /// It may.
    Unconfirmed,
    /// It plainly names this other point.
    Contradicted(Point),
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

/// The points that a message names, whole or as a column and a row, each once.
pub fn named_points(message: &str) -> Vec<Point> {
    let mut named = points(message);
    if named.is_empty() {
        named.extend(split_point(&plain(message)));
    }
    named.sort_unstable();
    named.dedup();
    named
}

/// A point such as that of "row 7, column g".
fn split_point(text: &str) -> Option<Point> {
    let rows: Vec<u8> = latin_words(text).filter_map(|word| word.parse().ok()).collect();
    let [row] = rows[..] else { return None };
    format!("{}{row}", column_letter(text)?).parse().ok()
}

/// The one letter that stands alone in a text.
pub fn column_letter(text: &str) -> Option<&str> {
    let words: Vec<&str> = latin_words(text).filter(|word| !word.is_empty()).collect();
    let is_letter = |word: &&str| word.len() == 1 && word.starts_with(char::is_alphabetic);
    let is_labelled = |at: usize| at > 0 && ["column", "col", "file"].contains(&words[at - 1]);
    // In an English sentence "I" and "a" are words.
    let is_column = |&(at, word): &(usize, &&str)| {
        is_letter(word) && (!["a", "i"].contains(word) || is_labelled(at) || !text.is_ascii())
    };
    let columns: Vec<_> = words.iter().enumerate().filter(is_column).collect();
    let [(_, column)] = columns[..] else { return None };
    Some(column)
}

/// Whether a message places its move by a direction from some point.
pub fn has_direction(message: &str) -> bool {
    let text = without_false_directions(message);
    [LEFT, RIGHT, UP, DOWN, NEAR].iter().any(|cues| has_cue(&text, cues))
}

fn without_false_directions(message: &str) -> String {
    let text = NO_DIRECTIONS.split('|').fold(plain(message), |text, it| text.replace(it, " "));
    EMPHASISED.split('|').fold(text, |text, word| text.replace(&format!("right {word}"), word))
}

/// The message without the points that it names, whose digits are no amounts.
fn without_points(message: &str) -> String {
    let blank = |text: String, point: Point| text.replace(&point.to_string(), " ");
    points(message).into_iter().fold(plain(message), blank)
}

/// How many steps a message counts, unless that takes reading.
pub fn distance(message: &str) -> Option<i8> {
    let text = without_points(message);
    let is_stated =
        |(count, counted)| leads_to_direction(&text, count) || touches_direction(&text, counted);
    let stated = (2..).zip(STEPS).filter(|&(_, cues)| is_stated(cues));
    let stated: Vec<i8> = stated.map(|(distance, _)| distance).collect();
    match stated[..] {
        _ if has_cue(&text, FURTHER) || has_two_digits(&text) => None,
        [] => (!has_cue(&text, AMOUNTS)).then_some(1),
        [distance] => Some(distance),
        _ => None,
    }
}

/// Whether one of these counts is followed by a direction, as in "two points to the left".
fn leads_to_direction(text: &str, counts: &str) -> bool {
    let is_among = |word: &str, list: &str| list.split('|').any(|it| it == word);
    let words: Vec<&str> = latin_words(text).filter(|word| !is_among(word, UNITS)).collect();
    words.windows(2).any(|pair| {
        is_among(pair[0], counts) && [LEFT, RIGHT, UP, DOWN].iter().any(|it| is_among(pair[1], it))
    })
}

/// Whether one of these counts stands beside a direction, as in "왼쪽으로 두 칸" and "二つ右".
fn touches_direction(text: &str, counts: &str) -> bool {
    let directions = || [LEFT, RIGHT, UP, DOWN].into_iter().flat_map(|cues| cues.split('|'));
    let is_particle = |c: char| PARTICLES.contains(c);
    counts.split('|').filter_map(|count| text.split_once(count)).any(|(before, after)| {
        let before = before.trim_end_matches(is_particle);
        let after = after.trim_start_matches(is_particle);
        directions().any(|way| before.ends_with(way) || after.starts_with(way))
    })
}

fn has_two_digits(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit))
}

/// Whether a message may be ruling out the points that it names, or only wondering about them.
pub fn has_doubts(message: &str) -> bool {
    has_cue(&plain(message), DOUBTS) || only_asks(message)
}

pub fn names_centre(message: &str) -> bool {
    has_cue(&plain(message), CENTRE)
}

/// The way that a message's words point, in columns to the right and rows up.
pub fn direction(message: &str) -> Option<(i8, i8)> {
    let text = without_false_directions(message);
    let has = |cues| i8::from(has_cue(&text, cues));
    let way = (has(RIGHT) - has(LEFT), has(UP) - has(DOWN));
    (way != (0, 0)).then_some(way)
}

/// The point that lies this many columns to the right, and rows up.
pub fn step(from: Point, columns: i8, rows: i8) -> Option<Point> {
    Point::new(from.column().checked_add_signed(columns)?, from.row().checked_add_signed(rows)?)
}

pub fn support(message: &str, point: Point, game: &Game) -> Support {
    let named = named_points(message);
    let meant = match named[..] {
        _ if has_doubts(message) => None,
        // An empty point may be the move itself, as in "g7, to block the left side".
        [anchor] if has_direction(message) && game.board().is_vacant(anchor) => None,
        [anchor] if has_direction(message) => beside(message, anchor),
        [] if names_centre(message) && !has_direction(message) => Some(game.size().centre()),
        _ if names_centre(message) => None,
        [only] if only == point => Some(only),
        // A stone may be named for other reasons, as in "block h8".
        [only] if game.board().is_vacant(only) => return Support::Contradicted(only),
        _ => None,
    };
    if meant == Some(point) { Support::Confirmed } else { Support::Unconfirmed }
}

/// Whether the sentence with the move only asks about it.
pub fn only_asks(message: &str) -> bool {
    let text = &plain(message);
    let mut sentences = text.split_inclusive(['.', '!', '?', '。', '\n']);
    let sentence = sentences.find(|it| !named_points(it).is_empty()).unwrap_or(text);
    sentence.contains('?') && !has_cue(sentence, REQUESTS)
}

/// The point that the message's directions and distance lead to from its anchor.
fn beside(message: &str, anchor: Point) -> Option<Point> {
    let (columns, rows) = direction(message)?;
    let is_straight = columns == 0 || rows == 0;
    let distance = distance(message).filter(|&steps| steps == 1 || is_straight)?;
    step(anchor, columns * distance, rows * distance)
}

pub fn confirms_undo(message: &str) -> bool {
    (asks_to_undo(message) || has_cue(&plain(message), HINTS_OF_UNDOING)) && !has_doubts(message)
}

#[cfg(test)]
mod tests {
    use madang_omok::{Rule, Size};
    use proptest::prelude::*;

    use super::*;

    fn point(name: &str) -> Point {
        name.parse().unwrap()
    }

    fn support_after_i9(text: &str, name: &str) -> Support {
        let mut game = Game::new(Rule::Freestyle, Size::STANDARD);
        game.play(point("i9")).unwrap();
        support(text, point(name), &game)
    }

    #[test]
    fn a_bare_point_is_read_as_people_type_it() {
        for text in ["h8", " H8. ", "ｈ８", "h 8", "h-8!"] {
            assert_eq!(bare_point(text), Some(point("h8")), "{text}");
        }
        for text in ["h8?", "h8 i9", "hi", "8"] {
            assert_eq!(bare_point(text), None, "{text}");
        }
    }

    #[test]
    fn plain_words_confirm_their_point_and_no_other() {
        for (text, name) in [
            ("가운데에 둘게", "h8"),
            ("真ん中に置いて", "h8"),
            ("H8에 둬", "h8"),
            ("Can you play h8?", "h8"),
            ("column g, row 7", "g7"),
            ("I take row 7, column a", "a7"),
            ("g열 7행", "g7"),
            ("I'll play g7. What do you think?", "g7"),
            ("put mine one to the left of i9", "h9"),
            ("right above i9", "i10"),
            ("right underneath i9", "i8"),
            ("i9 바로 위", "i10"),
            ("i9에서 두 칸 아래", "i7"),
            ("i9の右上", "j10"),
            ("i9 위에 둘게", "i10"),
            ("i9 왼쪽에 두세요", "h9"),
            ("g7に置いて下さい", "g7"),
            ("g7 위치에 놔 줘", "g7"),
            ("play g7 right now", "g7"),
        ] {
            for other in Size::STANDARD.points() {
                let is_confirmed = support_after_i9(text, &other.to_string()) == Support::Confirmed;
                assert_eq!(is_confirmed, other == point(name), "{text}: {other}");
            }
        }
    }

    #[test]
    fn only_a_count_of_steps_is_a_distance() {
        for (text, steps) in [
            ("left of h8", Some(1)),
            ("two points to the left of h8", Some(2)),
            ("h8에서 3칸 위", Some(3)),
            ("h8の四つ右", Some(4)),
            ("h8 왼쪽으로 두 칸", Some(2)),
            ("h8から右に2マス", Some(2)),
            ("h8에서 12칸 위", None),
            ("11 to the left of h8", None),
            ("h8の十二マス右", None),
            ("h8の左に置いて三つ並べる", None),
            ("h8の左、これで三つになる", None),
            ("left of h8 to make three", None),
            ("to make three, left of h8", None),
            ("h8 왼쪽에 둬서 3 만들게", None),
            ("h8の左に置いて三を作る", None),
            ("h열 12행 바로 위", None),
        ] {
            assert_eq!(distance(text), steps, "{text}");
        }
    }

    #[test]
    fn other_words_leave_it_to_the_user() {
        for text in [
            "Is h8 good?",
            "가운데 어때?",
            "don't play h8",
            "anywhere but g7",
            "h8 or g7",
            "move for me",
            "block i9",
            "next to h8",
            "five below h9",
            "i8, to block the left side",
            "h7, hurry up",
            "who is ahead?",
            "I won't play h8",
            "h8 두지마",
            "g7은 싫고 가운데 둘게",
            "g7はだめ、真ん中で",
        ] {
            assert_eq!(support_after_i9(text, "h8"), Support::Unconfirmed, "{text}");
        }
    }

    #[test]
    fn a_named_point_contradicts_any_other() {
        for text in ["Please play g7 for me", "g7에 대신 둬 줘", "column g, row 7"] {
            assert_eq!(support_after_i9(text, "c4"), Support::Contradicted(point("g7")), "{text}");
        }
    }

    #[test]
    fn only_a_plain_request_confirms_an_undo() {
        for text in ["undo", "Can you take that back?", "한 수만 물러 줄래?", "一手戻して"]
        {
            assert!(confirms_undo(text), "{text}");
        }
        for text in ["Would h7 be a mistake?", "don't undo", "무르지 마", "I'm back"] {
            assert!(!confirms_undo(text), "{text}");
        }
    }

    proptest! {
        #[test]
        fn a_point_is_found_among_any_other_script(before in "[가-힣ぁ-ん (]{0,5}", after in "[가-힣ぁ-ん ).]{0,5}") {
            prop_assert_eq!(points(&format!("{before}H8{after}")), [point("h8")]);
        }

        #[test]
        fn a_message_confirms_one_point_at_most(text in "(g7|i9|left|위|두|column|g|7|centre|\\?|\\PC| ){0,8}") {
            let is_confirmed = |it: &Point| support_after_i9(&text, &it.to_string()) == Support::Confirmed;
            prop_assert!(Size::STANDARD.points().filter(is_confirmed).count() <= 1);
        }
    }
}
