use madang_llm::{Cause, Ending, Line, Origin, Question, Scripted, estimate_tokens};
use madang_rooms::{
    Language,
    chat::{BotId, Chat, DraftCast, Fate, LoreEntry, Lorebook, PartKind, Room, markdown},
};
use proptest::prelude::*;
use pulldown_cmark::{Event, Parser, Tag};

use crate::{answer, edit_room, exchange, now, porch, texts};

fn last(chat: &Chat) -> madang_rooms::Id {
    chat.entries().last().unwrap().id
}

#[test]
fn a_huge_personality_is_shortened_and_named_and_recent_talk_stays() {
    let mut chat = porch();
    for number in 0..5 {
        exchange(&mut chat, &format!("Line {number}"));
    }
    edit_room(&mut chat, |room| room.bots[0].personality = "가".repeat(20_000));
    chat.say("And?", now()).unwrap();
    let (_, question) = chat.next_round_within(now(), &|_, _| 2_700).unwrap();
    let prompt = format!("{:?}", question.request().messages);
    assert!(prompt.contains("Line 0") && prompt.contains("deadpan") && prompt.contains("가…"));
    let cut = question.contents().parts.iter().filter(|part| part.fate != Fate::Whole);
    assert_eq!(
        cut.map(|part| (part.kind, &*part.name)).collect::<Vec<_>>(),
        [(PartKind::Personality, "Mina")]
    );
    assert!(chat.entries().last().unwrap().round().unwrap().was_trimmed());
}

#[test]
fn the_preview_is_the_request_that_then_goes() {
    let mut chat = porch();
    chat.whisper([BotId(2)].into(), "Psst", now()).unwrap();
    answer(&mut chat, "2: Yes?");
    let preview = chat.preview("Mina and Joon?", None, now(), &|_, _| usize::MAX);
    assert_eq!(
        preview.iter().map(|it| it.speakers().to_vec()).collect::<Vec<_>>(),
        [[BotId(1)], [BotId(2)]]
    );
    chat.say("Mina and Joon?", now()).unwrap();
    assert_eq!(chat.next_round(now()).unwrap().1.request(), preview[0].request());
}

#[test]
fn a_whisper_is_answered_before_a_round_aloud_that_was_waiting() {
    let mut chat = porch();
    chat.say("Mina?", now()).unwrap();
    chat.whisper([BotId(1)].into(), "Psst", now()).unwrap();
    answer(&mut chat, "1: Yes?");
    assert!(!chat.audience(last(&chat)).includes(BotId(2)));
    chat.stop();
    chat.call_on(BotId(1));
    assert!(answer(&mut chat, "1: Hello").last().unwrap().contains("stays secret"));
    assert!(chat.audience(last(&chat)).includes(BotId(2)));
}

#[test]
fn an_old_draft_of_a_room_undoes_nothing_and_inherits_no_number() {
    let base = porch().room().clone();
    let with_recruit = |name: &str| {
        let mut room = base.clone();
        room.bots.push(base.recruit(&[]));
        room.bots[3].name = name.into();
        room
    };
    let mut draft = with_recruit("Drafted");
    draft.bots[0].personality = "Edited".into();
    let mut current = with_recruit("Seated");
    current.bots[0].is_away = true;
    current.user_name = "Kim".into();
    let room = draft.rebased(&base, &current);
    assert_eq!(
        room.bots[3..].iter().map(|bot| (bot.id.0, &*bot.name)).collect::<Vec<_>>(),
        [(5, "Drafted"), (4, "Seated")]
    );
    assert_eq!(
        (&*room.user_name, &*room.bots[0].personality, room.bots[0].is_away),
        ("Kim", "Edited", true)
    );
}

#[test]
fn continue_adds_to_the_last_message_without_repeating_it() {
    for (start, reply, whole) in [
        ("Once upon", "2: a time.", "Once upon a time."),
        ("Once upon", "2: Once upon a time.\n1: Not asked.", "Once upon a time."),
        ("Once upon", "...a time.", "Once upon a time."),
        ("むかし", "2: むかし、あるところに", "むかし、あるところに"),
        ("むかし", "2: あるところに", "むかしあるところに"),
    ] {
        let mut chat = porch();
        chat.say("A story?", now()).unwrap();
        answer(&mut chat, &format!("1: Sure.\n2: {start}"));
        chat.continue_reply(last(&chat));
        assert!(answer(&mut chat, reply)[2].ends_with(start));
        assert_eq!(texts(&chat)[1..], ["Sure.", whole]);
        assert_eq!(chat.entries()[1].round().unwrap().version(), (0, 1));
    }
}

#[test]
fn a_retry_goes_on_with_all_who_were_named() {
    let mut chat = porch();
    edit_room(&mut chat, |room| room.has_separate_requests = true);
    chat.say("Mina, Joon and Sora?", now()).unwrap();
    let (ticket, mut question) = chat.next_round(now()).unwrap();
    chat.settle(
        ticket,
        Scripted::new([Line::default().then_fail(Cause::Busy)]).answer(&mut question),
    )
    .unwrap();
    let mut reloaded =
        Chat::resume(chat.room().clone(), chat.summary().clone(), chat.entries().into());
    reloaded.regenerate(last(&reloaded));
    while reloaded.wants_reply() {
        answer(&mut reloaded, "Here.");
    }
    let speakers =
        reloaded.entries().iter().flat_map(madang_rooms::chat::Entry::lines).map(|line| line.bot.0);
    assert_eq!(speakers.collect::<Vec<_>>(), [1, 2, 3]);
}

