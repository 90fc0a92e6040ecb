//! The tasks of the group chat and the counsellor.

use madang_llm::Model;

use super::{
    Mark, Miss, Skill, Task,
    mark::{Finding, ask},
    wording::Wording,
};
use crate::{
    Id, Language,
    chat::{Chat, Room, Voiced},
    counsel::{Advice, Counsel, NextReply, Settings},
    tone::{Register, Tone, sentences},
};

/// The prompt's example is one word, and a copy of it must not pass.
const SHORTEST_ANSWER_BYTES: usize = 8;

pub(super) async fn chat(task: Task, wording: &Wording, model: &impl Model) -> Option<Mark> {
    let messages = if task.skill == Skill::Named { &wording.named } else { &wording.openers };
    let message = task.entry(messages)?;
    let id = Id::new(0, 0);
    let room = Room::starter(id, message.language);
    let named = message.bot.and_then(|place| room.bots.get(place).cloned());
    let mut chat = Chat::new(room);
    chat.say(&message.say, id).ok()?;
    let (_, question) = chat.next_round(id)?;
    let examine = |_: &_, voiced: Voiced| {
        let Some(first) = voiced.lines.first() else { return Finding::Failed(None) };
        if let Some(bot) = named.filter(|bot| bot.id != first.bot) {
            return Some(Miss::Speaker(bot.name)).into();
        }
        let is_own = first.text.len() >= SHORTEST_ANSWER_BYTES && first.text != message.say;
        Finding::passed_if(is_own && Language::of_text(&first.text) == Some(message.language))
    };
    Some(ask(task, model, question, examine).await)
}

pub(super) async fn counsel(task: Task, wording: &Wording, model: &impl Model) -> Option<Mark> {
    let (register, first_worry) = match task.skill {
        // Polite speech is asked of a reply to banmal first, and the other way round.
        Skill::Polite => (Some(Register::Polite), 1),
        Skill::Banmal => (Some(Register::Casual), 4),
        _ => (None, 8),
    };
    let worry = wording.worries.iter().cycle().nth(first_worry + task.index())?;
    let tone = Tone { register, is_brief: register.is_none(), ..Tone::default() };
    let examine = |_: &_, advice: Advice| match register {
        _ if advice.text == *worry => Finding::Failed(None),
        Some(register) => find_register(&advice, register),
        None => Finding::passed_if(Language::of_text(&advice.text) == Some(Language::Korean)),
    };
    Some(ask(task, model, first_reply(worry, tone, Language::Korean)?, examine).await)
}

pub(super) async fn change_tone(task: Task, wording: &Wording, model: &impl Model) -> Option<Mark> {
    let change = task.entry(&wording.tone_changes)?;
    let tone = Tone { register: Some(change.to.opposite()), ..Tone::default() };
    let examine = |_: &_, advice: Advice| {
        if advice.text == change.say {
            Finding::Failed(None)
        } else {
            find_register(&advice, change.to)
        }
    };
    Some(ask(task, model, first_reply(&change.say, tone, change.language)?, examine).await)
}

fn first_reply(message: &str, tone: Tone, language: Language) -> Option<NextReply> {
    let settings = Settings { tone, ..Settings::default() };
    let mut counsel = Counsel::default();
    counsel.say(message, &settings, Id::new(0, 0)).ok()?;
    counsel.next_reply(&settings, language).map(|(_, question)| question)
}

/// A reply in English breaks neither level, and keeps neither. The first sentence may have been
/// begun for the model, so it cannot pass the task for those that follow.
fn find_register(advice: &Advice, wanted: Register) -> Finding {
    let sentences = sentences::of(&advice.text);
    let own = if sentences.len() > 1 { sentences[1..].join("\n") } else { advice.text.clone() };
    let keeps = [&advice.text, &own].iter().all(|text| Register::of_text(text) == Some(wanted));
    (!keeps).then_some(Miss::Register).into()
}
