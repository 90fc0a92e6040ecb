//! When one entry wakes, by its keys and its decorators.

use regex_lite::{Regex, RegexBuilder};

use super::{KeyLogic, LoreEntry, LorePosition};
use crate::{
    chat::{loose::split_keys, macros::Macros},
    text::plain,
};

const PATTERN_MARKS: [char; 9] = ['|', '[', '(', '\\', '*', '+', '?', '^', '$'];
/// The specification has a chat ignore these, and roles would break the `number: content` format.
const MOOT_DECORATORS: [&str; 6] = [
    "instruct_depth",
    "reverse_depth",
    "reverse_instruct_depth",
    "instruct_scan_depth",
    "role",
    "is_user_icon",
];

/// Text to search for keys.
#[derive(Clone, Default)]
pub struct Haystack {
    exact: String,
    pub folded: String,
}

impl Haystack {
    pub fn push(&mut self, text: &str) {
        self.exact.extend([text, "\n"]);
        self.folded.extend([&plain(text), "\n"]);
    }

    pub fn append(&mut self, other: &Self) {
        self.exact.push_str(&other.exact);
        self.folded.push_str(&other.folded);
    }
}

/// What the `@@` lines at the top of an entry ask for.
#[derive(Default)]
pub struct Decorators<'a> {
    pub is_forced: bool,
    is_barred: bool,
    only_after: Option<usize>,
    only_every: Option<usize>,
    greeting: Option<usize>,
    pub scan_depth: Option<usize>,
    depth: Option<usize>,
    position: Option<LorePosition>,
    pub is_expendable: bool,
    /// One key of each list has to be there as well.
    additional_keys: Vec<Vec<String>>,
    excluded_keys: Vec<String>,
    /// Those that do not act, and have no fallback that does.
    pub unknown: Vec<&'a str>,
    /// The entry without them.
    pub content: &'a str,
}

impl<'a> Decorators<'a> {
    pub fn of(content: &'a str) -> Self {
        let mut decorators = Self { content: content.trim(), ..Self::default() };
        let mut wants_fallback = false;
        while let Some(rest) = decorators.content.strip_prefix("@@") {
            let (line, rest) = rest.split_once('\n').unwrap_or((rest, ""));
            decorators.content = rest.trim_start();
            let is_fallback = line.starts_with('@');
            if is_fallback && !wants_fallback {
                continue;
            }
            let line = line.trim_start_matches('@').trim();
            let (name, value) = line.split_once(' ').unwrap_or((line, ""));
            wants_fallback = !decorators.apply(name, value.trim());
            if wants_fallback && !is_fallback && !MOOT_DECORATORS.contains(&name) {
                decorators.unknown.push(name);
            }
        }
        decorators
    }

    /// Returns whether the decorator acts. Of two with one name, the first holds.
    fn apply(&mut self, name: &str, value: &str) -> bool {
        let number = value.parse::<i64>().ok().map(|it| usize::try_from(it).unwrap_or(0));
        let set = |slot: &mut Option<usize>| {
            *slot = slot.or(number);
            number.is_some()
        };
        match (name, value) {
            ("activate_only_after", _) => return set(&mut self.only_after),
            ("activate_only_every", _) => return set(&mut self.only_every),
            ("is_greeting", _) => return set(&mut self.greeting),
            ("scan_depth", _) => return set(&mut self.scan_depth),
            ("depth", _) => return set(&mut self.depth),
            ("position", "before_desc") => {
                _ = self.position.get_or_insert(LorePosition::BeforeCast);
            }
            ("position", "after_desc" | "personality" | "scenario") => {
                self.position.get_or_insert(LorePosition::AfterCast);
            }
            ("activate", _) => self.is_forced = true,
            ("dont_activate", _) => self.is_barred = true,
            ("ignore_on_max_context", _) => self.is_expendable = true,
            ("additional_keys", _) => self.additional_keys.push(split_keys(value)),
            ("exclude_keys", _) => self.excluded_keys.extend(split_keys(value)),
            _ => return false,
        }
        true
    }