#[test]
fn a_bot_that_is_muted_in_mid_reply_posts_nothing() {
    let mut chat = porch();
    chat.say("Hi", now()).unwrap();
    let (ticket, mut question) = chat.next_round(now()).unwrap();
    edit_room(&mut chat, |room| room.bots[1].is_muted = true);
    chat.settle(ticket, Scripted::new(["1: Hello\n2: Muted"]).answer(&mut question)).unwrap();
    assert_eq!(texts(&chat), ["Hi", "Hello"]);
}

#[test]
fn a_given_name_calls_its_bot_unless_it_is_anothers_whole_name() {
    let mut chat = porch();
    edit_room(&mut chat, |room| room.bots[2].name = "김서연".into());
    assert!(exchange(&mut chat, "서연아 뭐 해?").last().unwrap().contains("next: 3 (김서연)"));
    edit_room(&mut chat, |room| room.bots[0].name = "서연".into());
    assert!(exchange(&mut chat, "서연아 뭐 해?").last().unwrap().contains("asked 1,"));
}

#[test]
fn the_chair_alone_closes_a_debate_and_does_so_again() {
    let mut chat = Chat::new(Room::debate(now(), Language::English));
    assert!(exchange(&mut chat, "Cats beat dogs.")[1].ends_with("2 (Ayla), 3 (Noel).]"));
    chat.conclude();
    let request = answer(&mut chat, "1: The cats have it.");
    assert!(request[3].contains("The debate is over") && request[3].ends_with("next: 1 (Chair).]"));
    chat.regenerate(last(&chat));
    assert_eq!(answer(&mut chat, "1: A draw."), request);
}

#[test]
fn every_starter_is_a_valid_room() {
    for own in Language::ALL {
        let practice = Language::ALL.map(|learned| Room::language_practice(now(), learned, own));
        for room in practice.into_iter().chain([Room::blank(now(), own), Room::debate(now(), own)])
        {
            assert_eq!(room.clone().checked(&room), Ok(room));
        }
    }
    let mut chat = Chat::new(Room::language_practice(now(), Language::Japanese, Language::English));
    assert!(exchange(&mut chat, "Hello")[0].contains("Write in Japanese"));
}

#[test]
fn a_drafted_cast_is_checked_like_any_other() {
    let draft = |second: &str| {
        format!(
            r#"{{"title":"Storm","characters":[{{"name":"Pip","personality":"Gruff.","emoji":"🌊"}},{{"name":"{second}","personality":"Shy.","emoji":"wave"}}]}}"#
        )
    };
    let mut question = DraftCast::new("Keepers in a storm", now(), Language::Korean).unwrap();
    let model = Scripted::new(["Sure!", &draft("pip"), &draft("Wren")]);
    let Ending::Answered { answer: room, origin } = model.answer(&mut question).ending else {
        panic!("it is repaired")
    };
    assert_eq!(origin, Origin::Repaired);
    assert_eq!(
        room.bots.iter().map(|bot| format!("{}{}", bot.avatar, bot.name)).collect::<Vec<_>>(),
        ["🌊Pip", "🐰Wren"]
    );
    assert!(model.requests()[0].messages[0].text().ends_with("in English."));
}

proptest! {
    #[test]
    fn a_request_fits_its_budget_and_accounts_for_every_message(
        budget in 700..4_000_usize,
        sizes in prop::collection::vec(0..1_500_usize, 5),
        talk in prop::collection::vec(1..150_usize, 1..14),
    ) {
        let text = |size: usize| "a가".repeat(size);
        let mut chat = porch();
        for &size in &talk {
            exchange(&mut chat, &text(size));
        }
        edit_room(&mut chat, |room| {
            room.bots[0].personality = text(sizes[0]);
            room.bots[0].directions.examples = text(sizes[1]);
            room.writing.note = text(sizes[2]);
        });
        _ = chat.pin(&text(sizes[3]), now());
        let mut entry = LoreEntry::new();
        entry.is_constant = true;
        entry.content = text(sizes[4]);
        let mut book = Lorebook::default();
        book.entries.push(entry);
        chat.set_lorebook(None, book);
        chat.say("Mina, last words?", now()).unwrap();
        let (_, question) = chat.next_round_within(now(), &|_, _| budget).unwrap();
        let messages = question.request().messages;
        // The client adds four for each turn, and drops turns itself if the sum is over.
        prop_assert!(messages.iter().map(|it| estimate_tokens(it.text()) + 4).sum::<usize>() <= budget);
        prop_assert!(messages.last().unwrap().text().contains("last words") && messages.len() > 2);
        let counted: usize = question.contents().parts.iter().map(|part| part.messages).sum();
        prop_assert_eq!(counted, texts(&chat).len());
    }

    #[test]
    fn an_exported_message_holds_no_html_and_swallows_no_other(
        text in "x(<b>|<!--|</script>|`|```|~~~~|\n|\n\n|> |- |    |\\\\|!\\[a\\]\\(b\\)|\\[a\\]: b|x){0,12}",
    ) {
        let mut chat = porch();
        chat.say(&text, now()).unwrap();
        chat.say("The end", now()).unwrap();
        let document = markdown(chat.room(), chat.entries(), "<i>Me");
        let events: Vec<Event> = Parser::new(&document).collect();
        let is_live = |event: &Event| matches!(event, Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }));
        prop_assert!(!events.iter().any(is_live), "{}", document);
        prop_assert_eq!(&events[events.len() - 3..events.len() - 1], [Event::Start(Tag::Paragraph), Event::Text("The end".into())]);
    }
}
