use std::io::{Cursor, Write};

use base64::{Engine, engine::general_purpose::STANDARD};
use madang_rooms::{
    Language,
    chat::{
        Bot, BotId, CardError, CardField, CardFile, CastError, Character, Chat, Gain, Gap,
        ImportError, Imported, LoreEntry, Role, Talkativeness,
    },
    record::{decode, encode},
};
use proptest::prelude::*;
use serde_json::{Value, json};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{edit_room, exchange, marks, now, porch, texts};

const V3: &str = include_str!("../data/card-v3.json");
const PIXEL: &str = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

fn read(file: impl AsRef<[u8]>) -> CardFile {
    let Ok(Imported::Card(card)) = Imported::read(file.as_ref()) else { panic!("it is a card") };
    *card
}

fn character(file: impl AsRef<[u8]>) -> Character {
    Character::new(now(), Role::Bot, read(file).card)
}

fn chat_with(file: impl AsRef<[u8]>) -> Chat {
    Chat::with_character(&character(file), porch().room(), now(), Language::English).unwrap()
}

fn archive(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in files {
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
        zip.write_all(&content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn gaps(card: &CardFile) -> String {
    format!("{:?}", card.report.gaps)
}

#[test]
fn a_card_with_every_field_survives_import_storage_and_export() {
    let stored: Character = decode(&encode(&character(V3))).unwrap();
    let png = stored.card.to_png(&STANDARD.decode(PIXEL).unwrap(), now()).unwrap();
    let again = read(&png).card.to_png(&png, now()).unwrap();
    assert_eq!(png, again);
    let mut expected: Value = serde_json::from_str(V3).unwrap();
    expected["data"]["modification_date"] = json!(now().millis() / 1000);
    assert_eq!(read(png).card.to_json(now()), expected);
}

#[test]
fn an_edit_changes_only_its_own_fields() {
    let mut card = read(V3).card;
    let mut expected = card.to_json(now());
    card.set_text(CardField::DepthPrompt, "She runs.");
    card.set_text(CardField::Examples, &card.text(CardField::Examples));
    card.lorebook.as_mut().unwrap().entries[0].is_private = true;
    card.lorebook.as_mut().unwrap().entries[0].keys.push("light".into());
    expected["data"]["extensions"]["depth_prompt"]["prompt"] = json!("She runs.");
    let entry = &mut expected["data"]["character_book"]["entries"][0];
    entry["keys"] = json!(["lamp", "light"]);
    entry["extensions"]["madang_private"] = json!(true);
    assert_eq!(card.to_json(now()), expected);
    assert!(read(expected.to_string()).card.lorebook.unwrap().entries[0].is_private);
}

#[test]
fn each_field_acts_as_specified() {
    let mut chat = chat_with(V3);
    assert_eq!(chat.room().bots[0].talkativeness, Talkativeness::Chatty);
    edit_room(&mut chat, |room| room.user_name = "Kim".into());
    let request = exchange(&mut chat, "Good evening.");
    assert_eq!(
        marks(&request),
        "CONSTANT DESCRIPTION PERSONALITY SCENARIO EXAMPLE SYSTEM DEPTH FIRST POST"
    );
    for text in [
        "1 is Philippa.",
        "Pip keeps a lighthouse for Kim.",
        "Pip waits",
        "Kim: Tea?\nPip: EX",
        "rhyme. Each message",
    ] {
        assert!(request[0].contains(text), "{text}");
    }
    assert_eq!(request[0].matches("Each message is").count(), 1);
    assert_eq!(request[2], "1: FIRST Hello, Kim.");

    let lore = |chat: &mut Chat, text| {
        marks(&exchange(chat, text)).replace("DESCRIPTION PERSONALITY SCENARIO", "|")
    };
    assert_eq!(
        lore(&mut chat, "The lamp?"),
        "CONSTANT | RECURSED KEYED EXAMPLE SYSTEM FIRST DEPTH DECORATED POST"
    );
    assert_eq!(lore(&mut chat, "A rock by night."), "CONSTANT | EXAMPLE SYSTEM FIRST DEPTH POST");
    assert!(
        lore(&mut chat, "Lamps at night, the Rock, a Booat")
            .contains("KEYED SELECTIVE CASED PATTERN EXAMPLE")
    );
    let greeting = chat.entries()[0].id;
    chat.show_version(greeting, 1);
    assert_eq!(lore(&mut chat, "So."), "CONSTANT | GREETED EXAMPLE SYSTEM SECOND DEPTH POST");
    chat.show_version(greeting, 2);
    assert_eq!(texts(&chat)[0], "THIRD Hello.");

    let card = read(V3).card;
    assert_eq!(
        [Language::Korean, Language::Japanese].map(|it| card.creator_notes(it)),
        ["UNSENT 메모", "UNSENT notes"]
    );
}

#[test]
fn a_system_prompt_takes_the_place_of_our_advice_and_never_of_the_format() {
    let request =
        exchange(&mut chat_with(include_str!("../data/reported/card-lore.json")), "The lamp?");
    assert_eq!(marks(&request), "LOREMARK CONSTMARK SYSMARK POSTMARK");
    assert!(!request[0].contains("Each message is") && request[0].contains("the speaker's number"));
}

#[test]
fn a_character_is_seated_in_a_group_with_its_group_greeting_and_only_once() {
    let mut chat = porch();
    exchange(&mut chat, "Hello");
    let mut pip = character(V3);
    chat.seat(&pip, now()).unwrap();
    let mut book = chat.lorebook(Some(BotId(4))).unwrap().clone();
    let mut secret = LoreEntry::new();
    secret.content = "Written in the room".into();
    book.replace(&LoreEntry::new(), Some(secret));
    chat.set_lorebook(Some(BotId(4)), book);
    pip.card.lorebook.as_mut().unwrap().entries.remove(0);
    pip.card.set_text(CardField::Personality, "CHANGED");
    chat.seat(&pip, now()).unwrap();
    assert_eq!(texts(&chat), ["Hello", "Aye.", "GROUP Hello, all."]);
    let book = chat.lorebook(Some(BotId(4))).unwrap();
    assert_eq!(
        [book.search("in the room").count(), book.search("KEYED").count(), book.entries.len()],
        [1, 0, 9]
    );
    assert_eq!(chat.room().bots.len(), 4);
    chat.say("Pip?", now()).unwrap();
    let request = crate::answer(&mut chat, "1: Oh.\nPip: Aye.");
    assert_eq!(texts(&chat)[4..], ["Oh.", "Aye."]);
    assert_eq!(
        marks(&request),
        "CONSTANT DESCRIPTION CHANGED SCENARIO EXAMPLE SYSTEM DEPTH GROUP POST"
    );
    assert_eq!(marks(&exchange(&mut chat, "Mina?")), "CONSTANT DESCRIPTION CHANGED GROUP");
}

#[test]
fn a_greeting_shows_no_macro_and_no_comment() {
    let chat = chat_with(include_str!("../data/reported/card-macros.json"));
    assert!(["Good morning, User.", "Good evening, User."].contains(&texts(&chat)[0]));
}

#[test]
fn a_name_that_will_not_do_can_be_mended() {
    let mut nameless = character(include_str!("../data/reported/card-no-name.json"));
    assert_eq!(nameless.check(), Err(CastError::Nameless));
    for (name, mended) in
        [("007", "#007"), ("Re: Zero", "Re Zero"), ("user", "user 2"), ("", "Bot")]
    {
        assert_eq!(Bot::usable_name(name, &[]), mended);
        nameless.card.set_text(CardField::Name, mended);
        assert_eq!(nameless.check(), Ok(()));
    }
}

#[test]
fn the_report_names_what_came_in_and_what_does_not_act() {
    let whole = read(V3);
    assert_eq!([Gain::Greetings, Gain::LoreEntries].map(|gain| whole.report.gains[&gain]), [4, 9]);
    assert_eq!(gaps(&whole), r#"{Extensions: {"assets (background)", "other_app"}}"#);

    let entry = json!({ "keys": ["/(?<=a)b/"], "content": "@@keep_activate_after_match\nA", "extensions": { "sticky": 3, "group": "" } });
    let odd = json!({ "spec": "chara_card_v3", "spec_version": "3.1", "data": {
        "name": 7, "first_mes": "It is {{time}}.", "scenario": { "a": 1 }, "character_book": { "entries": [entry, 5] },
        "assets": [{ "type": "icon", "name": "main", "uri": "https://a.example/a.png" }],
    } });
    let odd = read(odd.to_string());
    assert_eq!(odd.card.text(CardField::Name), "7");
    assert_eq!(
        gaps(&odd),
        r#"{LaterVersion: {"3.1"}, UnreadableFields: {"entries", "scenario"}, Picture: {"https://a.example/a.png"}, Macros: {"{{time}}"}, LoreSettings: {"@@keep_activate_after_match", "sticky"}, Patterns: {"/(?<=a)b/"}}"#
    );
}

#[test]
fn a_charx_gives_its_card_and_its_main_picture_and_names_the_rest() {
    assert_eq!(character(include_bytes!("../data/reported/card.charx")).name(), "Pip");
    let asset = |kind, name| json!({ "type": kind, "name": name, "uri": format!("embeded://assets/{name}.png"), "ext": "png" });
    let card = json!({ "spec": "chara_card_v3", "data": { "name": "Pip", "assets": [asset("emotion", "sad"), asset("icon", "main")] } });
    let files = [
        ("card.json", card.to_string()),
        ("assets/main.png", "face".into()),
        ("assets/sad.png", "tears".into()),
    ];
    let zipped = |folder: &str| {
        archive(files.clone().map(|(path, text)| (format!("{folder}{path}"), text.into())))
    };
    for file in [zipped(""), zipped("Pip/"), [b"\xff\xd8\xff a photo", &*zipped("")].concat()] {
        let read = read(file);
        assert_eq!(read.image.as_deref(), Some(&b"face"[..]));
        assert_eq!(gaps(&read), r#"{Assets: {"assets/sad.png"}}"#);
        assert_eq!(
            read.card.to_json(now())["data"]["assets"],
            json!([{ "type": "icon", "name": "main", "uri": "ccdefault:", "ext": "png" }])
        );
    }
    assert!(!read(V3).report.gaps.contains_key(&Gap::Assets));
}

#[test]
fn a_charx_has_limits() {
    let card = |content: Vec<u8>| archive([("card.json".into(), content)]);
    // The sizes that an archive states stand 24 bytes into an entry of its directory.
    let stating = |mut file: Vec<u8>, size: u32| {
        let at = file.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap() + 24;
        file[at..at + 4].copy_from_slice(&size.to_le_bytes());
        file
    };
    let bomb = card(vec![b' '; 32_000_001]);
    for (file, error) in [
        (
            archive((0..=Imported::MAX_FILES).map(|it| (it.to_string(), Vec::new()))),
            ImportError::TooManyFiles,
        ),
        (stating(card(V3.into()), 500_000_001), ImportError::UnpacksTooLarge),
        (bomb.clone(), ImportError::UnpacksTooLarge),
        (card(V3.into())[..200].into(), ImportError::DamagedArchive),
        (archive([("notes.txt".into(), Vec::new())]), CardError::NotACard.into()),
    ] {
        assert_eq!(Imported::read(&file).err(), Some(error));
    }
    assert!(Imported::read(&stating(bomb, 10)).is_err());
}

#[test]
fn fields_as_editors_save_them_are_read_alike() {
    let clean = json!({ "name": "Pip", "first_mes": "Hi", "alternate_greetings": ["Yo"], "character_book": { "scan_depth": 1, "entries": [
        { "keys": ["lamp", "light"], "content": "ON", "insertion_order": 2, "enabled": true },
        { "keys": ["lamp"], "content": "OFF", "enabled": false },
    ] } });
    let loose = json!({ "spec": "chara_card_v2", "first_mes": "Hi", "data": { "name": " Pip ", "scenario": null, "alternate_greetings": "Yo", "character_book": { "scan_depth": "1", "entries": {
        "0": { "keys": "lamp, light", "content": "ON", "insertion_order": "2.0", "enabled": 1 },
        "1": { "keys": ["lamp"], "content": "OFF", "enabled": "False" },
    } } } });
    let [clean, loose] = [clean, loose].map(|card| {
        let mut chat = chat_with(card.to_string());
        (chat.entries()[0].round().unwrap().version(), exchange(&mut chat, "Light!"))
    });
    assert_eq!(clean, loose);
    assert_eq!((clean.0, &*marks(&clean.1)), ((0, 2), "ON"));
}

proptest! {
    #[test]
    fn a_damaged_archive_never_gives_another_card(at: prop::sample::Index, byte: u8) {
        let mut file = include_bytes!("../data/reported/card.charx").to_vec();
        let whole = read(&file).card;
        *at.get_mut(&mut file) = byte;
        if let Ok(Imported::Card(read)) = Imported::read(&file) {
            prop_assert_eq!(read.card, whole);
        }
    }

    #[test]
    fn any_value_in_any_field_is_survived(
        field in prop::sample::select(vec![
            "name", "first_mes", "alternate_greetings", "tags", "assets", "assets/0", "extensions", "extensions/depth_prompt",
            "character_book", "character_book/entries", "character_book/token_budget", "character_book/scan_depth",
            "character_book/entries/0/keys", "character_book/entries/0/extensions", "character_book/entries/0/insertion_order",
        ]),
        value in prop::sample::select(vec![json!(null), json!(-1e300), json!(1e300), json!("x"), json!([[1], {}]), json!({ "a": [] }), json!(true)]),
    ) {
        let mut card: Value = serde_json::from_str(V3).unwrap();
        *card["data"].pointer_mut(&format!("/{field}")).unwrap() = value;
        let mut odd = character(card.to_string());
        odd.card.set_text(CardField::Name, "Pip");
        odd.card.set_text(CardField::DepthPrompt, "Deep");
        let mut chat = Chat::with_character(&odd, porch().room(), now(), Language::English).unwrap();
        prop_assert!(marks(&exchange(&mut chat, "lamp")).contains("DESCRIPTION"));
        prop_assert_eq!(read(odd.card.to_json(now()).to_string()).card.text(CardField::DepthPrompt), "Deep");
    }
}

#[test]
fn lore_for_a_greeting_goes_by_the_cards_own_numbers() {
    let mut chat = porch();
    chat.seat(&character(V3), now()).unwrap();
    let woken = [0, 1, 2].map(|version| {
        chat.show_version(chat.entries()[0].id, version);
        marks(&exchange(&mut chat, "Mina?")).contains("GREETED")
    });
    assert_eq!(woken, [false, false, true]);
}

#[test]
fn agnais_own_format_is_refused_and_not_half_read() {
    let file = json!({ "name": "Pip", "scenario": "A storm", "persona": {}, "sampleChat": "" });
    assert_eq!(Imported::read(file.to_string().as_bytes()).err(), Some(CardError::NotACard.into()));
}
