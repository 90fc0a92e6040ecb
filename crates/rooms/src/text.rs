//! Reading what people type, in any room.

use std::collections::HashSet;

use madang_omok::{Point, parse_moves};

const UNDOING: &str =
    "undo|retract|물러줘|물러 줘|물러주|물러 주|무르|무를|무름|취소|待った|取り消|やり直";
/// These also describe moves: "take back with the pawn".
const GOING_BACK: &str = "take back|take that back|take it back|go back|revert|mistake|cancel|oops|\
    물려|물릴|되돌|실수|戻して|戻す|間違";
/// What a description of a move has: a piece, or a word that points to a piece or a place.
const MOVING: &str = " with | to |pawn|knight|bishop|rook|queen|king |를|을 |로|を|へ";
/// Where those words point to no piece and no place.
const NOT_MOVING: &str =
    "want to|like to|mean to|need to|수를|것을|거를|전으로|원래대로|실수로|手を|のを|れを";

/// Whether a text holds one of these stems, which `|` parts, even inside a word.
pub fn has_any(text: &str, cues: &str) -> bool {
    cues.split('|').any(|cue| text.contains(cue))
}

/// Lower case, with full-width letters and curly apostrophes made plain.
pub fn plain(text: &str) -> String {
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        '’' => '\'',
        _ => c,
    };
    text.chars().map(narrow).collect::<String>().to_lowercase()
}

/// The runs of Latin letters and digits, with the apostrophes inside them.
pub fn latin_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '\'')
        .map(|word| word.trim_matches('\''))
}

/// Whether a plain text has one of these cues, which `|` parts. A Latin one must be whole words.
pub fn has_cue(text: &str, cues: &str) -> bool {
    cue_starts(text, cues).next().is_some()
}

/// Where the first of them starts.
pub fn find_cue(text: &str, cues: &str) -> Option<usize> {
    cue_starts(text, cues).min()
}

/// Where each cue that the text has first starts.
fn cue_starts(text: &str, cues: &str) -> impl Iterator<Item = usize> {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let is_whole = move |&(at, cue): &(usize, &str)| {
        !cue.is_ascii()
            || !text[..at].ends_with(is_letter) && !text[at + cue.len()..].starts_with(is_letter)
    };
    cues.split('|').filter_map(move |cue| text.match_indices(cue).find(is_whole)).map(|(at, _)| at)
}

/// Whether a model's text is words for a person, with no JSON, call or name from a program in it.
pub fn is_speech(text: &str) -> bool {
    let is_snake_case = |word: &str| word.trim_matches('_').contains('_');
    let mut words = text.split(|c: char| !c.is_ascii_alphabetic() && c != '_');
    let has_field = text.contains('{') && text.contains("\":");
    text.chars().any(char::is_alphanumeric) && !has_field && !words.any(is_snake_case)
}

/// Whether a message can be asking for a move to be taken back.
pub fn asks_to_undo(message: &str) -> bool {
    let text = plain(message);
    has_any(&text, UNDOING) || has_any(&text, GOING_BACK)
}

/// Whether it does, and cannot be a move as well.
pub fn only_asks_to_undo(message: &str) -> bool {
    let text = plain(message) + " ";
    let rest = NOT_MOVING.split('|').fold(text.clone(), |rest, phrase| rest.replace(phrase, ""));
    let names_spot = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    let may_be_move = has_any(&rest, MOVING) || text.as_bytes().windows(2).any(names_spot);
    has_any(&text, UNDOING) || has_any(&text, GOING_BACK) && !may_be_move
}

/// The omok points that a text names, in order, each once.
pub fn points_in(text: &str) -> Vec<Point> {
    let text = plain(text);
    let mut seen = HashSet::new();
    let named = latin_words(&text).filter_map(|word| parse_moves(word).ok()).flatten();
    named.filter(|&point| seen.insert(point)).collect()
}
