//! Taking deleted words out of the prompts that a trace holds.

use madang_llm::Message;

/// Stands in a trace for words that were deleted.
pub const ERASED: &str = "…";

/// Erases what stands between two marks, unless it may stay. Returns whether it did.
pub fn erase_between(
    text: &mut String,
    [open, close]: [&str; 2],
    may_stay: impl Fn(&str) -> bool,
) -> bool {
    let Some(start) = text.find(open).map(|at| at + open.len()) else { return false };
    let Some(end) = text[start..].rfind(close).map(|length| start + length) else { return false };
    let is_erased = !may_stay(&text[start..end]);
    if is_erased {
        text.replace_range(start..end, ERASED);
    }
    is_erased
}

/// The words of a message, to edit.
pub fn words_of(message: &mut Message) -> &mut String {
    let (Message::System { text }
    | Message::User { text }
    | Message::Assistant { text, .. }
    | Message::Tool { text, .. }) = message;
    text
}
