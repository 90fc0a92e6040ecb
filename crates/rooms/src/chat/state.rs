//! A chat, as the driver runs it.

use std::{collections::BTreeSet, mem, sync::Arc};

use madang_catalog::{ItemKind, Shelf};
use madang_llm::{Origin, Outcome, Question, Trace};

use super::{
    Audience, BotId, Change as ChatChange, Chat, Entry, Listing, Lorebook, MessageRef, NextChapter,
    NextRound, Room, RoundFault, StoredEntry, Summary, Voiced, listing, lore::Index,
    paging::Paging, sweep::Kept,
};
use crate::{
    Id, MessageError, Ticket,
    item::Item,
    protocol::{Change, Context, Opening, RoomState, Services},
    record::{Address, Key, Range, Unreadable, decode, encode},
};

/// An open chat room.
pub struct State {
    /// The conversation. Words are edited and deleted through the state, not here.
    pub chat: Chat,
    paging: Paging,
    /// Whether the user is looking at the next request, which may need more entries.
    pub is_previewing: bool,
    /// Where the summary is stored, so that a new one takes its place.
    summary_address: Option<Address>,
    /// Whether words have gone that the request in flight may hold.
    is_request_outdated: bool,
    changes: Vec<Change>,
}

/// The two kinds of work in a chat room. It names their tickets, questions and answers alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work<R, C> {
    /// The bots' next messages.
    Round(R),
    /// A chapter of the summary.
    Chapter(C),
}

impl From<Chat> for State {
    fn from(mut chat: Chat) -> Self {
        chat.summing.is_offered = true;
        Self {
            paging: Paging::of_new(&chat),
            chat,
            is_previewing: false,
            summary_address: None,
            is_request_outdated: false,
            changes: Vec::new(),
        }
    }
}

impl State {
    /// The entries to draw.
    pub fn shown(&self) -> &[Entry] {
        &self.chat.entries()[self.paging.shown(&self.chat)]
    }

    /// Whether there are entries before those.
    pub fn has_earlier(&self) -> bool {
        self.chat.loaded_from.is_some() || self.paging.shown(&self.chat).start > 0
    }

    /// Whether there are entries after them.
    pub fn has_later(&self) -> bool {
        self.paging.shown(&self.chat).end < self.chat.entries().len()
    }

    /// Shows another page above.
    pub const fn show_earlier(&mut self) {
        self.paging.show_earlier();
    }

    /// Shows another page below.
    pub fn show_later(&mut self) {
        self.paging.show_later(&self.chat);
    }

    /// Returns to the end.
    pub fn show_latest(&mut self) {
        self.paging.show_latest(&self.chat);
    }

    /// Shows this entry, however old it is.
    pub fn show_around(&mut self, entry: Id) {
        self.paging.show_around(&self.chat, entry);
    }

    /// Whether the lorebooks have been read. Until then, none may be changed.
    pub fn has_lore(&self) -> bool {
        self.paging.has_lore()
    }

    /// The name under which the room's model is chosen, or one bot's.
    pub fn model_user(&self, bot: Option<BotId>) -> String {
        self.chat.room().model_user(bot)
    }

    /// The requests that would go if the user sent this text now.
    pub fn preview_requests(
        &self,
        text: &str,
        hearers: Option<BTreeSet<BotId>>,
        context: &dyn Context,
    ) -> Vec<NextRound> {
        self.chat.preview(text, hearers, context.fresh_id(), &budget(self.chat.room(), context))
    }

    /// The words of a message.
    pub fn text(&self, message: MessageRef) -> Option<&str> {
        self.chat.entry(message.entry)?.texts().nth(message.line)
    }

    /// Rewrites a message. Its earlier wording is kept nowhere.
    pub fn edit(&mut self, message: MessageRef, text: &str) -> Result<(), MessageError> {
        let before = self.text(message).unwrap_or_default().to_owned();
        self.chat.edit(message, text)?;
        if self.text(message) != Some(&before) {
            self.chat.forget_words(message.entry, &before, Some(text.trim()));
            self.note_erasure();
        }
        Ok(())
    }

    /// Deletes a message, if it still has these words, and empties any chapter that tells of it.
    /// A round that failed has no words.
    pub fn delete(&mut self, message: MessageRef, words: &str) {
        let Some(entry) = self.chat.entry(message.entry) else { return };
        if self.text(message).unwrap_or_default() != words
            || self.chat.streaming() == Some(entry.id)
        {
            return;
        }
        if let Some(take) = entry.round().and_then(|round| round.take()) {
            self.changes.push(Change::remove(Key::<Trace>::under(self.id(), take.id)));
        }
        self.chat.delete(message);
        if !words.is_empty() {
            self.chat.forget_entry(message.entry);
            self.chat.forget_words(message.entry, words, None);
        }
        self.note_erasure();
    }

