use madang_rooms::chat::{CardData, Chat, Gap, Imported, Lorebook, Report};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{exchange, marks, now, porch};

fn read(book: &Value) -> (Lorebook, Report) {
    let Ok(Imported::Lore(book, report)) = Imported::read(book.to_string().as_bytes()) else {
        panic!("it is a lorebook")
    };
    (book, report)
}

fn room_with(book: &Value) -> Chat {
    let mut chat = porch();
    chat.set_lorebook(None, read(book).0);
    chat
}

fn woken(book: &Value, text: &str) -> String {
    marks(&exchange(&mut room_with(book), text))
}

fn wakes(mut entry: Value, text: &str) -> bool {
    entry["content"] = format!("{}AWAKE", entry["content"].as_str().unwrap_or_default()).into();
    woken(&json!({ "entries": [entry] }), text).contains("AWAKE")
}

#[test]
fn a_key_matches_inside_korean_and_japanese_and_at_the_start_of_a_latin_word() {
    for (key, found, not_found) in [
        ("등대", "저등대에서|등대지기가", "등 대"),
        ("灯台", "あの灯台の上", "灯り"),
        ("lamp", "Lamps!|lamp을 켜|そのlampは|ｌａｍｐ", "a clamp"),
        ("c++", "I write C++.", "c"),
        ("{{user}}'s cat", "user's cat", "my cat"),
    ] {
        let entry = json!({ "keys": [key] });
        assert!(found.split('|').all(|text| wakes(entry.clone(), text)), "{key}");
        assert!(!wakes(entry, not_found), "{key}");
    }
    assert!(wakes(json!({ "keys": ["등대"], "matchWholeWords": true }), "저등대에서"));
    assert!(!wakes(json!({ "keys": ["lamp"], "matchWholeWords": true }), "lamps"));
    assert!(wakes(json!({ "keys": ["lamp"], "matchWholeWords": false }), "clamp"));
}

#[test]
fn secondary_keys_follow_their_logic() {
    for (logic, expected) in [
        (0, [false, true, true]),
        (1, [true, true, false]),
        (2, [true, false, false]),
        (3, [false, false, true]),
    ] {
        let entry = json!({ "key": ["lamp"], "keysecondary": ["red", "old"], "selective": true, "selectiveLogic": logic });
        assert_eq!(
            ["lamp", "red lamp", "old red lamp"].map(|text| wakes(entry.clone(), text)),
            expected,
            "{logic}"
        );
        assert!(!wakes(entry, "old red"));
    }
    assert!(wakes(
        json!({ "keys": ["lamp"], "secondary_keys": ["red"], "selective": false }),
        "lamp"
    ));
}

#[test]
fn decorators_and_patterns_act_as_specified() {
    for (content, expected) in [
        ("@@activate\n", [true, true]),
        ("@@dont_activate\n", [false, false]),
        ("@@dont_activate\n@@activate\n", [true, true]),
        ("@@activate_only_after 1\n", [false, false]),
        ("@@exclude_keys red,blue\n", [false, false]),
        ("@@additional_keys red,blue\n", [true, false]),
        ("@@additional_keys red\n@@additional_keys blue\n", [false, false]),
        ("@@unheard_of 1\n@@@also_unknown\n@@@dont_activate\n", [false, false]),
        ("@@scan_depth 5\n@@@dont_activate\n", [true, false]),
        ("@@scan_depth 0\n", [false, false]),
    ] {
        let entry = json!({ "keys": ["lamp"], "content": content });
        assert_eq!(
            ["red lamp", "red"].map(|text| wakes(entry.clone(), text)),
            expected,
            "{content}"
        );
    }
    assert!(wakes(json!({ "keys": ["gr[ae]y"], "use_regex": true }), "Grey"));
    assert!(!wakes(
        json!({ "keys": ["뭐?"], "use_regex": true, "extensions": { "display_index": 0 } }),
        "Grey"
    ));
    assert!(!wakes(json!({ "keys": ["/(/"], "use_regex": true }), "/(/"));
    assert!(!wakes(json!({ "keys": ["/a+b/"], "use_regex": true, "constant": true }), "no"));
    assert!(wakes(json!({ "keys": ["x"], "use_regex": true, "constant": true }), "no"));
    assert!(!wakes(json!({ "keys": ["lamp"], "probability": 0, "useProbability": true }), "lamp"));

    let every_other =
        json!({ "entries": [{ "constant": true, "content": "@@activate_only_every 2\nAWAKE" }] });
    let mut chat = room_with(&every_other);
    assert_eq!([(); 3].map(|()| marks(&exchange(&mut chat, "So"))), ["AWAKE", "", "AWAKE"]);
}

