//! A group chat, against a scripted model.
#![cfg(test)]

use madang_llm::{Cause, Chunk, Line, Message, Origin, Question, Scripted};
use madang_rooms::{
    Id, Language, MessageError, Pause, Stale,
    chat::{
        Author, Bot, BotId, CastError, Change, Chat, Chatter, Content, MessageRef, Room, Round,
        Summary, Talkativeness, markdown,
    },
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

fn edit_room(chat: &mut Chat, edit: impl FnOnce(&mut Room)) -> Result<(), CastError> {
    let mut room = chat.room().clone();
    edit(&mut room);
    chat.edit_room(room)
}

fn set_cast(chat: &mut Chat, cast: Vec<Bot>) -> Result<(), CastError> {
    edit_room(chat, |room| room.bots = cast)
}

fn last_id(chat: &Chat) -> Id {
    chat.entries().last().unwrap().id
}

/// Answers every request as a model that voices only the bots asked for. Returns who those were.
fn obey(chat: &mut Chat, words: impl Fn(usize) -> String) -> Vec<Vec<usize>> {
    let mut requests = Vec::new();
    while let Some((ticket, mut question)) = chat.next_round(now()) {
        let request = question.request();
        let (_, names) =
            request.messages.last().unwrap().text().split_once("Speaking next: ").unwrap();
        let asked: Vec<usize> = names
            .split(", ")
            .map(|name| name.split(' ').next().unwrap().parse().unwrap())
            .collect();
        let script: Vec<_> =
            asked.iter().map(|number| format!("{number}: {}", words(requests.len()))).collect();
        chat.settle(ticket, Scripted::new([&*script.join("\n")]).answer(&mut question)).unwrap();
        requests.push(asked);
    }
    requests
}

fn numbered(request: usize) -> String {
    request.to_string().repeat(5)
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
    assert_eq!(
        history,
        [
            Message::user("0: Lunch?"),
            round,
            Message::user("0: Fine.\n\n[Speaking next: 1 (Mina), 2 (Joon).]")
        ]
    );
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
    assert_eq!(last_round(&chat).pause(), Some(&Pause::GaveUp));
}

#[test]
fn words_survive_failures_until_new_ones_come() {
    let mut chat = chat_after("Hello");
    reply(&mut chat, [Line::from("1: Hel").then_fail(Cause::Stalled)]);
    chat.regenerate(last_id(&chat));
    reply(&mut chat, [Line::default().then_fail(Cause::Busy)]);
    assert_eq!(transcript(&chat), ["you: Hello", "Mina: Hel"]);
    assert_eq!(last_round(&chat).pause(), Some(&Pause::Failed(Cause::Busy.into())));

    chat.regenerate(last_id(&chat));
    let model = reply(&mut chat, ["2: Hello!"]);
    assert_eq!(model.requests()[0].messages.len(), 2);
    assert_eq!(transcript(&chat), ["you: Hello", "Joon: Hello!"]);
    assert_eq!(last_round(&chat).pause(), None);
}

#[test]
fn a_cut_reply_is_kept_and_named() {
    let mut chat = chat_after("Hello");
    reply(&mut chat, [Line::from("1: Once upon").and(Chunk::Cut)]);
    assert_eq!(transcript(&chat)[1..], ["Mina: Once upon"]);
    assert_eq!(last_round(&chat).pause(), Some(&Pause::Failed(Cause::Cut.into())));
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
    let mut reloaded =
        Chat::resume(room.clone(), Summary::default(), vec![said.clone(), round.clone()]);
    assert_eq!(transcript(&reloaded), ["you: Hello", "Mina: Hi"]);
    assert_eq!(last_round(&reloaded).pause(), Some(&Pause::Unfinished));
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
    let mut cast = chat.room().bots[1..].to_vec();
    cast.reverse();
    set_cast(&mut chat, cast).unwrap();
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
    assert_eq!(set_cast(&mut chat, Vec::new()), Err(CastError::Count));
    for (name, error) in [
        (" ", CastError::Nameless),
        ("mina ", CastError::SameName("mina".into())),
        ("２", CastError::ReservedName("２".into())),
        ("USER", CastError::ReservedName("USER".into())),
    ] {
        let mut cast = chat.room().bots.clone();
        cast[1].name = name.into();
        assert_eq!(set_cast(&mut chat, cast), Err(error));
    }
    assert_eq!(chat.take_changes(), []);
}

#[test]
fn over_fifty_rounds_no_unmuted_bot_is_silent_for_more_than_four() {
    let kinds = [Talkativeness::Chatty, Talkativeness::Quiet, Talkativeness::Normal];
    for (size, is_separate, message) in (2..=12)
        .flat_map(|size| [(size, false, "Go on"), (size, false, "@B0?"), (size, true, "Go on")])
    {
        let mut chat = Chat::new(Room::starter(now(), Language::English));
        let mut cast = Vec::new();
        for index in 0..size {
            let mut bot = chat.room().recruit(&cast);
            (bot.name, bot.talkativeness, bot.is_muted) =
                (format!("B{index}"), kinds[index % 3], index == 4);
            cast.push(bot);
        }
        edit_room(&mut chat, |room| (room.bots, room.has_separate_requests) = (cast, is_separate))
            .unwrap();
        let mut silences = vec![0; size];
        for _ in 0..50 {
            chat.say(message, now()).unwrap();
            let requests = obey(&mut chat, numbered);
            assert!(if is_separate {
                requests.iter().all(|asked| asked.len() == 1)
            } else {
                requests.len() == 1
            });
            for (index, silence) in silences.iter_mut().enumerate() {
                *silence = if requests.concat().contains(&(index + 1)) { 0 } else { *silence + 1 };
                assert!(
                    if index == 4 { *silence > 0 } else { *silence <= 4 },
                    "bot {index} of {size}: {silence}"
                );
            }
        }
    }
}

#[test]
fn a_bot_that_is_named_or_called_on_is_the_one_asked() {
    let mut chat = chat_after("What about you, @sora?");
    assert_eq!(obey(&mut chat, numbered), [[3]]);
    chat.call_on(BotId(2));
    reply(&mut chat, ["No label."]);
    assert_eq!(transcript(&chat).last().unwrap(), "Joon: No label.");
}

#[test]
fn only_a_muted_bots_lines_are_dropped() {
    let mut chat = chat_after("Mina? Joon?");
    edit_room(&mut chat, |room| room.bots[0].is_muted = true).unwrap();
    reply(&mut chat, ["1: Muted\n2: Asked\n3: Unasked"]);
    assert_eq!(transcript(&chat)[1..], ["Joon: Asked", "Sora: Unasked"]);

    edit_room(&mut chat, |room| room.bots.iter_mut().for_each(|bot| bot.is_muted = true)).unwrap();
    chat.say("Anyone?", now()).unwrap();
    assert!(chat.next_round(now()).is_none() && !chat.wants_reply());
}

#[test]
fn they_talk_within_the_budget_until_they_repeat_or_the_user_types() {
    let mut chat = Chat::new(Room::starter(now(), Language::English));
    chat.let_them_talk();
    assert_eq!((obey(&mut chat, numbered).len(), chat.chatter()), (5, Chatter::Off));

    chat.let_them_talk();
    let echo = |request| format!("That is such a good point, really{}", "!".repeat(request));
    assert_eq!((obey(&mut chat, echo).len(), chat.chatter()), (2, Chatter::Repeated));

    chat.let_them_talk();
    chat.hush();
    assert_eq!(obey(&mut chat, numbered).len(), 1);

    chat.let_them_talk();
    reply(&mut chat, [Line::default().then_fail(Cause::Busy)]);
    assert!(chat.next_round(now()).is_none());
}

#[test]
fn a_long_room_is_summed_up_inside_an_ordinary_reply() {
    let mut chat = long_chat();
    let model = reply(&mut chat, ["**Summary:** The user has a cat.\n2: Yes."]);
    assert!(model.requests()[0].messages.last().unwrap().text().contains("sums up"));
    assert_eq!(
        (&*chat.summary().text, &**transcript(&chat).last().unwrap()),
        ("The user has a cat.", "Joon: Yes.")
    );

    chat.edit_summary("The user has a dog.");
    chat.say("Go on", now()).unwrap();
    let prompt = format!("{:?}", reply(&mut chat, ["1: Ok"]).requests()[0].messages);
    assert!(
        prompt.contains("has a dog") && !prompt.contains("Bean") && !prompt.contains("sums up")
    );
}

fn long_chat() -> Chat {
    let mut chat = chat_after("My cat is called Bean.");
    for _ in 0..15 {
        obey(&mut chat, numbered);
        chat.say("Go on", now()).unwrap();
    }
    chat
}

#[test]
fn a_summary_is_found_however_it_is_headed() {
    for heading in ["**Summary:**\n", "## Summary\n\n", "요약: ", "要約："] {
        let mut chat = long_chat();
        reply(&mut chat, [&*format!("{heading}A cat.\n\n2: Yes.")]);
        let last = transcript(&chat).pop().unwrap();
        assert_eq!((&*chat.summary().text, &*last), ("A cat.", "Joon: Yes."), "{heading}");
    }
}

#[test]
fn a_summary_on_its_way_undoes_no_edit() {
    let mut chat = long_chat();
    let (ticket, mut question) = chat.next_round(now()).unwrap();
    chat.edit_summary("Mine.");
    chat.settle(ticket, Scripted::new(["Summary: Its.\n1: Ok"]).answer(&mut question)).unwrap();
    assert_eq!(chat.summary().text, "Mine.");
}

#[test]
fn a_bot_writes_no_line_for_the_user_under_any_name() {
    let mut chat = chat_after("Hi");
    edit_room(&mut chat, |room| room.user_name = "Bean".into()).unwrap();
    reply(&mut chat, ["1: A\n사용자: B\nユーザー：C\nBean: D"]);
    assert_eq!(transcript(&chat)[1..], ["Mina: A"]);
}

#[test]
fn an_edited_mention_changes_who_is_asked_again() {
    let mut chat = chat_after("@Mina?");
    assert_eq!(obey(&mut chat, numbered), [[1]]);
    chat.edit(MessageRef { entry: chat.entries()[0].id, line: 0 }, "@Joon?").unwrap();
    chat.regenerate(last_id(&chat));
    assert_eq!(obey(&mut chat, numbered), [[2]]);
}

#[test]
fn messages_are_edited_deleted_and_regenerated() {
    let mut chat = chat_after("Hi");
    reply(&mut chat, ["1: A\n2: B"]);
    let (said, round) = (chat.entries()[0].id, last_id(&chat));
    chat.say("Later", now()).unwrap();
    chat.stop();
    chat.regenerate(round);
    assert!(!format!("{:?}", reply(&mut chat, ["3: C"]).requests()).contains("Later"));
    assert_eq!(transcript(&chat), ["you: Hi", "Sora: C", "you: Later"]);

    chat.show_version(round, 0);
    chat.edit(MessageRef { entry: round, line: 1 }, "Mine").unwrap();
    chat.delete(MessageRef { entry: round, line: 0 });
    chat.delete(MessageRef { entry: said, line: 0 });
    assert_eq!(transcript(&chat), ["Joon: Mine", "you: Later"]);
    assert_eq!(chat.entries()[0].lines()[0].author, Some(Author::User));
    assert_eq!(chat.take_changes().last(), Some(&Change::Removed(said)));

    chat.undelete();
    let expected = "# On the porch\n\n**Me**\n\nHi\n\n**Joon**\n\nMine\n\n**Me**\n\nLater\n";
    assert_eq!(markdown(chat.room(), chat.entries(), "Me"), expected);
}

#[test]
fn undoing_a_deletion_never_undoes_a_later_edit() {
    let mut chat = chat_after("Hi");
    reply(&mut chat, ["1: One\n2: Two"]);
    let place = MessageRef { entry: last_id(&chat), line: 0 };
    chat.delete(place);
    assert!(chat.can_undelete());
    chat.edit(place, "Three").unwrap();
    assert!(!chat.can_undelete());
}

#[test]
fn a_bot_named_in_mid_round_answers_next() {
    let mut chat = chat_after("Hi");
    edit_room(&mut chat, |room| room.has_separate_requests = true).unwrap();
    reply(&mut chat, ["Hello"]);
    chat.say(&format!("@{}", chat.room().bots[2].name), now()).unwrap();
    assert_eq!(obey(&mut chat, |_| "Yes?".into()), [[3]]);
}

#[test]
fn long_messages_bring_the_summary_forward() {
    let mut chat = chat_after("Hi");
    for _ in 0..8 {
        reply(&mut chat, ["1: Yes"]);
        chat.say(&"가".repeat(300), now()).unwrap();
    }
    let request = &reply(&mut chat, ["1: Yes"]).requests()[0];
    assert!(request.messages.last().unwrap().text().contains("Summary:"));
}

#[test]
fn a_reply_that_passes_over_the_named_bot_is_no_first_try() {
    let others_first = "1: Me!\n3: Me too.\n2: I do.";
    for (lines, origin) in [
        (vec!["2: I do.\n1: Me too."], Origin::FirstTry),
        (vec![others_first, "2: I do."], Origin::Repaired),
        (vec!["1: Me!", "2: I do."], Origin::Repaired),
        (vec![others_first], Origin::Fallback),
        (vec![others_first, ""], Origin::Fallback),
    ] {
        let mut chat = chat_after("Joon, do you like spicy food?");
        reply(&mut chat, lines.clone());
        assert_eq!(last_round(&chat).take().unwrap().origin, origin, "{lines:?}");
    }
}
