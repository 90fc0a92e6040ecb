//! Lorebooks: texts that enter a request when the talk mentions their keys.

mod rule;
mod scan;
mod spec;

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

pub(super) use scan::{Awake, Index, Scan, Shelved};
pub(super) use spec::is_lorebook;

use super::loose::{self, Object};
use crate::record::is_default;

/// The lore of a character or a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lorebook {
    /// How many of the latest messages are searched for keys, if not [`Self::USUAL_SCAN_DEPTH`].
    pub scan_depth: Option<usize>,
    /// The most that its entries may add to one request.
    pub token_budget: Option<usize>,
    /// Whether its entries also wake when other lore mentions their keys.
    pub is_recursive: bool,
    /// In the order of the editor.
    pub entries: Vec<LoreEntry>,
    /// Its fields as a card had them, for export.
    #[serde(skip_serializing_if = "is_default")]
    original: Object,
}

/// One text of a lorebook.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of the card specification")]
pub struct LoreEntry {
    /// For the user alone.
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    /// Any of these wakes it. One between slashes is a regular expression.
    pub keys: Vec<String>,
    /// A further condition, if there are any.
    #[serde(skip_serializing_if = "is_default")]
    pub secondary_keys: Vec<String>,
    /// What the secondary keys have to do.
    #[serde(skip_serializing_if = "is_default")]
    pub logic: KeyLogic,
    /// What the model reads. It may start with `@@` decorators.
    pub content: String,
    /// Whether it never wakes.
    #[serde(skip_serializing_if = "is_default")]
    pub is_off: bool,
    /// Whether it is awake without any key.
    #[serde(skip_serializing_if = "is_default")]
    pub is_constant: bool,
    /// In a bot's lorebook: whether it is a secret of that bot's.
    #[serde(skip_serializing_if = "is_default")]
    pub is_private: bool,
    /// Higher ones stand later in a request, and are the last to be left out.
    pub order: i64,
    /// Where it stands.
    #[serde(skip_serializing_if = "is_default")]
    pub position: LorePosition,
    /// Whether its keys have to match in their case.
    #[serde(skip_serializing_if = "is_default")]
    pub is_case_sensitive: bool,
    #[serde(skip_serializing_if = "is_default")]
    tuning: Tuning,
    /// Its fields as a card had them, for export.
    #[serde(skip_serializing_if = "is_default")]
    original: Object,
}

/// What an imported entry may set, and the editor leaves alone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a setting of its own")]
struct Tuning {
    #[serde(skip_serializing_if = "is_default")]
    priority: Option<i64>,
    #[serde(skip_serializing_if = "is_default")]
    scan_depth: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    whole_words: Option<bool>,
    /// The chance that it wakes, in percent, if that is not certain.
    #[serde(skip_serializing_if = "is_default")]
    chance: Option<usize>,
    /// Whether keys without slashes may be regular expressions too.
    #[serde(skip_serializing_if = "is_default")]
    has_bare_patterns: bool,
    #[serde(skip_serializing_if = "is_default")]
    ignores_lore: bool,
    #[serde(skip_serializing_if = "is_default")]
    wakes_no_lore: bool,
    /// In a room: whether it is as a character brought it.
    #[serde(skip_serializing_if = "is_default")]
    is_brought: bool,
}

/// How many of an entry's secondary keys have to be in the talk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum KeyLogic {
    /// At least one.
    #[default]
    Any,
    /// Every one.
    All,
    /// Not one.
    None,
    /// Not every one.
    NotAll,
}

/// Where an entry stands in a request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LorePosition {
    /// Before the characters are described.
    BeforeCast,
    /// After that.
    #[default]
    AfterCast,
    /// Among the messages, this many turns from their end.
    Depth(usize),
}

impl Default for Lorebook {
    fn default() -> Self {
        Self {
            scan_depth: None,
            token_budget: None,
            is_recursive: true,
            entries: Vec::new(),
            original: Object::new(),
        }
    }
}

impl Lorebook {
    /// The most entries in one book.
    pub const MAX_ENTRIES: usize = 20_000;
    /// How many messages are searched, unless a book says otherwise.
    pub const USUAL_SCAN_DEPTH: usize = 4;

    /// Adds the entries of another book that this one lacks. An empty book takes its settings,
    /// and otherwise the two budgets are added up.
    pub fn merge(&mut self, other: Self) {
        if self.entries.is_empty() {
            *self = other;
            return;
        }
        self.token_budget =
            self.token_budget.zip(other.token_budget).map(|(own, more)| own.saturating_add(more));
        let known: HashSet<(Vec<String>, String)> =
            self.entries.iter().map(|entry| (entry.keys.clone(), entry.content.clone())).collect();
        for mut entry in other.entries {
            if !known.contains(&(entry.keys.clone(), entry.content.clone())) {
                entry.tuning.scan_depth = entry.tuning.scan_depth.or(other.scan_depth);
                entry.tuning.ignores_lore |= !other.is_recursive;
                self.entries.push(entry);
            }
        }
    }

    /// Puts `new` in the place of `old`, or with nothing removes that. If `old` is not there, `new`
    /// is added.
    pub fn replace(&mut self, old: &LoreEntry, mut new: Option<LoreEntry>) {
        if let Some(edited) = &mut new {
            edited.tuning.is_brought = false;
        }
        match self.entries.iter().position(|entry| entry == old) {
            Some(at) => _ = self.entries.splice(at..=at, new),
            None => self.entries.extend(new),
        }
    }

    /// The entries that hold these words, in any case.
    pub fn search(&self, words: &str) -> impl Iterator<Item = &LoreEntry> {
        let words = words.trim().to_lowercase();
        self.entries.iter().filter(move |entry| {
            let mut texts = [&entry.title, &entry.content].into_iter().chain(&entry.keys);
            words.is_empty() || texts.any(|text| text.to_lowercase().contains(&words))
        })
    }

    /// A bot's book with its character's present entries. Those written in the room stay.
    pub(super) fn refreshed_by(mut self, mut brought: Self) -> Self {
        for entry in &mut brought.entries {
            entry.tuning.is_brought = true;
        }
        self.entries.retain(|entry| !entry.tuning.is_brought);
        self.merge(brought);
        self
    }

    /// The same lore, without what only an export needs.
    pub(super) fn lean(mut self) -> Self {
        self.original.clear();
        for entry in &mut self.entries {
            entry.original.clear();
        }
        self
    }
}

impl LoreEntry {
    /// A blank entry, in the middle of the usual order.
    pub fn new() -> Self {
        Self { order: 100, ..Self::default() }
    }

    /// The keys in a line that the user has typed.
    pub fn split_keys(line: &str) -> Vec<String> {
        loose::split_keys(line)
    }

    /// What to call it in a list.
    pub fn label(&self) -> String {
        match (self.title.trim(), &self.keys[..]) {
            ("", []) => self.content.chars().take(40).collect(),
            ("", keys) => keys.join(", "),
            (title, _) => title.into(),
        }
    }

    /// A key that is written as a regular expression, and is none that can be used.
    pub fn unusable_pattern(&self) -> Option<&str> {
        let mut keys = self.keys.iter().chain(&self.secondary_keys).map(String::as_str);
        keys.find(|key| rule::slashed_pattern(key).is_some_and(|pattern| pattern.is_err()))
    }
}
