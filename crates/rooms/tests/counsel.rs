//! The counsellor, and the check of its tone.
#![cfg(test)]

use madang_llm::{CallPart, Cause, Chunk, Line, Origin, Request, Scripted, ToolCall};
use madang_rooms::{
    Id, Language, Pause,
    counsel::{Counsel, SayError, Settings, suggests_self_harm},
    tone::{Lapse, Register, Tone},
};
use proptest::prelude::*;
use serde_json::json;

fn reply(text: &str) -> Line {
    Line::call("reply", &json!({ "text": text }))
}

fn tone(register: Register) -> Tone {
    Tone { register: Some(register), ..Tone::default() }
}

fn banmal() -> Settings {
    let mut settings = Settings::default();
    settings.tone = Tone { is_brief: true, ..tone(Register::Casual) };
    settings
}

fn talk(
    counsel: &mut Counsel,
    settings: &Settings,
    text: &str,
    lines: impl IntoIterator<Item = Line>,
) -> Vec<Request> {
    let (model, now) = (Scripted::new(lines), Id::new(0, 0));
    counsel.say(text, settings, now).unwrap();
    let (ticket, mut question) = counsel.next_reply(settings, Language::Korean).unwrap();
    let outcome = model.answer(&mut question);
    counsel.settle(ticket, question, &outcome, now).unwrap();
    model.requests()
}

#[test]
fn a_polite_reply_is_repaired_into_banmal_in_two_requests_and_one_turn() {
    for lines in [
        [reply("힘드셨겠어요."), reply("힘들었겠다.")],
        ["힘드셨겠어요.".into(), "힘들었겠다.".into()],
    ] {
        let mut counsel = Counsel::default();
        let requests = talk(&mut counsel, &banmal(), "피곤해", lines);
        let schema = &requests[0].tools[0].parameters;
        assert!(requests[0].must_call && schema["required"] == json!(["text"]));
        assert!(
            ["반말", "two sentences"]
                .iter()
                .all(|part| schema["properties"]["text"]["description"].to_string().contains(part))
        );
        assert_eq!((requests.len(), counsel.turns_left(&banmal())), (2, 19));
        assert_eq!(
            (&*counsel.notes()[1].text, counsel.notes()[1].origin),
            ("힘들었겠다.", Some(Origin::Repaired))
        );
    }
}

#[test]
fn a_reply_that_still_fails_is_shown_and_marked() {
    let mut counsel = Counsel::default();
    assert_eq!(talk(&mut counsel, &banmal(), "피곤해", [reply("그래. 쉬세요. 알겠지?")]).len(), 3);
    assert_eq!(counsel.notes()[1].origin, Some(Origin::Fallback));
    assert_eq!(counsel.notes()[1].lapses, [Lapse::NotCasual("쉬세요.".into()), Lapse::TooLong(3)]);
}

#[test]
fn the_context_is_the_last_four_messages_and_turns_run_out() {
    let (mut counsel, mut settings) = (Counsel::default(), Settings::default());
    (settings.daily_turns, settings.concern) = (4, "sleep".into());
    talk(&mut counsel, &settings, "lost", [Line::default().then_fail(Cause::Busy)]);
    let last = ["a", "b", "c", "d"]
        .map(|text| talk(&mut counsel, &settings, text, [reply("Yes.")]))
        .into_iter()
        .last()
        .unwrap();
    let texts: Vec<_> = last[0].messages.iter().map(madang_llm::Message::text).collect();
    assert!(texts[0].contains("concern: sleep"));
    assert_eq!(texts[1..], ["b", "Yes.", "c", "Yes.", "d"]);
    assert_eq!(counsel.say("e", &settings, Id::new(0, 0)), Err(SayError::NoTurns));
}

#[test]
fn a_message_sent_during_a_reply_comes_after_it() {
    let (mut counsel, settings, now) = (Counsel::default(), Settings::default(), Id::new(0, 0));
    counsel.say("a", &settings, now).unwrap();
    let (ticket, mut question) = counsel.next_reply(&settings, Language::English).unwrap();
    counsel.say("b", &settings, now).unwrap();
    let outcome = Scripted::new([reply("Yes.")]).answer(&mut question);
    counsel.settle(ticket, question, &outcome, Id::new(9, 9)).unwrap();
    counsel.merge(Vec::new());
    let texts: Vec<_> = counsel.notes().iter().map(|note| &*note.text).collect();
    assert_eq!((texts, counsel.is_unanswered()), (vec!["a", "Yes.", "b"], true));
}

#[test]
fn japanese_good_wishes_are_polite_enough() {
    for text in ["ゆっくり休めますように。", "どうぞお大事に。", "ご無理なさらず。"]
    {
        assert_eq!(tone(Register::Polite).lapses(text), [], "{text}");
    }
}

#[test]
fn signs_of_self_harm_are_noticed_in_each_language() {
    for text in [
        "I don’t want to live",
        "thinking of SELF-HARM",
        "그냥 죽고 싶어",
        "죽고싶다",
        "もう消えたい",
        "I cut my wrists",
        "I don't want to be here anymore",
        "もう死ぬしかない",
    ] {
        assert!(suggests_self_harm(text), "{text}");
    }
    for text in ["my phone died", "배고파 죽겠어", "死ぬほど眠い"] {
        assert!(!suggests_self_harm(text), "{text}");
    }
}

/// A sentence is judged right only if it passes under its own level and fails under the other.
#[test]
fn the_tone_check_is_right_on_95_percent_of_model_labelled_sentences() {
    let cases: Vec<_> = include_str!("data/speech-levels.tsv")
        .lines()
        .map(|line| line.split_once('\t').unwrap())
        .collect();
    let is_wrong = |(label, sentence): &&(&str, &str)| {
        let passes = [Register::Polite, Register::Casual]
            .map(|register| tone(register).lapses(sentence).is_empty());
        passes != [*label == "polite", *label == "casual"]
    };
    let wrong: Vec<_> = cases.iter().filter(is_wrong).collect();
    println!("{} of {} wrong: {wrong:#?}", wrong.len(), cases.len());
    assert!(cases.len() >= 200 && wrong.len() * 20 <= cases.len());
}

proptest! {
    #[test]
    fn no_quotation_changes_a_verdict(quoted in "[가-힣ぁ-ん .!?]{0,20}") {
        let sentence = format!("“{quoted}”라고 말해 봐.");
        prop_assert!(banmal().tone.lapses(&sentence).is_empty());
        prop_assert_eq!(tone(Register::Polite).lapses(&sentence).len(), 1);
    }

    #[test]
    fn any_text_passes_an_empty_tone(text in "(\\PC|[\"'.(「요す\n]){0,40}") {
        banmal().tone.lapses(&text);
        prop_assert!(Tone::default().lapses(&text).is_empty());
    }
}

#[test]
fn a_call_that_the_length_limit_cuts_keeps_its_words() {
    let call = ToolCall {
        name: "reply".into(),
        arguments: r#"{"text": "힘들었"#.into(),
        ..ToolCall::default()
    };
    let line = Line::default().and(Chunk::Call(CallPart { index: None, call })).and(Chunk::Cut);
    let mut counsel = Counsel::default();
    assert_eq!(talk(&mut counsel, &banmal(), "안녕", [line]).len(), 1);
    assert_eq!(counsel.notes()[1].text, "힘들었");
    assert_eq!(counsel.pause(), Some(&Pause::Failed(Cause::Cut.into())));
}
