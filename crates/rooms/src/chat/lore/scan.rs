//! Finds the entries that a stretch of talk wakes.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    sync::OnceLock,
};

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use fastrand::Rng;
use madang_llm::estimate_tokens;

use super::{
    LoreEntry, LorePosition, Lorebook,
    rule::{Decorators, Haystack},
};
use crate::{
    chat::macros::{Macros, digest},
    text::plain,
};

/// Lore stops waking other lore after this many steps, or once this many bytes of it are awake.
const MAX_STEPS: usize = 10;
const MAX_RECURSED_BYTES: usize = 100_000;

/// A lorebook that can be searched in a time that does not grow with its size.
#[derive(Debug)]
pub struct Index {
    pub book: Lorebook,
    search: OnceLock<Search>,
}

#[derive(Debug)]
struct Search {
    /// Nothing if there are too many, and then every entry counts as irregular.
    keys: Option<AhoCorasick>,
    /// The entry of each key.
    owners: Vec<usize>,
    /// The entries that have to be tried whatever the keys find.
    irregular: Vec<usize>,
    /// The most messages that any entry searches.
    deepest: usize,
}

impl Index {
    pub fn new(book: Lorebook) -> Self {
        Self { book, search: OnceLock::new() }
    }

    /// Does now what the first search would otherwise wait for.
    pub fn prepare(&self) {
        self.search();
    }

    fn search(&self) -> &Search {
        self.search.get_or_init(|| Search::of(&self.book))
    }

    fn candidates(&self, text: &Haystack) -> BTreeSet<usize> {
        let Search { keys, owners, irregular, .. } = self.search();
        let found = keys.iter().flat_map(|keys| keys.find_overlapping_iter(&text.folded));
        found.map(|hit| owners[hit.pattern().as_usize()]).chain(irregular.iter().copied()).collect()
    }
}

impl Search {
    fn of(book: &Lorebook) -> Self {
        let on = || book.entries.iter().enumerate().filter(|(_, entry)| !entry.is_off);
        let (owners, keys): (Vec<usize>, Vec<String>) = on()
            .flat_map(|(at, entry)| entry.keys.iter().map(move |key| (at, plain(key))))
            .filter(|(_, key)| !key.is_empty())
            .unzip();
        // This kind is the quickest to build, and the texts to search are short.
        let kind = Some(AhoCorasickKind::NoncontiguousNFA);
        let keys = AhoCorasick::builder().kind(kind).dense_depth(1).build(keys).ok();
        let irregular = on().filter(|(_, entry)| keys.is_none() || entry.is_irregular());
        let irregular = irregular.map(|(at, _)| at).collect();
        let depths =
            on().map(|(_, entry)| scan_depth(book, entry, &Decorators::of(&entry.content)));
        Self { keys, owners, irregular, deepest: depths.max().unwrap_or(0) }
    }
}

fn scan_depth(book: &Lorebook, entry: &LoreEntry, decorators: &Decorators) -> usize {
    let stated = decorators.scan_depth.or(entry.tuning.scan_depth).or(book.scan_depth);
    stated.unwrap_or(Lorebook::USUAL_SCAN_DEPTH)
}

/// A book, as one bot may read it.
pub struct Shelved<'a> {
    pub index: &'a Index,
    pub macros: Macros<'a>,
    /// Whether the reader may know its private entries.
    pub is_own: bool,
    /// Which of its character's greetings the room began with.
    pub greeting: Option<usize>,
}

/// An entry that has woken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Awake {
    pub label: String,
    pub text: String,
    pub position: LorePosition,
    pub order: i64,
    pub is_private: bool,
    /// Whether its book's own budget leaves it out.
    pub is_over_budget: bool,
    rank: Rank,
}

/// The lowest is the first to be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_wanted_when_full: bool,
    priority: Option<i64>,
    is_constant: bool,
    is_in_talk: bool,
    order: i64,
}

/// The talk that lore is looked for in.
pub struct Scan<'a> {
    /// The latest last.
    pub messages: &'a [String],
    /// How many times the bots have spoken in the room.
    pub replies: usize,
}

