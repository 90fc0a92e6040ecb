//! The texts that a request may hold besides the talk, each with its place.

use super::{Fate, PartKind};
use crate::chat::{
    Bot, BotId, ChapterState, LorePosition, Room, knowledge::Knowledge, macros::Macros,
};

/// What cards put between two examples.
const EXAMPLE_MARKS: [&str; 2] = ["<START>", "<start>"];

#[derive(Debug)]
pub struct Piece {
    pub kind: PartKind,
    /// Whose it is, or what the user calls it.
    pub name: String,
    pub text: String,
    pub place: Place,
    /// Among those of its place, the lowest stands first.
    pub order: i64,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    BeforeCast,
    Personality(BotId),
    AfterCast,
    Facts,
    Chapters,
    /// In place of our advice on how to write.
    Advice(BotId),
    /// Among the messages, this many turns from their end.
    Depth(usize),
}

/// Within one kind, those that matter most come first.
pub fn gather(
    room: &Room,
    knowledge: &Knowledge,
    circle: &[BotId],
    speakers: &[BotId],
    seed: u64,
) -> Vec<Piece> {
    let mut pieces = of_cast(room, circle, speakers, seed);
    for awake in &knowledge.lore {
        let place = match awake.position {
            LorePosition::BeforeCast => Place::BeforeCast,
            LorePosition::AfterCast => Place::AfterCast,
            LorePosition::Depth(depth) => Place::Depth(depth),
        };
        let fate = if awake.is_over_budget { Fate::OverBudget } else { Fate::Whole };
        let piece = Piece::new(PartKind::Lore, &awake.label, awake.text.clone(), place);
        pieces.push(Piece { order: awake.order, fate, ..piece });
    }
    for fact in &knowledge.facts {
        pieces.push(Piece::new(PartKind::Fact, &fact.text, fact.text.clone(), Place::Facts));
    }
    for (entry, age) in knowledge.secrets.iter().rev().zip(0..) {
        let lines =
            room.messages(entry).map(|(name, text)| format!("{name} said in private: {text}"));
        let text = lines.collect::<Vec<_>>().join("\n");
        let name = entry.texts().next().unwrap_or_default();
        pieces
            .push(Piece { order: -age, ..Piece::new(PartKind::Secret, name, text, Place::Facts) });
    }
    for (chapter, age) in knowledge.chapters.iter().rev().zip(0..) {
        let fate = match chapter.state {
            ChapterState::Fresh if chapter.text.is_empty() => continue,
            ChapterState::Fresh => Fate::Whole,
            ChapterState::Stale => Fate::Stale,
            ChapterState::Unwritten => Fate::Unwritten,
        };
        let piece =
            Piece::new(PartKind::Chapter, &chapter.text, chapter.text.clone(), Place::Chapters);
        pieces.push(Piece { order: -age, fate, ..piece });
    }
    pieces
}

/// What the room itself says. Only the speakers' cards give directions.
pub fn of_cast(room: &Room, circle: &[BotId], speakers: &[BotId], seed: u64) -> Vec<Piece> {
    let mut pieces = of_room(room, seed);
    for bot in room.bots.iter().filter(|bot| circle.contains(&bot.id)) {
        let macros = room.macros(Some(bot), seed);
        let personality = macros.fill(&bot.personality);
        pieces.push(Piece::new(
            PartKind::Personality,
            &bot.name,
            personality,
            Place::Personality(bot.id),
        ));
        if speakers.contains(&bot.id) {
            pieces.extend(directions(room, bot, macros));
        }
    }
    pieces.retain(|piece| !piece.text.is_empty());
    pieces
}

fn of_room(room: &Room, seed: u64) -> Vec<Piece> {
    let macros = room.macros(None, seed);
    // A persona is written about the user, whichever placeholder it uses.
    let of_user = Macros { character: macros.user, ..macros };
    let persona = labelled("About the user: ", &of_user.fill(&room.persona.description));
    let scene = labelled("The scene: ", &macros.fill(&room.scene));
    let note = labelled("The next messages must follow this: ", &macros.fill(&room.writing.note));
    let note = Piece::new(PartKind::Note, "", note, Place::Depth(0));
    vec![
        Piece::new(PartKind::Persona, &room.user_name, persona, Place::AfterCast),
        Piece::new(PartKind::Scene, "", scene, Place::AfterCast),
        Piece { order: i64::MAX - 1, ..note },
    ]
}

fn directions(room: &Room, bot: &Bot, macros: Macros) -> [Piece; 5] {
    let name = &bot.name;
    let directions = &bot.directions;
    // In a group, an instruction has to say whom it is for.
    let owner = if room.bots.len() > 1 { format!("For {name}: ") } else { String::new() };
    let instruction = |text: &str, macros: Macros, place| Piece {
        order: i64::MAX,
        ..Piece::new(PartKind::Instructions, name, labelled(&owner, &macros.fill(text)), place)
    };
    let examples =
        EXAMPLE_MARKS.iter().fold(directions.examples.clone(), |text, it| text.replace(it, ""));
    let examples = labelled(&format!("Examples of how {name} speaks:\n"), &macros.fill(&examples));
    let scenario = labelled(&format!("The story of {name}: "), &macros.fill(&directions.scenario));
    let advice = room.writing.advice();
    [
        instruction(
            &directions.system_prompt,
            Macros { original: &advice, ..macros },
            Place::Advice(bot.id),
        ),
        instruction(&directions.depth_prompt, macros, Place::Depth(directions.depth)),
        instruction(&directions.post_history, macros, Place::Depth(0)),
        Piece::new(PartKind::Scene, name, scenario, Place::AfterCast),
        Piece {
            order: i64::MAX,
            ..Piece::new(PartKind::Examples, name, examples, Place::AfterCast)
        },
    ]
}

fn labelled(label: &str, text: &str) -> String {
    if text.trim().is_empty() { String::new() } else { format!("{label}{}", text.trim()) }
}

impl Piece {
    fn new(kind: PartKind, name: &str, mut text: String, place: Place) -> Self {
        text.truncate(text.trim_end().len());
        Self { kind, name: name.into(), text, place, order: i64::MIN, fate: Fate::Whole }
    }

    pub const fn is_sent(&self) -> bool {
        matches!(self.fate, Fate::Whole | Fate::Shortened)
    }
}