    pub fn position(&self) -> Option<LorePosition> {
        self.position.or(self.depth.map(LorePosition::Depth))
    }

    /// Whether the entry may wake after this many replies, in a room that began with this greeting.
    pub fn allow(&self, replies: usize, greeting: Option<usize>) -> bool {
        !self.is_barred
            && self.only_after.is_none_or(|count| replies >= count)
            && self.only_every.is_none_or(|period| period == 0 || replies.is_multiple_of(period))
            && self.greeting.is_none_or(|wanted| Some(wanted) == greeting)
    }
}

impl LoreEntry {
    /// Whether a plain search for its keys could miss that it wakes.
    pub(super) fn is_irregular(&self) -> bool {
        let is_irregular =
            |key: &String| key.starts_with('/') || key.contains("{{") || self.is_bare_pattern(key);
        self.is_constant
            || self.content.trim_start().starts_with("@@")
            || self.keys.iter().any(is_irregular)
    }

    pub(super) fn matches(&self, text: &Haystack, decorators: &Decorators, names: &Macros) -> bool {
        let has = |key: &String| self.has_key(text, &names.fill(key));
        let mut secondary = self.secondary_keys.iter();
        let is_keyed = self.is_constant
            || self.keys.iter().any(has)
                && match self.logic {
                    _ if self.secondary_keys.is_empty() => true,
                    KeyLogic::Any => secondary.any(has),
                    KeyLogic::All => secondary.all(has),
                    KeyLogic::None => !secondary.any(has),
                    KeyLogic::NotAll => !secondary.all(has),
                };
        is_keyed
            && decorators.additional_keys.iter().all(|keys| keys.iter().any(has))
            && !decorators.excluded_keys.iter().any(has)
    }

    fn is_bare_pattern(&self, key: &str) -> bool {
        self.tuning.has_bare_patterns && key.contains(PATTERN_MARKS)
    }

    fn has_key(&self, text: &Haystack, key: &str) -> bool {
        if let Some(pattern) = slashed_pattern(key) {
            return pattern.is_ok_and(|pattern| pattern.is_match(&text.exact));
        }
        let is_in_words = if self.is_case_sensitive {
            has_words(&text.exact, key, self.tuning.whole_words)
        } else {
            has_words(&text.folded, &plain(key), self.tuning.whole_words)
        };
        // Editors mark plain keys as patterns too, so a key also matches as it is written.
        is_in_words
            || self.is_bare_pattern(key)
                && RegexBuilder::new(key)
                    .case_insensitive(!self.is_case_sensitive)
                    .build()
                    .is_ok_and(|pattern| pattern.is_match(&text.exact))
    }
}

/// The regular expression of a key such as `/rain(ing)?/i`.
pub fn slashed_pattern(key: &str) -> Option<Result<Regex, regex_lite::Error>> {
    let (pattern, flags) = key.strip_prefix('/')?.rsplit_once('/')?;
    if pattern.is_empty() || !flags.chars().all(|flag| "dgimsuvy".contains(flag)) {
        return None;
    }
    let mut builder = RegexBuilder::new(pattern);
    builder.case_insensitive(flags.contains('i'));
    builder.multi_line(flags.contains('m'));
    builder.dot_matches_new_line(flags.contains('s'));
    Some(builder.build())
}

/// Unless the entry says otherwise, a key starts a word, so "lamp" finds "lamps" and not "clamp".
/// Korean and Japanese join words to their neighbours, so there a key matches anywhere.
fn has_words(text: &str, key: &str, whole_words: Option<bool>) -> bool {
    let is_spaced = |c: char| c.is_alphanumeric() && c < '\u{0e00}';
    let stands_apart = |(at, _): (usize, &str)| {
        let starts_word = !key.starts_with(is_spaced) || !text[..at].ends_with(is_spaced);
        let ends_word = !key.ends_with(is_spaced) || !text[at + key.len()..].starts_with(is_spaced);
        match whole_words {
            Some(true) => starts_word && ends_word,
            Some(false) => true,
            None => starts_word,
        }
    };
    !key.is_empty() && text.match_indices(key).any(stands_apart)
}
