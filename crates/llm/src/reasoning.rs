//! Some models think aloud, between `<think>` tags, before they answer.

const OPEN: &str = "<think>";
const CLOSE: &str = "</think>";

/// What is left of a reply without its reasoning.
///
/// That is a leading `<think>…</think>`, or all before a lone `</think>`. A leading `<think>`
/// that never closes leaves nothing. Tags inside backticks are text.
pub fn strip_reasoning(reply: &str) -> &str {
    if let Some(thought) = reply.trim_start().strip_prefix(OPEN) {
        // Reasoning is loose with its backticks, so only a tag that they touch counts as quoted.
        let is_quoted = |at: usize| {
            thought[..at].ends_with('`') && thought[at + CLOSE.len()..].starts_with('`')
        };
        let close = thought.match_indices(CLOSE).find(|&(at, _)| !is_quoted(at));
        return close.map_or("", |(at, _)| &thought[at + CLOSE.len()..]);
    }
    match first_tag(reply) {
        Some(tag) => tag.strip_prefix(CLOSE).unwrap_or(reply),
        None => reply,
    }
}

/// Finds the same words as [`strip_reasoning`] in a reply that grows, without reading all of it
/// again for each chunk.
#[derive(Default)]
pub(crate) struct GrowingReply {
    hidden: Hidden,
    rescans: usize,
}

#[derive(Clone, Copy)]
enum Hidden {
    Bytes(usize),
    Everything,
}

impl Default for Hidden {
    fn default() -> Self {
        Self::Bytes(0)
    }
}

impl GrowingReply {
    /// What follows a tag this closely can still show that the tag was only quoted.
    const LOOK_BACK: usize = 64;
    /// A reply that is full of tags is sorted out only when it ends.
    const MAX_RESCANS: usize = 256;

    /// Takes the whole reply, of which the last `added` bytes are new.
    pub fn grow(&mut self, reply: &str, added: usize) {
        let recent = reply.floor_char_boundary(reply.len().saturating_sub(added + Self::LOOK_BACK));
        if self.rescans < Self::MAX_RESCANS && reply[recent..].contains("think>") {
            self.rescans += 1;
            self.hidden = match strip_reasoning(reply) {
                "" if !reply.ends_with(CLOSE) => Hidden::Everything,
                words => Hidden::Bytes(reply.len() - words.len()),
            };
        }
    }

    pub fn words<'r>(&self, reply: &'r str) -> &'r str {
        match self.hidden {
            Hidden::Bytes(count) => reply.get(count..).unwrap_or_default(),
            Hidden::Everything => "",
        }
    }
}

/// The text from the first tag outside backticks on.
fn first_tag(mut text: &str) -> Option<&str> {
    loop {
        text = &text[text.find(['`', '<'])?..];
        if text.starts_with(OPEN) || text.starts_with(CLOSE) {
            return Some(text);
        }
        text = text.strip_prefix('<').unwrap_or_else(|| after_code(text));
    }
}

/// Skips the code that opens here. A fence may stay open; a span has to close on its line.
fn after_code(text: &str) -> &str {
    let code = text.trim_start_matches('`');
    let ticks = &text[..text.len() - code.len()];
    let is_fence = ticks.len() >= 3;
    let reach = if is_fence { code } else { code.lines().next().unwrap_or_default() };
    match reach.find(ticks) {
        Some(at) => &code[at + ticks.len()..],
        None if is_fence => "",
        None => code,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn reasoning_goes() {
        assert_eq!(strip_reasoning(" \n<think>a ` b ```</think>c"), "c");
        assert_eq!(strip_reasoning("<think>close with `</think>` now</think>c"), "c");
        assert_eq!(strip_reasoning("it`s\nhard</think>c"), "c");
        assert_eq!(strip_reasoning("<think>never done"), "");
    }

    #[test]
    fn tags_in_a_message_stay() {
        for text in ["use `</think>`", "```\n</think>\n```", "```\n</think>", "a <think>b</think>"]
        {
            assert_eq!(strip_reasoning(text), text);
        }
    }

    proptest! {
        #[test]
        fn a_growing_reply_shows_the_same_words(
            chunks in prop::collection::vec("(<think>|</think>|</th|ink>|`|\n|가|a)", 0..9),
        ) {
            let mut growing = GrowingReply::default();
            let mut reply = String::new();
            for chunk in chunks {
                reply.push_str(&chunk);
                growing.grow(&reply, chunk.len());
                prop_assert_eq!(growing.words(&reply), strip_reasoning(&reply));
            }
        }

        #[test]
        fn only_a_beginning_is_ever_removed(reply in "(<think>|</think>|`|```|<|\n|가|a){0,12}") {
            prop_assert!(reply.ends_with(strip_reasoning(&reply)));
        }
    }
}
