//! An open room: its cast, its latest entries, and what has changed in them.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
    sync::Arc,
};

use madang_llm::Trace;

use super::{
    Audience, BotId, CastError, Content, Entry, Room, Summary, lore::Index, memory::Summing,
    replying::Replies,
};
use crate::{Id, MessageError};

/// Something for the shell to store. Each is small, however long the room is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// The room is new, or has been edited.
    Room(Room),
    /// An entry is new or has changed.
    Entry(Entry),
    /// An entry is gone.
    Removed(Id),
    /// The summary has changed.
    Summary(Summary),
    /// A try has ended.
    Trace(Id, Trace),
}

/// A room with its conversation.
#[derive(Clone, Debug)]
pub struct Chat {
    pub(super) room: Room,
    pub(super) summary: Summary,
    pub(super) entries: Vec<Entry>,
    /// Who heard each entry that not everyone did.
    pub(super) audiences: BTreeMap<Id, Audience>,
    /// If older entries may not be loaded: the one from which on all are.
    pub(super) loaded_from: Option<Id>,
    /// The room's lorebook under no bot, and each bot's own.
    pub(super) lore: BTreeMap<Option<BotId>, Arc<Index>>,
    /// Those of them that have changed.
    pub(super) unsaved_lore: BTreeSet<Option<BotId>>,
    pub(super) replies: Replies,
    pub(super) summing: Summing,
    /// An entry as it was before the last deletion.
    pub(super) deleted: Option<Entry>,
    /// A starter room is stored only once it is used, so until then it follows the language.
    is_stored: bool,
    changes: Vec<Change>,
}

impl Chat {
    /// A room that has never been stored.
    pub fn new(room: Room) -> Self {
        Self { is_stored: false, ..Self::resume(room, Summary::default(), Vec::new()) }
    }

    /// A stored room with its latest entries, oldest first. It asks for nothing by itself.
    pub fn resume(room: Room, summary: Summary, entries: Vec<Entry>) -> Self {
        Self {
            room,
            summary: summary.reconciled(),
            entries,
            audiences: BTreeMap::new(),
            loaded_from: None,
            lore: BTreeMap::new(),
            unsaved_lore: BTreeSet::new(),
            replies: Replies::default(),
            summing: Summing::default(),
            deleted: None,
            is_stored: true,
            changes: Vec::new(),
        }
    }

    /// A room that is new here, and has entries already.
    pub(super) fn of_history(room: Room, history: Vec<(Entry, Audience)>) -> Self {
        let mut chat = Self::new(room);
        for (entry, audience) in history {
            chat.set_audience(entry.id, audience);
            chat.note(Change::Entry(entry.clone()));
            chat.entries.push(entry);
        }
        chat
    }

    /// Who is here.
    pub const fn room(&self) -> &Room {
        &self.room
    }

    /// What happened before the messages that the model is shown.
    pub const fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Whether the user has done anything here.
    pub const fn is_used(&self) -> bool {
        self.is_stored
    }

    /// The entries that are loaded, oldest first.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The entry with this id, if it is loaded.
    pub fn entry(&self, id: Id) -> Option<&Entry> {
        self.entries.get(self.index_of(id).ok()?)
    }

    /// Who heard an entry.
    pub fn audience(&self, entry: Id) -> &Audience {
        self.audiences.get(&entry).unwrap_or(&Audience::Everyone)
    }

    /// Takes in what is stored: older entries, or what another tab has done.
    pub fn absorb(&mut self, change: Change) {
        match change {
            Change::Room(room) => self.room = room,
            Change::Summary(summary) => self.summary = summary.reconciled(),
            Change::Entry(entry) if self.streaming() != Some(entry.id) => self.insert(entry),
            Change::Removed(id) if self.streaming() != Some(id) => {
                self.entries.retain(|entry| entry.id != id);
            }
            _ => {}
        }
    }

    /// Takes an edited copy of the room. Old messages keep their speakers.
    pub fn edit_room(&mut self, edited: Room) -> Result<(), CastError> {
        self.room = edited.checked(&self.room)?;
        self.is_stored = true;
        self.changes.push(Change::Room(self.room.clone()));
        self.follow_cast();
        Ok(())
    }

    /// Adds a message of the user's, and asks for a reply. Bots that are away do not hear it.
    pub fn say(&mut self, text: &str, fresh: Id) -> Result<(), MessageError> {
        self.say_to(self.room.present(), text, fresh)
    }

    /// The same, for these bots alone. Nobody else hears their reply either.
    pub fn whisper(
        &mut self,
        hearers: BTreeSet<BotId>,
        text: &str,
        fresh: Id,
    ) -> Result<(), MessageError> {
        self.say_to(Audience::Only(hearers), text, fresh)
    }

    fn say_to(&mut self, audience: Audience, text: &str, fresh: Id) -> Result<(), MessageError> {
        let content = Content::User(MessageError::check(text)?.into());
        let id = self.next_id(fresh);
        self.set_audience(id, audience);
        self.put(Entry { id, content });
        self.deleted = None;
        self.ask_for_reply();
        Ok(())
    }

    /// Has the room stored, although nothing has happened in it yet.
    pub fn keep(&mut self) {
        if !mem::replace(&mut self.is_stored, true) {
            self.changes.push(Change::Room(self.room.clone()));
        }
    }

    /// What has changed since the last call.
    pub fn take_changes(&mut self) -> Vec<Change> {
        mem::take(&mut self.changes)
    }

    pub(super) fn index_of(&self, id: Id) -> Result<usize, usize> {
        self.entries.binary_search_by_key(&id, |entry| entry.id)
    }

    /// The loaded entries before this one, or all of them.
    pub(super) fn history(&self, until: Option<Id>) -> &[Entry] {
        &self.entries
            [..self.entries.partition_point(|entry| until.is_none_or(|end| entry.id < end))]
    }

    pub(super) fn set_audience(&mut self, entry: Id, audience: Audience) {
        if !audience.is_everyone() {
            self.audiences.insert(entry, audience);
        }
    }

    pub(super) fn next_id(&self, fresh: Id) -> Id {
        fresh.after(self.entries.last().map(|entry| entry.id))
    }

    pub(super) fn note(&mut self, change: Change) {
        self.keep();
        self.changes.push(change);
    }

    /// Adds an entry or replaces it, and has it stored.
    pub(super) fn put(&mut self, entry: Entry) {
        self.changes
            .retain(|change| !matches!(change, Change::Entry(older) if older.id == entry.id));
        self.note(Change::Entry(entry.clone()));
        self.insert(entry);
    }

    fn insert(&mut self, entry: Entry) {
        // Undoing a deletion would now also undo this.
        self.deleted.take_if(|deleted| deleted.id == entry.id);
        match self.index_of(entry.id) {
            Ok(at) => self.entries[at] = entry,
            Err(at) => self.entries.insert(at, entry),
        }
    }
}
