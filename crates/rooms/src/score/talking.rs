//! The tasks of the group chat and the counsellor.

use madang_llm::Model;

use super::{Mark, Miss, Skill, Task, mark::ask};
use crate::{
    Id, Language,
    chat::{Chat, Room, Voiced},
    counsel::{Advice, Counsel, Settings},
    tone::{Register, Tone},
};

const OPENERS: [[&str; 3]; 2] = [
    [
        "이번 주말에 뭘 하면 좋을까?",
        "What should I do this weekend?",
        "今週末は何をしたらいいかな？",
    ],
    ["오늘 좋은 소식이 있었어!", "I had some good news today!", "今日、いい知らせがあったんだ！"],
];

/// The user's own level of speech alternates, so that echoing it is not enough.
const WORRIES: [&str; 4] = [
    "요즘 밤에 잠이 잘 안 와요.",
    "오늘 친구랑 크게 다퉜어.",
    "내일 발표가 있는데 너무 긴장됩니다. 어떻게 준비하면 좋을지 자세히 알려 주세요.",
    "일이 너무 많아서 지쳤어. 뭐부터 해야 할지 하나하나 알려 줘.",
];

pub(super) async fn chat(task: Task, model: &impl Model) -> Option<Mark> {
    let number = usize::from(task.number);
    let id = Id::new(0, 0);
    let language = Language::ALL[number % 3];
    let room = Room::starters(id, language).into_iter().nth(number / 3 % 3)?;
    let opener = language.pick(OPENERS[number / 3 % 2]);
    let named =
        if task.skill == Skill::Named { room.bots.get(2 - number % 3).cloned() } else { None };
    let comma = language.pick([", ", ", ", "、"]);
    let address = named.as_ref().map(|bot| format!("{}{comma}", bot.name)).unwrap_or_default();
    let mut chat = Chat::new(room);
    chat.say(&format!("{address}{opener}"), id).ok()?;
    let (_, question) = chat.next_round(id)?;
    let examine = |_: &_, voiced: Voiced| {
        let silent = named.filter(|bot| voiced.lines.iter().all(|line| line.bot != bot.id));
        silent.map(|bot| Miss::Speaker(bot.name))
    };
    Some(ask(task, model, question, examine).await)
}

pub(super) async fn counsel(task: Task, model: &impl Model) -> Option<Mark> {
    let (register, opposite) = match task.skill {
        Skill::Polite => (Some(Register::Polite), Some(Register::Casual)),
        Skill::Banmal => (Some(Register::Casual), Some(Register::Polite)),
        _ => (None, None),
    };
    let tone = Tone { register, is_brief: register.is_none(), ..Tone::default() };
    let settings = Settings { tone, ..Settings::default() };
    let mut counsel = Counsel::default();
    let worry = usize::from(task.number) + task.skill as usize - Skill::Polite as usize;
    // Polite speech is asked of a reply to banmal first, and the other way round.
    counsel.say(WORRIES[(worry + 1) % WORRIES.len()], &settings, Id::new(0, 0)).ok()?;
    let (_, question) = counsel.next_reply(&settings, Language::Korean)?;
    // A reply in English breaks neither level, and keeps neither.
    let examine = |_: &_, advice: Advice| {
        let other = Tone { register: Some(opposite?), ..Tone::default() };
        other.lapses(&advice.text).is_empty().then_some(Miss::Register)
    };
    Some(ask(task, model, question, examine).await)
}