    /// Rewrites all that every bot knows of the summary. Its earlier wording is kept nowhere.
    pub fn edit_summary(&mut self, text: &str) {
        self.chat.edit_summary(text);
        self.note_erasure();
    }

    /// Rewrites one chapter, likewise.
    pub fn edit_chapter(&mut self, chapter: Id, text: &str) {
        self.chat.edit_chapter(chapter, text);
        self.note_erasure();
    }

    /// Deletes a pinned fact, likewise.
    pub fn unpin(&mut self, fact: Id) {
        self.chat.unpin(fact);
        self.note_erasure();
    }

    fn id(&self) -> Id {
        self.chat.room().id()
    }

    fn note_erasure(&mut self) {
        self.outdate_requests();
        self.changes.push(Change::Sweep);
    }

    fn outdate_requests(&mut self) {
        self.is_request_outdated = true;
        self.chat.distrust_summaries_under_way();
    }

    fn absorb_entry(&mut self, id: Id, stored: Option<StoredEntry>) {
        let (entry, audience) = stored.map(StoredEntry::into_parts).unzip();
        if self.chat.entry(id) == entry.as_ref() {
            return;
        }
        // Another tab got there first, and its version stands.
        if self.chat.streaming() == Some(id) {
            self.chat.abandon_turn();
        }
        if self.chat.entry(id).is_some() {
            self.outdate_requests();
        }
        if entry.is_none() {
            self.paging.forget_stretches();
        }
        self.chat.set_audience(id, audience.unwrap_or(Audience::Everyone));
        self.chat.absorb(entry.map_or(ChatChange::Removed(id), ChatChange::Entry));
    }

    fn stored(&mut self, change: ChatChange, context: &dyn Context) -> Change {
        let room = self.id();
        match change {
            ChatChange::Room(edited) => Change::put(Key::of(room), &edited),
            ChatChange::Entry(entry) => {
                let audience = self.chat.audience(entry.id).clone();
                Change::put(Key::under(room, entry.id), &StoredEntry::new(entry, audience))
            }
            ChatChange::Removed(id) => Change::remove(Key::<Entry>::under(room, id)),
            ChatChange::Summary(summary) => {
                let fresh = || Key::<Summary>::under(room, context.fresh_id()).address();
                Change::Put(
                    self.summary_address.get_or_insert_with(fresh).clone(),
                    encode(&summary),
                )
            }
            ChatChange::Trace(id, trace) => Change::put(Key::under(room, id), &trace),
        }
    }

    fn need_round(&mut self, context: &dyn Context) -> Option<(Ticket, String, NextRound)> {
        // Two tabs may each add a reply of their own, but not write the same one.
        if !self.chat.wants_reply()
            || context.is_busy_elsewhere() && self.chat.wants_unfinished_entry()
        {
            return None;
        }
        let room = self.chat.room().clone();
        let (ticket, question) =
            self.chat.next_round_within(context.fresh_id(), &budget(&room, context))?;
        self.is_request_outdated = false;
        if self.chat.streaming() == self.chat.entries().last().map(|entry| entry.id) {
            self.show_latest();
        }
        Some((ticket, room.model_user(question.soloist()), question))
    }
}

fn budget<'a>(
    room: &'a Room,
    context: &'a dyn Context,
) -> impl Fn(Option<BotId>, u32) -> usize + 'a {
    |bot, reply_tokens| {
        context.prompt_budget(&room.model_user(bot), reply_tokens).unwrap_or(usize::MAX)
    }
}

impl RoomState for State {
    type Listed = Listing;
    type Ticket = Work<Ticket, Ticket>;
    type Need = (String, Work<Box<NextRound>, NextChapter>);
    type Answer =
        Work<Outcome<Voiced, RoundFault>, Outcome<String, <NextChapter as Question>::Fault>>;

    const OPENING: Opening = Opening::Tabbed;
    const SHOWS_PARTIAL_REPLIES: bool = true;

    fn blank(context: &dyn Context) -> Self {
        Chat::new(Room::starter(context.fresh_id(), context.language())).into()
    }

    fn resume(head: &str, _: &dyn Context) -> Result<Self, Unreadable> {
        let chat = Chat::resume(decode(head)?, Summary::default(), Vec::new());
        Ok(Self { paging: Paging::of_stored(), ..chat.into() })
    }

    fn item(&self) -> Option<Item> {
        Some(Item::Headed(ItemKind::ChatRoom, self.id()))
    }

    fn wanted(item: Item) -> Vec<Range> {
        vec![Range::starting(Shelf::Summaries, item).last(1), Paging::first_read(item)]
    }

    fn take_reads(&mut self) -> Vec<Range> {
        self.paging.take_reads(&self.chat, self.is_previewing)
    }

    fn loaded(&mut self, range: &Range, count: usize) {
        self.paging.loaded(&mut self.chat, range, count);
        if range.shelf == Shelf::Lorebooks {
            self.chat.lore.values().for_each(|index| index.prepare());
        }
    }