impl Scan<'_> {
    /// The entries that wake, the most important first.
    pub fn run(&self, books: &[Shelved]) -> Vec<Awake> {
        let mut woken: Vec<BTreeMap<usize, Awake>> = vec![BTreeMap::new(); books.len()];
        let mut lore = Haystack::default();
        for _ in 0..MAX_STEPS {
            let mut news = Haystack::default();
            for (book, woken) in books.iter().zip(&mut woken) {
                if lore.folded.is_empty() || book.index.book.is_recursive {
                    self.step(book, &lore, woken, &mut news);
                }
            }
            lore.append(&news);
            if news.folded.is_empty() || lore.folded.len() > MAX_RECURSED_BYTES {
                break;
            }
        }
        let mut all: Vec<Awake> = Vec::new();
        for (book, woken) in books.iter().zip(woken) {
            all.extend(within_budget(woken.into_values().collect(), book.index.book.token_budget));
        }
        all.sort_by_key(|awake| Reverse(awake.rank));
        // Two characters of one world often bring the same entry.
        let mut texts = BTreeSet::new();
        all.retain(|awake| awake.is_over_budget || texts.insert(digest(&awake.text)));
        all
    }

    /// Wakes the entries that the talk and the lore so far mention, and adds their words to `news`.
    fn step(
        &self,
        shelved: &Shelved,
        lore: &Haystack,
        woken: &mut BTreeMap<usize, Awake>,
        news: &mut Haystack,
    ) {
        let Shelved { index, macros, is_own, greeting } = shelved;
        let is_in_talk = lore.folded.is_empty();
        let mut haystacks: BTreeMap<usize, Haystack> = BTreeMap::new();
        for at in index.candidates(&self.haystack(index.search().deepest, lore)) {
            let entry = &index.book.entries[at];
            let is_hidden = entry.is_private && !is_own;
            if is_hidden || woken.contains_key(&at) || entry.tuning.ignores_lore && !is_in_talk {
                continue;
            }
            let decorators = Decorators::of(&entry.content);
            let depth = scan_depth(&index.book, entry, &decorators);
            let text = haystacks.entry(depth).or_insert_with(|| self.haystack(depth, lore));
            let wakes = decorators.is_forced
                || decorators.allow(self.replies, *greeting)
                    && entry.matches(text, &decorators, macros)
                    && is_lucky(entry, macros.seed);
            if !wakes {
                continue;
            }
            let expansion = macros.expand(decorators.content);
            if !entry.tuning.wakes_no_lore {
                news.push(&expansion.text);
                news.push(&expansion.hidden_keys);
            }
            woken.insert(at, Awake::new(entry, &decorators, &expansion.text, is_in_talk));
        }
    }

    fn haystack(&self, depth: usize, lore: &Haystack) -> Haystack {
        let mut haystack = Haystack::default();
        for message in &self.messages[self.messages.len().saturating_sub(depth)..] {
            haystack.push(message);
        }
        haystack.append(lore);
        haystack
    }
}

impl Awake {
    fn new(entry: &LoreEntry, decorators: &Decorators, text: &str, is_in_talk: bool) -> Self {
        Self {
            label: entry.label(),
            text: text.trim().into(),
            position: decorators.position().unwrap_or(entry.position),
            order: entry.order,
            is_private: entry.is_private,
            is_over_budget: false,
            rank: Rank {
                is_wanted_when_full: !decorators.is_expendable,
                priority: entry.tuning.priority,
                is_constant: entry.is_constant,
                is_in_talk,
                order: entry.order,
            },
        }
    }
}

/// The throw is the same for every bot and every step of one request.
fn is_lucky(entry: &LoreEntry, seed: u64) -> bool {
    let throw = || Rng::with_seed(seed ^ digest(&entry.content)).usize(..100);
    entry.tuning.chance.is_none_or(|percent| throw() < percent)
}

fn within_budget(mut entries: Vec<Awake>, budget: Option<usize>) -> Vec<Awake> {
    entries.retain(|awake| !awake.text.is_empty());
    entries.sort_by_key(|awake| Reverse(awake.rank));
    let mut spent = 0;
    for awake in &mut entries {
        spent += estimate_tokens(&awake.text);
        awake.is_over_budget = budget.is_some_and(|budget| spent > budget);
    }
    entries
}
