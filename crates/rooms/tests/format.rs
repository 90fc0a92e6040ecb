//! The `number: content` format.
#![cfg(test)]

use madang_rooms::chat::Script;
use proptest::prelude::*;
use serde_json::Value;

const NAMES: [&str; 3] = ["Alex", "Mina", "준호"];

fn pairs(script: &Script) -> Vec<(usize, &str)> {
    script.messages.iter().map(|said| (said.speaker, said.text.as_str())).collect()
}

#[test]
fn every_listed_reply_is_read_right() {
    let cases = include_str!("data/replies.jsonl").lines();
    assert_eq!(cases.clone().count(), 61);
    for case in cases.map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let list = |field: &str| case[field].as_array().unwrap().iter();
        let names: Vec<_> = list("bots").map(|name| name.as_str().unwrap()).collect();
        let expected: Vec<_> = list("expect")
            .map(|said| {
                (
                    said["speaker"].as_u64().unwrap().try_into().unwrap(),
                    said["text"].as_str().unwrap(),
                )
            })
            .collect();
        let script = Script::read(case["reply"].as_str().unwrap(), &names);
        assert_eq!(pairs(&script), expected, "{}", case["name"]);
    }
}

#[test]
fn every_form_of_label_is_one() {
    let labels = "2:|2 :|**2:**|**2**:|[2]:|[2]|**[2]**|Bot 2:|CHATBOT 2:|챗봇 2:|봇2:|2번:|2번 챗봇:|2番：|\
        ボット２：|2 (Mina):|2（ミナ）：|Mina(2):|mina :|- **Mina**:|　2:|2: **Mina:**|[2] Mina:|**Bot 2 (Mina):**|\
        **2: Mina**:|**2: Mina:**|**2. Mina**|Mina (smiling):|**Mina（笑）**：|2: Mina (smiling):";
    for label in labels.split('|') {
        let script = Script::read(&format!("1: a\n{label} b"), &NAMES);
        assert_eq!(pairs(&script), [(1, "a"), (2, "b")], "{label}");
    }
}

#[test]
fn lookalikes_are_text() {
    let lines = "2:1|2024: a year|2. b|2) b|Step 3: b|1단계: b|Minaret: b|Mina said: b|[2](https://a.example)|\
        **2: b**|Robot 2: b|Users: b|2 bots: b|> 2: b|`2: b`|-2: b|wait---|2:30에 보자|2:30분쯤|2:30pm|7:30일어나기|2:1로 이겼어|~~~";
    for line in lines.split('|') {
        let text = format!("a\n{line}");
        assert_eq!(pairs(&Script::read(&format!("1: {text}"), &NAMES)), [(1, &*text)]);
    }
}

#[test]
fn an_amount_straight_after_a_label_is_no_time() {
    for text in
        ["3시에 보자", "10시 어때", "5분 뒤", "3時に会おう", "2人で", "3pm works", "1000万だよ"]
    {
        let script = Script::read(&format!("1: a\n2:{text}"), &NAMES);
        assert_eq!(pairs(&script), [(1, "a"), (2, text)]);
    }
}

#[test]
fn fences_and_rules() {
    for (reply, expected) in [
        ("1: a\n\n---\n\n2: b\n---\n", vec![(1, "a"), (2, "b")]),
        ("1: a\n---\nb\n2: ...", vec![(1, "a\n---\nb"), (2, "...")]),
        ("1: ```\n2: x\n```\n3: b", vec![(1, "```\n2: x\n```"), (3, "b")]),
        ("1: a\n~~~\n```\n2: x\n~~~\n3: b", vec![(1, "a\n~~~\n```\n2: x\n~~~"), (3, "b")]),
        ("1: a\n~~~\n2: b\n~~~\n3: c", vec![(1, "a\n~~~"), (2, "b\n~~~"), (3, "c")]),
        ("1: ~~~\n2: b", vec![(1, "~~~"), (2, "b")]),
        ("1: a\n~~~\nb\n2: c", vec![(1, "a\n~~~\nb"), (2, "c")]),
        ("1: ~~~ 좋아\n2: ```x```\n3: b", vec![(1, "~~~ 좋아"), (2, "```x```"), (3, "b")]),
        ("Here:\n```\n\n1: a\n2: b", vec![(1, "a"), (2, "b")]),
        ("```\n1: a\n```py\n2: x\n```\n3: b\n```", vec![(1, "a\n```py\n2: x\n```"), (3, "b")]),
        ("```\n1: a\n```\n2: x\n```\n3: b\n```", vec![(1, "a\n```\n2: x\n```"), (3, "b")]),
        ("```\nx\n2: y\n```\n3: b", vec![(3, "b")]),
    ] {
        assert_eq!(pairs(&Script::read(reply, &NAMES)), expected, "{reply}");
    }
}

#[test]
fn a_line_is_held_until_it_is_decided() {
    let so_far = |tail: &str| Script::read_so_far(&format!("1: a\n{tail}"), &NAMES);
    for tail in [
        "2", "2:", "**2", "**2:*", "Mi", "Bot ", "2 (Mi", "2: Mina", "--", "``", "0:", "[2]", "2:3",
    ] {
        assert_eq!(pairs(&so_far(tail)), [(1, "a")], "{tail}");
    }
    assert_eq!(pairs(&so_far("2:30 ")), [(1, "a\n2:30")]);
    assert_eq!(pairs(&so_far("Mik")), [(1, "a\nMik")]);
    assert_eq!(pairs(&so_far("2: b")), [(1, "a"), (2, "b")]);
}

proptest! {
    #[test]
    fn what_has_been_shown_is_never_taken_back(
        reply in "1: a(\n|\n\n|\r\n|[0-4]|:|：| |\\*\\*|Mina|준호|User|Bot |\\[|\\]|\\(|\\)|가|시|분|\\.|x){0,24}",
    ) {
        let whole = Script::read(&reply, &NAMES).messages;
        for (end, _) in reply.char_indices() {
            let shown = Script::read_so_far(&reply[..end], &NAMES).messages;
            prop_assert!(shown.len() <= whole.len());
            for (early, late) in shown.iter().zip(&whole) {
                prop_assert!(early.speaker == late.speaker && late.text.starts_with(&early.text));
            }
        }
    }

    #[test]
    fn messages_are_trimmed_and_spoken_by_bots(reply in "(\\PC|\n|```|<think>|</think>|[0-9]: |---){0,30}") {
        for script in [Script::read(&reply, &NAMES), Script::read_so_far(&reply, &NAMES)] {
            for (speaker, text) in pairs(&script) {
                prop_assert!((1..=3).contains(&speaker) && !text.is_empty() && text == text.trim());
            }
        }
    }
}
