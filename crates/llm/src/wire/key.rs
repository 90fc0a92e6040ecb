//! API keys, as people paste them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// An API key. It prints as stars.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key(pub(super) String);

impl Key {
    /// Shorter keys are placeholders for local servers, and would match ordinary words.
    const SHORTEST_SECRET: usize = 8;

    /// A key as it was pasted.
    pub fn new(text: &str) -> Self {
        Self(bare_key(text).into())
    }

    /// Whether there is no key.
    pub const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a header can carry it. Smart quotes and spaces from a paste cannot be sent.
    pub fn is_sendable(&self) -> bool {
        self.0.bytes().all(|byte| byte.is_ascii_graphic())
    }

    pub(crate) fn redact(&self, text: &str) -> String {
        if self.0.len() < Self::SHORTEST_SECRET {
            text.into()
        } else {
            text.replace(&self.0, "***")
        }
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Key(***)")
    }
}

/// The key in a line, without what gets copied along with one: the name of a variable or a header,
/// `Bearer`, quotes and a comment.
pub fn bare_key(line: &str) -> &str {
    let is_name = |name: &str| {
        let name = name.trim().trim_matches(QUOTES).to_ascii_lowercase();
        ["_key", "-key", "authorization"].iter().any(|end| name.ends_with(end))
    };
    let line = line.split_once(" #").or(line.split_once("\t#")).map_or(line, |(before, _)| before);
    let value =
        ['=', ':'].iter().find_map(|&sign| line.split_once(sign).filter(|it| is_name(it.0)));
    let value = value.map_or(line, |(_, value)| value).trim().trim_matches(QUOTES);
    let token = value.split_once(' ').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    token.map_or(value, |(_, token)| token).trim().trim_matches(QUOTES)
}

const QUOTES: [char; 2] = ['"', '\''];

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_key_is_the_same_however_it_was_pasted(key in "[-_A-Za-z0-9]{8,40}(:[0-9]{4})?={0,2}") {
            for form in [
                " @\r\n",
                "Bearer '@'",
                "\"bearer @\"",
                "'Authorization: Bearer @'",
                "x-api-key: @",
                "export GROQ_API_KEY=\"@\"  # mine",
                "$env:OPENAI_API_KEY = '@'",
            ] {
                let line = form.replace('@', &key);
                prop_assert_eq!(bare_key(&line), &key, "{}", form);
            }
        }
    }
}
