//! The counsellor, as the driver runs it: one log a day, turned at midnight.

use std::{collections::BTreeMap, mem};

use madang_catalog::{ItemKind, RoomKind, Shelf};
use madang_llm::{Origin, Outcome};

use super::{
    Advice, Counsel, Log, NextReply, Note, ReplyFault, SayError, Settings, listing,
    lookup::WithLookups,
};
use crate::{
    Id, Ticket,
    item::{Day, Item},
    protocol::{Change, Context, Opening, RoomState, Services},
    record::{Address, Key, Range, Unreadable, decode},
    tone::{Register, Tone},
};

/// Today's conversation, and the counsellor's settings.
pub struct State {
    /// The conversation.
    pub counsel: Counsel,
    /// The settings in force. Only [`Self::save_settings`] stores them.
    pub settings: Settings,
    /// The saved tone, while a link has put another in force.
    tone_before_link: Option<Tone>,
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
        self.put_in_force(settings);
    }

    /// Saves another level of speech.
    pub fn set_register(&mut self, register: Option<Register>, context: &dyn Context) {
        self.follow_link([]);
        let mut settings = self.settings.clone();
        settings.tone.register = register;
        self.save_settings(settings, context);
    }

    /// Puts in force the tones that a link names, until there is another link or anything is saved.
    pub fn follow_link(&mut self, names: impl IntoIterator<Item = String>) {
        let saved = self.tone_before_link.take().unwrap_or_else(|| self.settings.tone.clone());
        let tone = &mut self.settings.tone;
        tone.clone_from(&saved);
        for name in names {
            match name.as_str() {
                "banmal" => tone.register = Some(Register::Casual),
                "polite" => tone.register = Some(Register::Polite),
                "short" => tone.is_brief = true,
                _ => continue,
            }
            self.tone_before_link = Some(saved.clone());
        }
    }

    /// Whether the tone in force is a link's.
    pub const fn follows_link(&self) -> bool {
        self.tone_before_link.is_some()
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

    fn put_in_force(&mut self, settings: Settings) {
        // A request in flight could still use a source that has just been turned off.
        if !settings.sources.is_superset(&self.settings.sources) {
            self.counsel.ask_afresh();
        }
        self.settings = settings;
        self.tone_before_link = None;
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
    const SHOWS_PARTIAL_REPLIES: bool = true;

    fn blank(context: &dyn Context) -> Self {
        Self {
            counsel: Counsel::default(),
            settings: Settings::default(),
            tone_before_link: None,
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
                self.put_in_force(settings);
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
        let mut with_lookups = WithLookups::new(&mut question, services);
        let outcome = services.ask(RoomKind::Counsel.name(), &mut with_lookups).await;
        (question, outcome)
    }

    fn preview(&mut self, ticket: Ticket, text: &str, _: Origin) {
        self.counsel.preview(ticket, text);
    }

    fn accept(
        &mut self,
        ticket: Ticket,
        (question, mut outcome): Self::Answer,
        context: &dyn Context,
    ) {
        let Ok(reply) = self.counsel.settle(ticket, question, &outcome, context.fresh_id()) else {
            return;
        };
        if let Some(said) = self.counsel.notes().iter().find(|note| note.id == ticket.room)
            && (said.is_at_risk || !said.lookups.is_empty())
        {
            self.changes.push(Change::put(Key::under(self.day, said.id), said));
        }
        let Some(note) = reply else { return };
        // A setting may have been erased while the request was out.
        let notes = self.counsel.recalled.iter().chain(self.counsel.notes());
        let texts = notes.map(|note| note.text.as_str()).collect();
        listing::sweep_trace(&mut outcome.trace, &texts, &self.settings);
        self.changes.push(Change::put(Key::under(self.day, note.id), &note));
        self.changes.push(Change::put(Key::under(self.day, note.id), &outcome.trace));
        if let Some(change) = note.tone_change {
            self.set_register(Some(change.to), context);
        }
    }

    fn stop(&mut self) {
        self.counsel.want_reply(false);
    }

    fn take_changes(&mut self, _: &dyn Context) -> Vec<Change> {
        mem::take(&mut self.changes)
    }
}
