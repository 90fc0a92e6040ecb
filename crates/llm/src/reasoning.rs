//! Some models think aloud, between tags such as `<think>`, before they answer.

#[derive(Clone, Copy)]
struct Tags {
    open: &'static str,
    close: &'static str,
}

/// They match in any letter case.
const TAGS: [Tags; 13] = [
    Tags { open: "<think>", close: "</think>" },
    Tags { open: "<thought>", close: "</thought>" },
    Tags { open: "<thoughts>", close: "</thoughts>" },
    Tags { open: "<thinking>", close: "</thinking>" },
    Tags { open: "<reasoning>", close: "</reasoning>" },
    Tags { open: "<seed:think>", close: "</seed:think>" },
    Tags { open: "<mm:think>", close: "</mm:think>" },
    Tags { open: "[think]", close: "[/think]" },
    Tags { open: "◁think▷", close: "◁/think▷" },
    Tags { open: "<|channel>thought", close: "<channel|>" },
    Tags { open: "<|start_thinking|>", close: "<|end_thinking|>" },
    Tags { open: "<|begin_of_thought|>", close: "<|end_of_thought|>" },
    Tags {
        open: "<|channel|>analysis<|message|>",
        close: "<|start|>assistant<|channel|>final<|message|>",
    },
];

/// What a tag can begin with.
const TAG_STARTS: [char; 3] = ['<', '[', '◁'];

fn after_tag<'t>(text: &'t str, tag: &str) -> Option<&'t str> {
    let (start, rest) = text.split_at_checked(tag.len())?;
    start.eq_ignore_ascii_case(tag).then_some(rest)
}

fn begins_with_tag(text: &str) -> bool {
    TAGS.iter().any(|tags| after_tag(text, tags.open).or(after_tag(text, tags.close)).is_some())
}

/// What is left of a reply without its reasoning.
///
/// That is a leading `<think>…</think>`, or all before a lone `</think>`, and likewise for the
/// tags of other models. A leading tag that never closes leaves nothing. Tags inside backticks
/// are text.
pub fn strip_reasoning(reply: &str) -> &str {
    after_reasoning(reply).unwrap_or_default()
}

/// Nothing while the reasoning has not closed.
fn after_reasoning(reply: &str) -> Option<&str> {
    for Tags { open, close } in TAGS {
        let Some(thought) = after_tag(reply.trim_start(), open) else { continue };
        return thought.match_indices(TAG_STARTS).find_map(|(at, _)| {
            let rest = after_tag(&thought[at..], close)?;
            // Reasoning is loose with its backticks, so only a tag that they touch counts as quoted.
            let is_quoted = thought[..at].ends_with('`') && rest.starts_with('`');
            (!is_quoted).then_some(rest)
        });
    }
    let after_lone_close = first_tag(reply)
        .and_then(|from_tag| TAGS.iter().find_map(|tags| after_tag(from_tag, tags.close)));
    Some(after_lone_close.unwrap_or(reply))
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
        let recent = &reply[recent..];
        let has_tag =
            recent.match_indices(TAG_STARTS).any(|(at, _)| begins_with_tag(&recent[at..]));
        if has_tag && self.rescans < Self::MAX_RESCANS {
            self.rescans += 1;
            self.hidden = after_reasoning(reply)
                .map_or(Hidden::Everything, |words| Hidden::Bytes(reply.len() - words.len()));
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
        text = &text[text.find(|it| it == '`' || TAG_STARTS.contains(&it))?..];
        if begins_with_tag(text) {
            return Some(text);
        }
        text = text.strip_prefix(TAG_STARTS).unwrap_or_else(|| after_code(text));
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
    fn each_model_has_its_tags() {
        for Tags { open, close } in TAGS {
            let reply = format!("{open}Plan:\n1: greet{close}1: Hello!");
            assert_eq!(strip_reasoning(&reply), "1: Hello!");
            assert_eq!(strip_reasoning(&reply.to_uppercase()), "1: HELLO!");
            assert_eq!(strip_reasoning(&reply[open.len()..]), "1: Hello!");
        }
        assert_eq!(strip_reasoning("<thought>not </think> yet</thought>a"), "a");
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
            chunks in prop::collection::vec("(<think>|</think>|</th|ink>|<Thought>|ought>|◁/think▷|`|\n|가|a)", 0..9),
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
        fn only_a_beginning_is_ever_removed(reply in "(<think>|</think>|`|```|<|◁|\\[|\n|가|a){0,12}") {
            prop_assert!(reply.ends_with(strip_reasoning(&reply)));
        }
    }
}
