//! Which of a room's entries are on show, and which have to be read from the store.

use madang_catalog::Shelf;

use super::{Chapter, ChapterState, Chat, Entry, knowledge::WANTED_TALK};
use crate::{
    Id,
    record::{Key, Range},
};

/// How many entries are shown at a time.
const PAGE: usize = 40;
/// How many stand above one that a search has found.
const LEAD: usize = 3;

#[derive(Debug)]
pub struct Paging {
    shown: Window,
    /// It is shown once all of it has been read, so that the page changes only once.
    wanted: Window,
    /// The reads that have been handed out.
    reads: Vec<(Range, Progress)>,
    /// Whether there is nothing in the store that the chat does not have.
    is_whole: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    Reading,
    Done,
    Failed,
}

/// A run of entries, counted from one of them, so that it stays put as others come and go.
#[derive(Clone, Copy, Debug, Default)]
struct Window {
    /// With none, it starts at the first entry.
    anchor: Option<Id>,
    before: usize,
    /// With none, it runs to the end.
    after: Option<usize>,
}

impl Window {
    fn latest(chat: &Chat) -> Self {
        let anchor = chat.entries.len().checked_sub(PAGE).map(|at| chat.entries[at].id);
        Self { anchor, ..Self::default() }
    }

    fn is_loaded(self, chat: &Chat) -> bool {
        let first = position(chat, chat.loaded_from);
        chat.loaded_from.is_none()
            || self.anchor >= chat.loaded_from && position(chat, self.anchor) >= first + self.before
    }
}

impl Paging {
    pub fn of_new(chat: &Chat) -> Self {
        let window = Window::latest(chat);
        Self { shown: window, wanted: window, reads: Vec::new(), is_whole: true }
    }

    pub fn of_stored() -> Self {
        Self {
            shown: Window::default(),
            wanted: Window::default(),
            reads: Vec::new(),
            is_whole: false,
        }
    }

    /// One entry more than is shown tells whether there are earlier ones.
    pub fn first_read(room: impl std::fmt::Display) -> Range {
        Range::starting(Shelf::Entries, room).last(PAGE + 1)
    }

    pub fn shown(&self, chat: &Chat) -> std::ops::Range<usize> {
        let first = position(chat, chat.loaded_from);
        let anchor = position(chat, self.shown.anchor).max(first);
        let count = chat.entries.len();
        let end = self.shown.after.map_or(count, |after| count.min(anchor + after));
        anchor.saturating_sub(self.shown.before).max(first)..end
    }

    pub const fn show_earlier(&mut self) {
        self.wanted.before = self.shown.before + PAGE;
    }

    pub fn show_later(&mut self, chat: &Chat) {
        let left = chat.entries.len() - self.shown(chat).end;
        self.wanted.after = if left > PAGE { self.shown.after.map(|it| it + PAGE) } else { None };
    }

    pub fn show_latest(&mut self, chat: &Chat) {
        if self.wanted.after.is_some() {
            self.wanted = Window::latest(chat);
            self.shown = self.wanted;
        }
    }

    pub fn show_around(&mut self, chat: &Chat, entry: Id) {
        if chat.entries[self.shown(chat)].iter().all(|shown| shown.id != entry) {
            self.wanted = Window { anchor: Some(entry), before: LEAD, after: Some(PAGE) };
        }
    }

    /// Whether all that is needed has been read.
    pub fn is_ready(&self, chat: &Chat) -> bool {
        !self.is_reading() && self.lacking(chat, false).is_empty()
    }

    fn is_reading(&self) -> bool {
        self.reads.iter().any(|&(_, progress)| progress == Progress::Reading)
    }

    pub fn has_failed(&self) -> bool {
        self.reads.iter().any(|&(_, progress)| progress == Progress::Failed)
    }

    pub fn note_failure(&mut self, range: &Range) {
        self.set_progress(range, Progress::Failed);
    }

    /// After a deletion, the last entries of a chapter's stretch are others than were read.
    pub fn forget_stretches(&mut self) {
        self.reads.retain(|(range, progress)| {
            range.shelf != Shelf::Entries || *progress != Progress::Done
        });
    }

