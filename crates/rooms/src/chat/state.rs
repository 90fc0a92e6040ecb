//! A chat, as the driver runs it.

use madang_catalog::{ItemKind, Shelf};
use madang_llm::{Ending, Origin, Outcome, Trace};

use super::{
    BotId, Change as ChatChange, Chat, Entry, Listing, MessageRef, NextRound, Room, RoundFault,
    Summary, Voiced, sweep::Kept,
};
use crate::{
    Id, MessageError, Ticket,
    item::Item,
    protocol::{Change, Context, Opening, RoomState, Services},
    record::{Address, Key, Range, Unreadable, decode, encode},
};

/// How many entries are loaded at a time.
const PAGE: usize = 40;

/// An open chat room.
pub struct State {
    /// The conversation. Messages are edited and deleted through the state, not here.
    pub chat: Chat,
    has_older: bool,
    /// Where the summary is stored, so that a new one takes its place.
    summary_address: Option<Address>,
    /// Whether words have gone that the request in flight may hold.
    is_request_outdated: bool,
    changes: Vec<Change>,
}

impl From<Chat> for State {
    fn from(chat: Chat) -> Self {
        Self {
            chat,
            has_older: false,
            summary_address: None,
            is_request_outdated: false,
            changes: Vec::new(),
        }
    }
}

impl State {
    /// The entries before those that are loaded, if there may be any.
    pub fn older(&self) -> Option<Range> {
        self.has_older.then(|| self.page_before_first())
    }

