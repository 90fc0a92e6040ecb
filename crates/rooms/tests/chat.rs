//! A group chat, against a scripted model.
#![cfg(test)]

use madang_llm::{Cause, Chunk, Line, Message, Origin, Question, Scripted};
use madang_rooms::{
    Id, Language, Stale,
    chat::{CastError, Change, Chat, Content, MessageError, Room, Round, Trouble},
};

fn now() -> Id {
    Id::new(1_000, 7)
}

fn chat_after(text: &str) -> Chat {
    let mut chat = Chat::new(Room::starter(now(), Language::English));
    chat.say(text, now()).unwrap();
    chat
}

fn reply(chat: &mut Chat, lines: impl IntoIterator<Item = impl Into<Line>>) -> Scripted {
    let model = Scripted::new(lines);
    let (ticket, mut question) = chat.next_round(now()).unwrap();
    chat.settle(ticket, model.answer(&mut question)).unwrap();
    model
}

fn last_round(chat: &Chat) -> &Round {
    let Content::Bots(round) = &chat.entries().last().unwrap().content else { panic!("no round") };
    round
}

fn transcript(chat: &Chat) -> Vec<String> {
    let lines = chat.entries().iter().flat_map(|entry| match &entry.content {
        Content::User(text) => vec![format!("you: {text}")],
        Content::Bots(round) => (round.take().iter().flat_map(|take| &take.lines))
            .map(|line| format!("{}: {}", chat.room().bot(line.bot).unwrap().name, line.text))
            .collect(),
    });
    lines.collect()
}

#[test]
fn one_request_voices_every_bot() {
    let mut chat = chat_after(" Lunch? ");
    let model = reply(&mut chat, ["2: Noodles.\n3: Again, Joon?"]);
    assert_eq!(transcript(&chat), ["you: Lunch?", "Joon: Noodles.", "Sora: Again, Joon?"]);
    assert_eq!(last_round(&chat).take().unwrap().origin, Origin::FirstTry);
    assert_eq!(model.requests().len(), 1);
    assert!(chat.next_round(now()).is_none());

    chat.say("Fine.", now()).unwrap();
    let history = &reply(&mut chat, ["1: Go!"]).requests()[0].messages[1..];
    let round = Message::assistant("2: Noodles.\n3: Again, Joon?");
    assert_eq!(history, [Message::user("0: Lunch?"), round, Message::user("0: Fine.")]);
    assert!(chat.entries().is_sorted_by(|a, b| a.id < b.id));
}

#[test]
fn a_reply_is_tagged_by_how_it_was_got() {
    for (lines, origin) in
        [(vec!["0: me", "1: Hi"], Origin::Repaired), (vec!["Hi"], Origin::Fallback)]
    {
        let mut chat = chat_after("Hello");
        assert_eq!(reply(&mut chat, lines.clone()).requests().len(), lines.len());
        assert_eq!(transcript(&chat)[1..], ["Mina: Hi"]);
        assert_eq!(last_round(&chat).take().unwrap().origin, origin);
    }
}

#[test]
fn a_model_that_never_speaks_for_a_bot_gets_no_canned_line() {
    let mut chat = chat_after("Hello");
    assert_eq!(reply(&mut chat, ["9: Hi"]).requests().len(), 3);
    assert_eq!(transcript(&chat), ["you: Hello"]);
    assert_eq!(last_round(&chat).trouble(), Some(&Trouble::GaveUp));
}

#[test]
fn words_survive_failures_until_new_ones_come() {
    let mut chat = chat_after("Hello");
    reply(&mut chat, [Line::from("1: Hel").then_fail(Cause::Stalled)]);
    chat.retry();
    reply(&mut chat, [Line::default().then_fail(Cause::Busy)]);
    assert_eq!(transcript(&chat), ["you: Hello", "Mina: Hel"]);
    assert_eq!(last_round(&chat).trouble(), Some(&Trouble::Failed(Cause::Busy.into())));

    chat.retry();
    let model = reply(&mut chat, ["2: Hello!"]);
    assert_eq!(model.requests()[0].messages.last(), Some(&Message::user("0: Hello")));
    assert_eq!(transcript(&chat), ["you: Hello", "Joon: Hello!"]);
    assert_eq!(last_round(&chat).trouble(), None);
}