#[test]
fn recursion_can_be_switched_off_and_ends_in_a_circle() {
    let mut book = json!({ "entries": [
        { "keys": ["cow"], "content": "COW knows a dog{{hidden_key:moon}}{{// sun}}", "insertion_order": 1 },
        { "keys": ["dog"], "content": "DOG knows a cow and a cat", "insertion_order": 2, "extensions": {} },
        { "keys": ["cat"], "content": "CAT", "insertion_order": 3 },
        { "keys": ["moon"], "content": "MOON", "insertion_order": 4, "extensions": {} },
        { "keys": ["sun"], "content": "SUN", "insertion_order": 5 },
    ] });
    assert_eq!(woken(&book, "cow"), "COW DOG CAT MOON");
    book["entries"][1]["extensions"]["prevent_recursion"] = json!(true);
    book["entries"][3]["extensions"]["exclude_recursion"] = json!(true);
    assert_eq!(woken(&book, "cow"), "COW DOG");
    book["recursive_scanning"] = json!(false);
    assert_eq!(woken(&book, "cow"), "COW");
}

#[test]
fn a_budget_drops_the_lowest_priority_and_else_the_lowest_order() {
    let entry = |mark: &str, order| json!({ "keys": ["lamp"], "content": format!("{mark} {}", "x".repeat(36)), "insertion_order": order });
    let mut book =
        json!({ "token_budget": 20, "entries": [entry("AA", 1), entry("BB", 2), entry("CC", 3)] });
    assert_eq!(woken(&book, "lamp"), "BB CC");
    for (at, priority) in [9, 1, 5].into_iter().enumerate() {
        book["entries"][at]["priority"] = priority.into();
    }
    assert_eq!(woken(&book, "lamp"), "AA CC");
}

#[test]
fn each_programs_lorebook_gives_the_same_request() {
    let books = [
        json!({ "spec": "lorebook_v3", "data": { "entries": [
            { "keys": ["lamp"], "content": "LATE", "insertion_order": 9 }, { "keys": ["oil", "lamp"], "content": "EARLY", "insertion_order": 1 },
        ] } }),
        json!({ "entries": {
            "10": { "key": ["lamp"], "content": "LATE", "order": 9, "position": 1, "selective": true, "keysecondary": [], "scanDepth": null },
            "2": { "key": ["oil", "lamp"], "content": "EARLY", "order": 1, "disable": false },
            "3": { "key": ["lamp"], "content": "OFF", "disable": true },
        } }),
        json!({ "type": "risu", "data": [
            { "key": "lamp", "content": "LATE", "insertorder": 9, "alwaysActive": false }, { "key": "oil, lamp", "content": "EARLY", "insertorder": 1 },
        ] }),
        json!({ "kind": "memory", "entries": [
            { "keywords": ["lamp"], "entry": "LATE", "weight": 9 }, { "keywords": ["oil", "lamp"], "entry": "EARLY", "weight": 1 },
        ] }),
    ];
    for book in books {
        let mut card = CardData::default();
        card.lorebook = Some(read(&book).0);
        assert_eq!(
            woken(&card.to_json(now())["data"]["character_book"], "lamp"),
            "EARLY LATE",
            "{book}"
        );
        assert_eq!([woken(&book, "lamp"), woken(&book, "oil")], ["EARLY LATE", "EARLY"], "{book}");
    }
}

#[test]
fn lore_for_some_characters_only_is_told_to_none() {
    let book = json!({ "entries": { "0": { "key": ["lamp"], "content": "SECRET", "characterFilter": { "names": ["Pip"] } } } });
    assert_eq!(woken(&book, "lamp"), "");
    assert!(read(&book).1.gaps[&Gap::FilteredEntries].contains("lamp"));
}

#[test]
fn a_book_that_is_added_twice_is_there_once() {
    let (book, _) = read(&json!({ "entries": [{ "keys": ["a"], "content": "b" }] }));
    let mut merged = Lorebook::default();
    merged.merge(book.clone());
    merged.merge(book.clone());
    assert_eq!(merged, book);
}

proptest! {
    #[test]
    fn the_index_finds_just_the_keys_that_a_plain_search_does(
        keys in prop::collection::vec("[가나あ]{1,3}", 1..8),
        text in "[가나あ][가나あ ]{0,12}",
    ) {
        let entry = |(key, at): (&String, usize)| json!({ "keys": [key], "content": format!("<{at}>") });
        let book = json!({ "entries": keys.iter().zip(0..).map(entry).collect::<Vec<_>>() });
        let request = exchange(&mut room_with(&book), &text);
        for (at, key) in keys.iter().enumerate() {
            prop_assert_eq!(request[0].contains(&format!("<{at}>")), text.contains(key));
        }
    }
}
