//! Cards, lore, other programs' chats and the shape of a request, against a scripted model.
#![cfg(test)]

mod cards;
mod chat_logs;
mod lore;
mod writing;

use madang_llm::{Question, Scripted};
use madang_rooms::{
    Id, Language,
    chat::{Chat, Entry, Room},
};

fn now() -> Id {
    Id::new(1_800_000_000_000, 7)
}

fn porch() -> Chat {
    Chat::new(Room::starter(now(), Language::English))
}

fn edit_room(chat: &mut Chat, edit: impl FnOnce(&mut Room)) {
    let mut room = chat.room().clone();
    edit(&mut room);
    chat.edit_room(room).unwrap();
}

/// Answers the next request, and returns its messages.
fn answer(chat: &mut Chat, reply: &str) -> Vec<String> {
    let (ticket, mut question) = chat.next_round(now()).unwrap();
    let messages = question.request().messages.iter().map(|it| it.text().into()).collect();
    chat.settle(ticket, Scripted::new([reply]).answer(&mut question)).unwrap();
    messages
}

fn exchange(chat: &mut Chat, text: &str) -> Vec<String> {
    chat.say(text, now()).unwrap();
    answer(chat, "1: Aye.")
}

fn texts(chat: &Chat) -> Vec<&str> {
    chat.entries().iter().flat_map(Entry::texts).collect()
}

/// The words in capitals, which mark the texts of a test, in the order that a request has them.
fn marks(messages: &[String]) -> String {
    let is_mark =
        |word: &&str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_uppercase());
    let words = messages.iter().flat_map(|text| text.split(|c: char| !c.is_alphabetic()));
    words.filter(is_mark).collect::<Vec<_>>().join(" ")
}
