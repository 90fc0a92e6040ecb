//! Bringing the library's characters into a room, with their lore and their greetings.

use std::sync::Arc;

use madang_llm::Origin;

use super::{
    Author, Bot, BotId, CastError, Change, Character, Chat, Content, Entry, Length, Line, Lorebook,
    Room, Round, Style, Take,
    entry::Greeting,
    lore::Index,
    macros::{self, Macros},
};
use crate::{Id, Language};

impl Chat {
    /// A room with a character alone, in its scene, opening with its greeting. The user is as in
    /// `last_room`.
    pub fn with_character(
        character: &Character,
        last_room: &Room,
        id: Id,
        language: Language,
    ) -> Result<Self, CastError> {
        let mut bot = character.bot(BotId(1));
        let scenario = std::mem::take(&mut bot.directions.scenario);
        let macros = Macros {
            character: bot.spoken_name(),
            user: macros::USER,
            seed: id.seed(),
            ..Macros::default()
        };
        let scene = macros.fill(&scenario);
        let mut room =
            Room::new(id, &character.name(), language, vec![bot]).with_user_of(last_room);
        room.scene = scene;
        // Cards are written for stories.
        room.writing.style = Style::Prose;
        room.writing.length = Length::Medium;
        let mut chat = Self::new(room.clone());
        chat.edit_room(room)?;
        chat.bring_lore(BotId(1), character);
        chat.greet(BotId(1), character.card.greetings(), id);
        Ok(chat)
    }

    /// Adds a character to the cast. One that is here already is brought up to date instead.
    pub fn seat(&mut self, character: &Character, fresh: Id) -> Result<(), CastError> {
        let mut room = self.room.clone();
        let mut bot = character.bot(room.recruit(&[]).id);
        if room.fill(&bot.directions.scenario, Some(&bot)) == room.fill(&room.scene, Some(&bot)) {
            bot.directions.scenario.clear();
        }
        let seated = room.bots.iter_mut().find(|seated| seated.source == bot.source);
        let is_new = seated.is_none();
        let id = if let Some(seated) = seated {
            seated.name = bot.name;
            seated.personality = bot.personality;
            seated.picture = bot.picture;
            seated.directions = bot.directions;
            seated.id
        } else {
            bot.name = Bot::usable_name(&bot.name, &room.bots);
            let id = bot.id;
            room.bots.push(bot);
            id
        };
        self.edit_room(room)?;
        self.bring_lore(id, character);
        if is_new {
            // A first message sets a scene, which would not suit a talk that is under way.
            let has_begun = self.entries.iter().any(|entry| entry.user_text().is_some());
            let openers = if has_begun { Vec::new() } else { character.card.greetings() };
            self.greet(id, [character.card.group_greetings(), openers].concat(), fresh);
        }
        Ok(())
    }

    /// Whether a bot of the cast is a copy of this character.
    pub fn has_seated(&self, character: &Character) -> bool {
        self.room.bots.iter().any(|bot| bot.source == character.item().id())
    }

    pub(super) fn bring_lore(&mut self, bot: BotId, character: &Character) {
        let own = self.lorebook(Some(bot)).cloned().unwrap_or_default();
        let brought = character.card.lorebook.clone().unwrap_or_default();
        self.set_lorebook(Some(bot), own.refreshed_by(brought));
    }

    /// The lorebook of a bot, or else of the room.
    pub fn lorebook(&self, owner: Option<BotId>) -> Option<&Lorebook> {
        self.lore.get(&owner).map(|index| &index.book)
    }

    /// Changes it.
    pub fn set_lorebook(&mut self, owner: Option<BotId>, book: Lorebook) {
        let book = book.lean();
        if book == *self.lorebook(owner).unwrap_or(&Lorebook::default()) {
            return;
        }
        self.keep();
        self.unsaved_lore.insert(owner);
        if book == Lorebook::default() {
            self.lore.remove(&owner);
        } else {
            self.lore.insert(owner, Arc::new(Index::new(book)));
        }
    }

    /// Adds a first message, with each of these texts as a version of it.
    pub(super) fn greet(&mut self, bot: BotId, greetings: Vec<Greeting>, fresh: Id) {
        let id = self.next_id(fresh);
        let names = self.room.macros(self.room.bot(bot), id.seed());
        let mut round =
            Round { asked: vec![bot], number: self.reply_count(None) + 1, ..Round::new(id) };
        let ids = std::iter::successors(Some(id), |id| Some(id.successor()));
        for (Greeting { template, number }, take) in greetings.into_iter().zip(ids) {
            let template =
                without_comments(&Macros { user: macros::USER, ..names }.fill(&template));
            let line = Line {
                bot,
                text: template.replace(macros::USER, names.user),
                author: Some(Author::Card),
            };
            if !line.text.is_empty() {
                round.takes.push(Take {
                    greeting: Some(Greeting { template, number }),
                    ..Take::new(take, vec![line], Origin::Fallback)
                });
            }
        }
        if !round.takes.is_empty() {
            self.set_audience(id, self.room.present());
            self.put(Entry { id, content: Content::Bots(round) });
            self.note_greeting(id);
        }
    }

    /// Notes which greeting is on show, if this entry is one.
    pub(super) fn note_greeting(&mut self, entry: Id) {
        let Some(take) = self.entry(entry).and_then(Entry::round).and_then(Round::take) else {
            return;
        };
        let Some((greeting, line)) = take.greeting.as_ref().zip(take.lines.first()) else { return };
        let (number, greeter) = (greeting.number, line.bot);
        if let Some(bot) = self.room.bots.iter_mut().find(|bot| bot.id == greeter) {
            bot.greeting = number;
            self.note(Change::Room(self.room.clone()));
        }
    }

    /// After an edit of the room: drops the lore of bots that have left, and has the greetings
    /// call the user by their present name.
    pub(super) fn follow_cast(&mut self) {
        let has_left = |owner: &BotId| self.room.number(*owner).is_none();
        let gone: Vec<BotId> = self.lore.keys().flatten().copied().filter(has_left).collect();
        for bot in gone {
            self.set_lorebook(Some(bot), Lorebook::default());
        }
        let user = self.room.spoken_user_name().to_owned();
        let filled =
            |take: &Take| Some(take.greeting.as_ref()?.template.replace(macros::USER, &user));
        let is_outdated = |take: &Take| {
            filled(take).is_some_and(|text| take.lines.iter().any(|it| it.text != text))
        };
        let greetings = self
            .entries
            .iter()
            .filter(|it| it.round().is_some_and(|it| it.takes.iter().any(is_outdated)));
        for id in greetings.map(|entry| entry.id).collect::<Vec<_>>() {
            self.edit_round(id, |round| {
                for take in &mut round.takes {
                    if let Some((text, line)) = filled(take).zip(take.lines.first_mut()) {
                        line.text = text;
                    }
                }
            });
        }
    }
}

/// Card makers hide notes in HTML comments, which other programs do not show.
fn without_comments(mut text: &str) -> String {
    let mut shown = String::new();
    while let Some((before, rest)) = text.split_once("<!--")
        && let Some((_, after)) = rest.split_once("-->")
    {
        shown.push_str(before);
        text = after;
    }
    (shown + text).trim().into()
}
