use madang_rooms::{
    Language,
    chat::{
        CardData, CardError, CardField, Character, Chat, Gap, ImportError, Imported, Report, Role,
        markdown,
    },
};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{exchange, marks, now, texts};

const REPORTED: &str = include_str!("../data/reported/chat.jsonl");

fn open(file: &str, known: &[Character]) -> (Chat, Report) {
    let Ok(Imported::Chat(log)) = Imported::read(file.as_bytes()) else { panic!("it is a chat") };
    log.into_chat(known, now(), Language::English)
}

fn lines(values: impl IntoIterator<Item = Value>) -> String {
    values.into_iter().map(|line| line.to_string() + "\n").collect()
}

#[test]
fn a_chat_becomes_a_room_however_an_editor_has_saved_it() {
    let values: Vec<Value> =
        REPORTED.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for file in [
        REPORTED.into(),
        format!("\u{feff}\r\n{}\r\n", REPORTED.replace('\n', "\r\n\r\n")),
        values.iter().map(|line| format!("{line:#}")).collect::<Vec<_>>().join("\n"),
        json!(values).to_string(),
        lines(values[1..].to_vec()),
    ] {
        let (chat, _) = open(&file, &[]);
        assert_eq!(
            markdown(chat.room(), chat.entries(), ""),
            "# Pip\n\n**Pip**\n\nHello.\n\n**You**\n\nHi.\n"
        );
        assert_eq!(chat.entries()[1].id.millis(), 1_767_312_005_000);
    }
}

#[test]
fn a_group_keeps_its_speakers_versions_note_summary_and_hidden_messages() {
    let mut pip = Character::new(now(), Role::Bot, CardData::new("pip", now()));
    pip.card.set_text(CardField::Description, "KEEPER");
    let file = lines([
        json!({ "chat_metadata": { "note_prompt": "NOTE", "world_info": "Coast" } }),
        json!({ "name": "Pip", "mes": "EDITED", "swipes": ["", "OTHER", "ORIGINAL"], "swipe_id": 2, "extra": { "memory": "EARLIER" } }),
        json!({ "name": "Kim", "is_user": true, "is_system": true, "mes": "HIDDEN", "extra": { "image": "a.png" } }),
        json!({ "name": "007", "mes": "BOND", "send_date": "3000-01-01T00:00:00Z" }),
    ]);
    let (mut chat, report) = open(&file, &[pip]);
    assert_eq!(texts(&chat), ["EDITED", "HIDDEN", "BOND"]);
    assert_eq!(chat.entries()[0].round().unwrap().version(), (1, 2));
    assert!(chat.entries().iter().all(|entry| entry.id < now()));
    assert_eq!(marks(&exchange(&mut chat, "Hi")), "KEEPER EARLIER EDITED BOND NOTE");
    assert_eq!(
        format!("{:?}", report.gaps),
        r##"{LinkedLorebook: {"Coast"}, Renamed: {"007 → #007"}, Strangers: {"#007"}, Attachments: {"#2"}}"##
    );
}

#[test]
fn speakers_beyond_twelve_keep_their_messages() {
    let (chat, report) = open(
        &lines((1..=14).map(|number| json!({ "name": format!("B{number}"), "mes": "Hi" }))),
        &[],
    );
    assert_eq!((chat.room().bots.len(), report.gaps[&Gap::Retired].len()), (12, 2));
    assert!(markdown(chat.room(), chat.entries(), "").contains("**B14**"));
}

#[test]
fn a_bad_chat_is_refused_at_its_line() {
    for (file, error) in [
        (format!("{REPORTED}{{\"name\": \"Pip\"}}"), ImportError::NotAMessage(4)),
        (format!("{REPORTED}Pip: hello"), CardError::Malformed(4).into()),
        (REPORTED[..REPORTED.len() - 5].into(), CardError::CutOff.into()),
        (REPORTED.lines().next().unwrap().into(), ImportError::EmptyChat),
    ] {
        assert_eq!(Imported::read(file.as_bytes()).err(), Some(error));
    }
}

proptest! {
    #[test]
    fn any_names_and_dates_give_a_valid_room_with_every_message_in_order(
        messages in prop::collection::vec(("(user|0|:|가| |A|a){0,3}", any::<bool>(), any::<i64>(), 0..4_usize), 1..30),
    ) {
        let line = |((name, is_user, date, shown), at): (&(String, bool, i64, usize), usize)| {
            json!({ "name": name, "is_user": is_user, "send_date": date, "mes": at.to_string(), "swipes": ["x", ""], "swipe_id": shown })
        };
        let (chat, _) = open(&lines(messages.iter().zip(0..).map(line)), &[]);
        prop_assert_eq!(texts(&chat), (0..messages.len()).map(|at| at.to_string()).collect::<Vec<_>>());
        prop_assert!(chat.entries().is_sorted_by(|a, b| a.id < b.id));
        prop_assert!(chat.room().clone().checked(chat.room()).is_ok());
    }
}
