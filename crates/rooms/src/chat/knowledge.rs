//! What one bot knows. Every request is built from this alone, which is what keeps secrets.

use std::collections::BTreeSet;

use super::{
    Audience, Bot, BotId, Chapter, ChapterState, Chat, Entry, Fact,
    lore::{Awake, Scan, Shelved},
};
use crate::Id;

/// These latest entries are sent word for word, even when a chapter tells of them.
pub const RECENT_TALK: usize = 10;
/// Where no chapter tells of them, at least this many are loaded for a request.
pub const WANTED_TALK: usize = 40;
/// And at most this many are offered to it.
const MAX_TALK: usize = 200;

/// Bots whose knowledge is equal can share a request.
#[derive(Debug, PartialEq, Eq)]
pub struct Knowledge<'a> {
    /// The entries to read word for word, oldest first.
    pub talk: Vec<&'a Entry>,
    /// Older ones that it heard and others did not, of which no chapter tells.
    pub secrets: Vec<&'a Entry>,
    /// The last entry that its chapters reach.
    pub frontier: Option<Id>,
    /// Whether there may be entries after that which are not in the talk.
    pub has_backlog: bool,
    pub chapters: Vec<&'a Chapter>,
    pub facts: Vec<&'a Fact>,
    pub lore: Vec<Awake>,
}

impl Knowledge<'_> {
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.secrets.iter().chain(&self.talk).copied()
    }
}

impl Chat {
    /// What a bot knew just before an entry was written, or with none, what it knows now.
    pub(super) fn knowledge(&self, bot: BotId, until: Option<Id>, seed: u64) -> Knowledge<'_> {
        let chapters = self.chapters_of(bot, until);
        let frontier = frontier(&chapters);
        let is_known = |fact: &&Fact| fact.audience.includes(bot) && is_before(fact.source, until);
        let heard: Vec<&Entry> = self.heard_by(bot, until).collect();
        let unsummed = heard.len()
            - heard.partition_point(|entry| Some(entry.id) <= frontier.max(self.unloaded_end()));
        let first_recent = heard.len().saturating_sub(unsummed.clamp(RECENT_TALK, MAX_TALK));
        let (older, recent) = heard.split_at(first_recent);
        let (of_stale_chapters, secrets) = self.untold_among(older, &chapters);
        Knowledge {
            lore: self.lore_of(bot, &heard, until, seed),
            secrets,
            talk: of_stale_chapters.into_iter().chain(recent.iter().copied()).collect(),
            frontier,
            has_backlog: unsummed > MAX_TALK || frontier < self.unloaded_end(),
            facts: self.summary.facts().iter().filter(is_known).collect(),
            chapters,
        }
    }

    /// Whether a bot's knowledge would be other if older entries were loaded.
    pub(super) fn lacks_history(&self, bot: BotId, until: Option<Id>) -> bool {
        let Some(end) = self.unloaded_end() else { return false };
        let has_reached_chapters = frontier(&self.chapters_of(bot, until)) >= Some(end);
        let wanted = if has_reached_chapters { RECENT_TALK } else { WANTED_TALK };
        self.heard_by(bot, until).rev().take_while(|entry| entry.id > end).take(wanted).count()
            < wanted
    }

    /// The bots that know all of this, if those of `circle` know its private lore.
    pub(super) fn sharing(&self, knowledge: &Knowledge, circle: &[BotId]) -> Audience {
        let of_lore = if knowledge.lore.iter().any(|awake| awake.is_private) {
            Audience::Only(circle.iter().copied().collect())
        } else {
            Audience::Everyone
        };
        let of_talk = knowledge.entries().map(|entry| self.audience(entry.id));
        let of_chapters = knowledge.chapters.iter().map(|chapter| &chapter.audience);
        let of_facts = knowledge.facts.iter().map(|fact| &fact.audience);
        of_talk.chain(of_chapters).chain(of_facts).fold(of_lore, |all, one| all.intersection(one))
    }

    /// Entries up to this id may not be loaded.
    fn unloaded_end(&self) -> Option<Id> {
        self.loaded_from?.predecessor()
    }

    fn heard_by(&self, bot: BotId, until: Option<Id>) -> impl DoubleEndedIterator<Item = &Entry> {
        let is_heard = move |entry: &&Entry| {
            entry.texts().next().is_some() && self.audience(entry.id).includes(bot)
        };
        self.history(until).iter().filter(is_heard)
    }

    fn chapters_of(&self, bot: BotId, until: Option<Id>) -> Vec<&Chapter> {
        let is_known = |it: &&Chapter| it.audience.includes(bot) && is_before(it.as_of, until);
        self.summary.chapters().iter().filter(is_known).collect()
    }

    /// The old entries that still have to be read: those of stale chapters, and untold secrets.
    fn untold_among<'a>(
        &self,
        older: &[&'a Entry],
        chapters: &[&Chapter],
    ) -> (Vec<&'a Entry>, Vec<&'a Entry>) {
        let stale: Vec<&Chapter> =
            chapters.iter().copied().filter(|it| it.state == ChapterState::Stale).collect();
        let secrets: BTreeSet<&Id> = chapters.iter().flat_map(|it| &it.untold).collect();
        let is_in = |chapters: &[&Chapter], entry: &Entry| {
            let mut written = chapters.iter().filter(|it| it.state != ChapterState::Unwritten);
            written.any(|chapter| chapter.covers(entry.id, self.audience(entry.id)))
        };
        let of_stale = older.iter().copied().filter(|entry| is_in(&stale, entry));
        let is_untold = |entry: &&Entry| secrets.contains(&entry.id) && !is_in(chapters, entry);
        (of_stale.collect(), older.iter().copied().filter(is_untold).collect())
    }

    fn lore_of(&self, reader: BotId, heard: &[&Entry], until: Option<Id>, seed: u64) -> Vec<Awake> {
        let owners = [None].into_iter().chain(self.room.bots.iter().map(Some));
        let shelve = |owner: Option<&'_ Bot>| {
            let owner = owner.and_then(|owner| self.room.bot(owner.id));
            Some(Shelved {
                index: self.lore.get(&owner.map(|bot| bot.id))?,
                macros: self.room.macros(owner, seed),
                is_own: owner.is_some_and(|bot| bot.id == reader),
                greeting: owner.or(self.room.bots.first()).and_then(|bot| bot.greeting),
            })
        };
        let books: Vec<Shelved> = owners.filter_map(shelve).collect();
        if books.is_empty() {
            return Vec::new();
        }
        // As in SillyTavern, so that a pattern can tell who said what.
        let messages = heard[heard.len().saturating_sub(WANTED_TALK)..].iter().flat_map(|entry| {
            self.room.messages(entry).map(|(name, text)| format!("\u{1}{name}: {text}"))
        });
        Scan { messages: &messages.collect::<Vec<_>>(), replies: self.reply_count(until) }
            .run(&books)
    }

    /// How many times the bots have spoken before an entry, or so far.
    pub(super) fn reply_count(&self, until: Option<Id>) -> usize {
        let rounds = self.history(until).iter().filter_map(Entry::round);
        let mut spoken = rounds.filter(|round| round.take().is_some());
        match spoken.next_back() {
            Some(last) if last.number > 0 => last.number,
            Some(_) => spoken.count() + 1,
            None => 0,
        }
    }
}

fn frontier(chapters: &[&Chapter]) -> Option<Id> {
    chapters.iter().filter_map(|chapter| chapter.end()).max()
}

fn is_before(entry: Option<Id>, until: Option<Id>) -> bool {
    until.is_none() || entry < until
}
