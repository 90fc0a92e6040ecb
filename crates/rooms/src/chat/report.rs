//! What an import brought in, and what it did not.

use std::collections::{BTreeMap, BTreeSet};

/// Something that came in, and acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gain {
    /// The bots of a chat.
    Bots,
    /// The messages of a chat.
    Messages,
    /// The character's picture.
    Picture,
    /// First messages.
    Greetings,
    /// The entries of a lorebook.
    LoreEntries,
    /// Examples of speech.
    Examples,
    /// A system prompt.
    SystemPrompt,
    /// Instructions that follow the messages.
    PostHistory,
    /// A note among the messages.
    DepthPrompt,
    /// A chat's author's note.
    AuthorsNote,
    /// A chat's summary.
    Summary,
}

/// Something that did not come in, or does not act as in the program that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// The card is of a later specification.
    LaterVersion,
    /// Fields that hold the wrong type of value.
    UnreadableFields,
    /// The picture is at an address on the web, or cannot be read.
    Picture,
    /// Further pictures and files, which are not kept.
    Assets,
    /// Other programs' settings. They are kept for export.
    Extensions,
    /// Placeholders that are sent as they are.
    Macros,
    /// Greetings whose HTML comments are dropped.
    Comments,
    /// Lore settings that do not act.
    LoreSettings,
    /// Keys whose pattern cannot be used, and never matches.
    Patterns,
    /// Entries that were meant for some characters only. They are switched off.
    FilteredEntries,
    /// A lorebook that the file names, and does not hold.
    LinkedLorebook,
    /// Speakers whose names had to change.
    Renamed,
    /// Speakers who did not fit the cast, and count as having left.
    Retired,
    /// Speakers who are not in the library, and so have no personality.
    Strangers,
    /// Files that were attached to messages.
    Attachments,
}

/// The account of one import.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// How many of each.
    pub gains: BTreeMap<Gain, usize>,
    /// The names of what is affected.
    pub gaps: BTreeMap<Gap, BTreeSet<String>>,
}

impl Report {
    /// Counts what came in. None of a thing is not mentioned.
    pub fn gain(&mut self, gain: Gain, count: usize) {
        if count > 0 {
            *self.gains.entry(gain).or_default() += count;
        }
    }

    /// Adds the account of another file.
    pub fn append(&mut self, other: Self) {
        for (gain, count) in other.gains {
            self.gain(gain, count);
        }
        for (gap, names) in other.gaps {
            self.gaps.entry(gap).or_default().extend(names);
        }
    }

    /// Names something that did not come in.
    pub fn gap(&mut self, gap: Gap, name: impl Into<String>) {
        self.gaps.entry(gap).or_default().insert(name.into());
    }
}