    fn set_progress(&mut self, range: &Range, progress: Progress) {
        for read in self.reads.iter_mut().filter(|(read, _)| read == range) {
            read.1 = progress;
        }
    }

    pub fn has_lore(&self) -> bool {
        self.is_whole
            || self.reads.iter().any(|(range, progress)| {
                range.shelf == Shelf::Lorebooks && *progress == Progress::Done
            })
    }

    pub fn take_reads(&mut self, chat: &Chat, is_previewing: bool) -> Vec<Range> {
        if self.wanted.is_loaded(chat) {
            self.shown = self.wanted;
        }
        let wanted = if self.is_reading() { Vec::new() } else { self.lacking(chat, is_previewing) };
        self.reads.extend(wanted.iter().map(|range| (range.clone(), Progress::Reading)));
        wanted
    }

    /// What is still needed for the entries on show, and for any request that is being prepared.
    fn lacking(&self, chat: &Chat, is_previewing: bool) -> Vec<Range> {
        if self.is_whole {
            return Vec::new();
        }
        let room = chat.room.id();
        // Nothing that is drawn needs lore, so it is read only once the room has opened.
        let mut wanted = vec![Range::starting(Shelf::Lorebooks, room)];
        if let Some(first) = chat.loaded_from {
            let start = position(chat, Some(first));
            if !self.wanted.is_loaded(chat)
                || chat.lacks_history_for_replies()
                || is_previewing && chat.lacks_history_at(None)
            {
                // Each read doubles what is loaded, so few reach back any distance.
                let count = PAGE.max(chat.entries.len() - start);
                wanted.push(Range {
                    until: path(room, first),
                    ..Range::starting(Shelf::Entries, room).last(count)
                });
            }
            if chat.wants_reply() || is_previewing {
                wanted.extend(untold(chat, first));
            }
            wanted.extend(chat.due_chapter().and_then(|chapter| stretch(room, chapter)));
        }
        wanted.retain(|range| self.reads.iter().all(|(read, _)| read != range));
        wanted
    }

    pub fn loaded(&mut self, chat: &mut Chat, range: &Range, count: usize) {
        self.set_progress(range, Progress::Done);
        let room = chat.room.id();
        if range.shelf != Shelf::Entries || range.from != room.to_string() {
            return;
        }
        let end = position(chat, chat.loaded_from.or(Some(Id::new(u64::MAX, u32::MAX))));
        let first = chat.entries.get(end.saturating_sub(count)).map(|entry| entry.id);
        let may_have_more = Some(count) >= range.last && first != chat.loaded_from;
        chat.loaded_from = if may_have_more { first } else { None };
        if *range == Self::first_read(room) {
            self.wanted = Window::latest(chat);
            self.shown = self.wanted;
        }
    }
}

/// The old entries that some bot still reads word for word.
fn untold(chat: &Chat, first_loaded: Id) -> Vec<Range> {
    let room = chat.room.id();
    let chapters = chat.summary.chapters().iter();
    let stale = chapters.clone().filter(|chapter| chapter.state == ChapterState::Stale);
    let secrets =
        chapters.flat_map(|chapter| &chapter.untold).filter(|&&entry| entry < first_loaded);
    let secrets = secrets.map(|&entry| Range::at(&Key::<Entry>::under(room, entry).address()));
    stale.filter_map(|chapter| stretch(room, chapter)).chain(secrets).collect()
}

/// The last entries that a chapter stands in for.
fn stretch(room: Id, chapter: &Chapter) -> Option<Range> {
    let from = chapter.after.map_or(format!("{room}/"), |after| path(room, after.successor()));
    let until = path(room, chapter.through?.successor());
    Some(Range { shelf: Shelf::Entries, from, until, last: Some(WANTED_TALK) })
}

fn path(room: Id, entry: Id) -> String {
    Key::<Entry>::under(room, entry).address().1
}

fn position(chat: &Chat, entry: Option<Id>) -> usize {
    chat.entries.partition_point(|it| Some(it.id) < entry)
}