    fn not_loaded(&mut self, range: &Range) {
        self.paging.note_failure(range);
    }

    fn follows(&self, address: &Address) -> bool {
        self.quotes(address)
            || address.0 == Shelf::Lorebooks && address.owner() == self.id().to_string()
    }

    fn quotes(&self, address: &Address) -> bool {
        let is_loaded = |id: Id| Some(id) >= self.chat.loaded_from || self.chat.entry(id).is_some();
        let is_quoted = match address.0 {
            Shelf::Entries => address.id().is_none_or(is_loaded),
            shelf => shelf == Shelf::Summaries,
        };
        is_quoted && address.owner() == self.id().to_string()
    }

    fn absorb(&mut self, address: &Address, text: Option<&str>) -> Result<(), Unreadable> {
        let id = || address.id().ok_or(Unreadable::Misfiled);
        match (address.0, text) {
            (Shelf::Rooms, Some(text)) => self.chat.room = decode(text)?,
            (Shelf::Summaries, Some(text)) if Some(address) >= self.summary_address.as_ref() => {
                self.chat.absorb(ChatChange::Summary(decode(text)?));
                self.outdate_requests();
                self.summary_address = Some(address.clone());
            }
            (Shelf::Entries, _) => self.absorb_entry(id()?, text.map(decode).transpose()?),
            (Shelf::Lorebooks, Some(text)) => {
                self.chat
                    .lore
                    .insert(listing::lore_owner(id()?), Arc::new(Index::new(decode(text)?)));
            }
            (Shelf::Lorebooks, None) => _ = self.chat.lore.remove(&listing::lore_owner(id()?)),
            _ => {}
        }
        Ok(())
    }

    fn need(&mut self, context: &dyn Context) -> Option<(Self::Ticket, Self::Need)> {
        let user = self.model_user(None);
        if !self.chat.wants_reply() && !self.chat.is_summing() || !self.paging.is_ready(&self.chat)
        {
            return None;
        }
        context.model_choice(&user)?;
        if let Some((ticket, user, question)) = self.need_round(context) {
            return Some((Work::Round(ticket), (user, Work::Round(question.into()))));
        }
        // A local model answers one request at a time, and the user is waiting for the other.
        if self.chat.streaming().is_some() || context.is_busy_elsewhere() {
            return None;
        }
        let budget = budget(self.chat.room(), context)(None, Chat::CHAPTER_TOKENS);
        // Messages that could not be read must not pass for none.
        if self.paging.has_failed() {
            self.chat.stop_summing();
        }
        while self.chat.wants_chapter() && self.paging.is_ready(&self.chat) {
            if let Some((ticket, question)) = self.chat.next_chapter(budget) {
                return Some((Work::Chapter(ticket), (user, Work::Chapter(question))));
            }
        }
        None
    }

    fn awaits(&self, ticket: Self::Ticket) -> bool {
        match ticket {
            Work::Round(ticket) => self.chat.awaits(ticket),
            Work::Chapter(ticket) => self.chat.awaits_chapter(ticket),
        }
    }

    async fn perform((user, work): Self::Need, services: &impl Services) -> Self::Answer {
        match work {
            Work::Round(mut question) => Work::Round(services.ask(&user, &mut *question).await),
            Work::Chapter(mut question) => Work::Chapter(services.ask(&user, &mut question).await),
        }
    }

    fn preview(&mut self, ticket: Self::Ticket, text: &str, origin: Origin) {
        if let Work::Round(ticket) = ticket {
            _ = self.chat.stream(ticket, text, origin);
        }
    }

    fn accept(&mut self, ticket: Self::Ticket, answer: Self::Answer, _: &dyn Context) {
        let (Work::Round(ticket) | Work::Chapter(ticket)) = ticket;
        _ = match answer {
            Work::Round(mut outcome) => {
                if self.is_request_outdated {
                    Kept::of(self.chat.entries(), self.chat.summary()).sweep(&mut outcome.trace);
                }
                self.chat.settle(ticket, outcome)
            }
            Work::Chapter(outcome) => self.chat.settle_chapter(ticket, outcome),
        };
    }

    fn stop(&mut self) {
        self.chat.stop();
        self.chat.stop_summing();
    }

    fn take_changes(&mut self, context: &dyn Context) -> Vec<Change> {
        let of_chat = self.chat.take_changes();
        let mut changes: Vec<_> = of_chat.into_iter().map(|it| self.stored(it, context)).collect();
        for owner in mem::take(&mut self.chat.unsaved_lore) {
            let key = Key::<Lorebook>::under(self.id(), listing::lore_id(owner));
            changes.push(match self.chat.lorebook(owner) {
                Some(book) => Change::put(key, book),
                None => Change::remove(key),
            });
        }
        changes.append(&mut self.changes);
        changes
    }
}