    /// The name under which the room's model is chosen, or one bot's.
    pub fn model_user(&self, bot: Option<BotId>) -> String {
        match bot {
            Some(BotId(number)) => format!("{}/{number}", self.id()),
            None => self.id().to_string(),
        }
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
            self.set_summary(self.summary_without(&before));
            self.note_erasure();
        }
        Ok(())
    }

    /// Deletes a message, with any summary that stands in for it, if it still has these words.
    pub fn delete(&mut self, message: MessageRef, words: &str) {
        if self.text(message) != Some(words) || self.chat.streaming() == Some(message.entry) {
            return;
        }
        let take = self.chat.entry(message.entry).and_then(Entry::round).and_then(|it| it.take());
        if let Some(take) = take {
            self.changes.push(Change::remove(Key::<Trace>::under(self.id(), take.id)));
        }
        self.chat.delete(message);
        let is_summed_up = Some(message.entry) <= self.chat.summary.through;
        self.set_summary(if is_summed_up {
            Summary::default()
        } else {
            self.summary_without(words)
        });
        self.note_erasure();
    }

    /// Rewrites the summary. Its earlier wording is kept nowhere.
    pub fn edit_summary(&mut self, text: &str) {
        self.chat.edit_summary(text);
        self.note_erasure();
    }

    fn id(&self) -> Id {
        self.chat.room().id()
    }

    fn summary_without(&self, gone: &str) -> Summary {
        let kept: Vec<&str> = self.chat.entries().iter().flat_map(Entry::texts).collect();
        self.chat.summary.without(gone, &kept.join("\n"))
    }

    fn set_summary(&mut self, summary: Summary) {
        if summary != self.chat.summary {
            self.chat.summary = summary.clone();
            self.chat.note(ChatChange::Summary(summary));
        }
    }

    fn note_erasure(&mut self) {
        self.is_request_outdated = true;
        self.changes.push(Change::Sweep);
    }

    fn page_before_first(&self) -> Range {
        let mut range = Range::starting(Shelf::Entries, self.id()).last(PAGE);
        if let Some(first) = self.chat.entries().first() {
            range.until = Key::<Entry>::under(self.id(), first.id).address().1;
        }
        range
    }

    fn absorb_entry(&mut self, id: Id, entry: Option<Entry>) {
        // Another tab got there first, and its version stands.
        if self.chat.streaming() == Some(id) {
            self.chat.abandon_turn();
        }
        self.is_request_outdated |= self.chat.entry(id).is_some();
        self.chat.absorb(entry.map_or(ChatChange::Removed(id), ChatChange::Entry));
    }

    fn stored(&mut self, change: ChatChange, context: &dyn Context) -> Change {
        let room = self.id();
        match change {
            ChatChange::Room(edited) => Change::put(Key::of(room), &edited),
            ChatChange::Entry(entry) => Change::put(Key::under(room, entry.id), &entry),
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
}

impl RoomState for State {
    type Listed = Listing;
    type Ticket = Ticket;
    type Need = (String, NextRound);
    type Answer = Outcome<Voiced, RoundFault>;

    const OPENING: Opening = Opening::Tabbed;
    const SHOWS_PARTIAL_REPLIES: bool = true;

    fn blank(context: &dyn Context) -> Self {
        Chat::new(Room::starter(context.fresh_id(), context.language())).into()
    }

    fn resume(head: &str, _: &dyn Context) -> Result<Self, Unreadable> {
        Ok(Chat::resume(decode(head)?, Summary::default(), Vec::new()).into())
    }

    fn item(&self) -> Option<Item> {
        Some(Item::Headed(ItemKind::ChatRoom, self.id()))
    }

    fn wanted(item: Item) -> Vec<Range> {
        vec![
            Range::starting(Shelf::Summaries, item).last(1),
            Range::starting(Shelf::Entries, item).last(PAGE),
        ]
    }

    fn loaded(&mut self, range: &Range, count: usize) {
        if range.shelf == Shelf::Entries {
            self.has_older = count >= PAGE;
        }
    }

    fn follows(&self, address: &Address) -> bool {
        let is_not_loaded = self.older().is_some_and(|older| older.contains(address));
        [Shelf::Entries, Shelf::Summaries].contains(&address.0)
            && address.owner() == self.id().to_string()
            && !is_not_loaded
    }

    fn absorb(&mut self, address: &Address, text: Option<&str>) -> Result<(), Unreadable> {
        match (address.0, text) {
            (Shelf::Rooms, Some(text)) => self.chat.room = decode(text)?,
            (Shelf::Summaries, Some(text)) if Some(address) >= self.summary_address.as_ref() => {
                self.chat.summary = decode(text)?;
                self.is_request_outdated = true;
                self.summary_address = Some(address.clone());
            }
            (Shelf::Entries, _) => {
                let id = address.id().ok_or(Unreadable::Misfiled)?;
                self.absorb_entry(id, text.map(decode).transpose()?);
            }
            _ => {}
        }
        Ok(())
    }

    fn need(&mut self, context: &dyn Context) -> Option<(Ticket, Self::Need)> {
        // Two tabs may each add a reply of their own, but not write the same one.
        if !self.chat.wants_reply()
            || context.is_busy_elsewhere() && self.chat.wants_unfinished_entry()
        {
            return None;
        }
        context.model_choice(&self.model_user(None))?;
        let (ticket, question) = self.chat.next_round(context.fresh_id())?;
        self.is_request_outdated = false;
        Some((ticket, (self.model_user(question.soloist()), question)))
    }

    fn awaits(&self, ticket: Ticket) -> bool {
        self.chat.awaits(ticket)
    }

    async fn perform((user, mut question): Self::Need, services: &impl Services) -> Self::Answer {
        services.ask(&user, &mut question).await
    }

    fn preview(&mut self, ticket: Ticket, text: &str, origin: Origin) {
        _ = self.chat.stream(ticket, text, origin);
    }

    fn accept(&mut self, ticket: Ticket, mut outcome: Self::Answer, _: &dyn Context) {
        if self.is_request_outdated {
            if let Ending::Answered { answer, .. } = &mut outcome.ending {
                answer.summary = None;
            }
            Kept::of(self.chat.entries(), self.chat.summary()).sweep(&mut outcome.trace);
        }
        _ = self.chat.settle(ticket, outcome);
    }

    fn stop(&mut self) {
        self.chat.stop();
    }

    fn take_changes(&mut self, context: &dyn Context) -> Vec<Change> {
        let of_chat = self.chat.take_changes();
        let mut changes: Vec<_> = of_chat.into_iter().map(|it| self.stored(it, context)).collect();
        changes.append(&mut self.changes);
        changes
    }
}
