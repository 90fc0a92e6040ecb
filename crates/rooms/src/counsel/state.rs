//! The counsellor, as the driver runs it: one log a day, turned at midnight.

use std::{collections::BTreeMap, mem};

use madang_catalog::{ItemKind, RoomKind, Shelf};
use madang_llm::Outcome;

use super::{Advice, Counsel, Log, NextReply, Note, ReplyFault, SayError, Settings, listing};
use crate::{
    Id, Ticket,
    item::{Day, Item},
    protocol::{Change, Context, Opening, RoomState, Services},
    record::{Address, Key, Range, Unreadable, decode},
};

/// Today's conversation, and the counsellor's settings.
pub struct State {
    /// The conversation.
    pub counsel: Counsel,
    /// The settings in force. Only [`Self::save_settings`] stores them.
    pub settings: Settings,
    day: Day,
    /// What other tabs have stored since midnight, before this one has turned to the new day.
    later: BTreeMap<(Day, Id), Note>,
    continued: Option<Day>,
    stored_settings: Vec<Address>,
    changes: Vec<Change>,
}

impl State {
    /// Sends a message of the user's.
    pub fn say(&mut self, text: &str, context: &dyn Context) -> Result<(), SayError> {
        self.turn_the_day(context);
        let note = self.counsel.say(text, &self.settings, context.fresh_id())?;
        self.changes.push(Change::put(Key::under(self.day, note.id), &note));
        Ok(())
    }

    /// How many replies today the settings still allow.
    pub fn turns_left(&self) -> usize {
        self.counsel.turns_left(&self.settings)
    }

    /// Replaces the settings. The earlier ones are kept nowhere.
    pub fn save_settings(&mut self, settings: Settings, context: &dyn Context) {
        let latest = self.stored_settings.iter().filter_map(Address::id).max();
        let id = context.fresh_id().after(latest);
        self.changes.extend(self.stored_settings.drain(..).map(Change::Remove));
        self.changes.extend([Change::put(Key::of(id), &settings), Change::Sweep]);
        self.stored_settings.push(Key::<Settings>::of(id).address());
        self.settings = settings;
    }

    /// Lets today's talk carry on from an earlier day's. Returns the records to load for that.
    pub fn continue_from(&mut self, day: Day) -> Range {
        self.continued = (day < self.day).then_some(day);
        self.counsel.recalled.clear();
        Range::starting(Shelf::Counsel, day)
    }

    /// The earlier day's notes that today's carry on from.
    pub fn recalled(&self) -> &[Note] {
        &self.counsel.recalled
    }

    /// A reply that is on its way at midnight still belongs to the old day.
    fn turn_the_day(&mut self, context: &dyn Context) {
        let today = context.today();
        if today > self.day && self.counsel.asked.is_none() {
            self.day = today;
            self.continued = None;
            self.counsel = Counsel::default();
            let todays = self.later.extract_if(.., |&(day, _), _| day == today);
            self.counsel.merge(todays.map(|(_, note)| note).collect());
        }
    }

    fn absorb_note(&mut self, day: Day, id: Id, note: Option<Note>) {
        match note {
            Some(note) if day == self.day => self.counsel.merge(vec![note]),
            Some(note) if day > self.day => _ = self.later.insert((day, id), note),
            Some(note) if Some(day) == self.continued => self.counsel.recalled.push(note),
            Some(_) => {}
            None => {
                self.later.remove(&(day, id));
                if day == self.day || Some(day) == self.continued {
                    self.counsel.forget(id);
                }
            }
        }
    }
}

impl RoomState for State {
    type Listed = Log;
    type Ticket = Ticket;
    type Need = NextReply;
    type Answer = (NextReply, Outcome<Advice, ReplyFault>);

    const OPENING: Opening = Opening::Blank;

    fn blank(context: &dyn Context) -> Self {
        Self {
            counsel: Counsel::default(),
            settings: Settings::default(),
            day: context.today(),
            later: BTreeMap::new(),
            continued: None,
            stored_settings: Vec::new(),
            changes: Vec::new(),
        }
    }

    /// A day has no head, and the room is always at today.
    fn resume(_: &str, context: &dyn Context) -> Result<Self, Unreadable> {
        Ok(Self::blank(context))
    }

    fn item(&self) -> Option<Item> {
        Some(Item::Dated(ItemKind::CounselDay, self.day))
    }

    fn wanted(today: Item) -> Vec<Range> {
        let from_today = Range { from: today.to_string(), ..Range::all(Shelf::Counsel) };
        vec![Range::all(Shelf::Counsellors), from_today]
    }

    fn follows(&self, address: &Address) -> bool {
        [Shelf::Counsel, Shelf::Counsellors].contains(&address.0)
    }

    fn absorb(&mut self, address: &Address, text: Option<&str>) -> Result<(), Unreadable> {
        if address.0 == Shelf::Counsel {
            let day = Day::read(address.owner()).ok_or(Unreadable::Misfiled)?;
            let id = address.id().ok_or(Unreadable::Misfiled)?;
            self.absorb_note(day, id, text.map(decode).transpose()?);
            return Ok(());
        }
        self.stored_settings.retain(|known| known != address);
        if let Some(text) = text {
            let settings = decode(text)?;
            if self.stored_settings.iter().all(|known| known < address) {
                self.settings = settings;
            }
            self.stored_settings.push(address.clone());
        }
        Ok(())
    }

    fn need(&mut self, context: &dyn Context) -> Option<(Ticket, NextReply)> {
        if context.may_ask(RoomKind::Counsel.name())
            && let Some(need) = self.counsel.next_reply(&self.settings, context.language())
        {
            return Some(need);
        }
        self.turn_the_day(context);
        None
    }

    fn awaits(&self, ticket: Ticket) -> bool {
        self.counsel.asked == Some(ticket)
    }

    async fn perform(mut question: NextReply, services: &impl Services) -> Self::Answer {
        let outcome = services.ask(RoomKind::Counsel.name(), &mut question).await;
        (question, outcome)
    }

    fn accept(
        &mut self,
        ticket: Ticket,
        (question, mut outcome): Self::Answer,
        context: &dyn Context,
    ) {
        let Ok(Some(note)) = self.counsel.settle(ticket, question, &outcome, context.fresh_id())
        else {
            return;
        };
        // A setting may have been erased while the request was out.
        let notes = self.counsel.recalled.iter().chain(self.counsel.notes());
        let texts = notes.map(|note| note.text.as_str()).collect();
        listing::sweep_trace(&mut outcome.trace, &texts, &self.settings);
        self.changes.push(Change::put(Key::under(self.day, note.id), &note));
        self.changes.push(Change::put(Key::under(self.day, note.id), &outcome.trace));
    }

    fn stop(&mut self) {
        self.counsel.want_reply(false);
    }

    fn take_changes(&mut self, _: &dyn Context) -> Vec<Change> {
        mem::take(&mut self.changes)
    }
}