#[test]
fn a_cut_reply_is_kept_and_named() {
    let mut chat = chat_after("Hello");
    reply(&mut chat, [Line::from("1: Once upon").and(Chunk::Cut)]);
    assert_eq!(transcript(&chat)[1..], ["Mina: Once upon"]);
    assert_eq!(last_round(&chat).trouble(), Some(&Trouble::Failed(Cause::Cut.into())));
}

#[test]
fn a_reload_in_mid_reply_keeps_the_words_and_sends_nothing() {
    let mut chat = chat_after("Hello");
    let (ticket, _) = chat.next_round(now()).unwrap();
    chat.stream(ticket, "1: H", Origin::FirstTry).unwrap();
    chat.stream(ticket, "1: Hi\n2", Origin::FirstTry).unwrap();
    let [Change::Room(room), Change::Entry(said), Change::Entry(round)] = &chat.take_changes()[..]
    else {
        panic!("the room and two entries are stored")
    };
    let mut reloaded = Chat::resume(room.clone(), vec![said.clone(), round.clone()]);
    assert_eq!(transcript(&reloaded), ["you: Hello", "Mina: Hi"]);
    assert_eq!(last_round(&reloaded).trouble(), Some(&Trouble::Unfinished));
    assert!(reloaded.next_round(now()).is_none());
}

#[test]
fn a_message_sent_during_a_reply_waits_its_turn() {
    let mut chat = chat_after("One");
    let (ticket, mut question) = chat.next_round(now()).unwrap();
    chat.say("Two", now()).unwrap();
    assert!(chat.next_round(now()).is_none());
    chat.settle(ticket, Scripted::new(["1: First"]).answer(&mut question)).unwrap();
    chat.next_round(now()).unwrap();
    assert_eq!(chat.stream(ticket, "3: Late", Origin::FirstTry), Err(Stale));
    assert_eq!(transcript(&chat), ["you: One", "Mina: First", "you: Two"]);
}

#[test]
fn changing_the_cast_never_changes_who_spoke() {
    let mut chat = chat_after("Hello");
    let (ticket, mut question) = chat.next_round(now()).unwrap();
    let mut cast = chat.room().bots()[1..].to_vec();
    cast.reverse();
    chat.set_cast(cast).unwrap();
    chat.settle(ticket, Scripted::new(["1: A\n3: C"]).answer(&mut question)).unwrap();
    assert_eq!(transcript(&chat)[1..], ["Mina: A", "Sora: C"]);

    chat.say("Again", now()).unwrap();
    let request = chat.next_round(now()).unwrap().1.request();
    assert_eq!(request.messages[2].text(), "(Mina, who has since left, said: A)\n1: C");
}

#[test]
fn bad_input_changes_nothing() {
    let mut chat = Chat::new(Room::starter(now(), Language::English));
    assert_eq!(chat.say(" \n　", now()), Err(MessageError::Empty));
    assert_eq!(chat.say(&"가".repeat(20_001), now()), Err(MessageError::TooLong));
    assert_eq!(chat.set_cast(Vec::new()), Err(CastError::Count));
    for (name, error) in [
        (" ", CastError::Nameless),
        ("mina ", CastError::SameName("mina".into())),
        ("２", CastError::ReservedName("２".into())),
        ("USER", CastError::ReservedName("USER".into())),
    ] {
        let mut cast = chat.room().bots().to_vec();
        cast[1].name = name.into();
        assert_eq!(chat.set_cast(cast), Err(error));
    }
    assert_eq!(chat.take_changes(), []);
}
