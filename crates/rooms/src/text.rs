//! Reading what people type, in any room.

const UNDOING: &str = "undo|take back|take that back|take it back|go back|revert|retract|mistake|cancel|oops|\
    물러줘|물러 줘|물러주|물러 주|물려|무르|무를|무름|물릴|취소|되돌|실수|待った|戻して|戻す|取り消|やり直|間違";

/// Lower case, with full-width letters and curly apostrophes made plain.
pub fn plain(text: &str) -> String {
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        '’' => '\'',
        _ => c,
    };
    text.chars().map(narrow).collect::<String>().to_lowercase()
}

/// Whether a message asks outright for a move to be taken back.
pub fn asks_to_undo(message: &str) -> bool {
    let text = plain(message);
    UNDOING.split('|').any(|cue| text.contains(cue))
}
