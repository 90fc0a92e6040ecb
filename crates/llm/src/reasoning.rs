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
        fn only_a_beginning_is_ever_removed(reply in "(<think>|</think>|`|```|<|\n|가|a){0,12}") {
            prop_assert!(reply.ends_with(strip_reasoning(&reply)));
        }
    }
}
