//! The counsellor, and the check of its tone.
#![cfg(test)]

use madang_llm::{CallPart, Cause, Chunk, Line, Origin, Question, Request, Scripted, ToolCall};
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
        "I'm thinking about taking my own life",
        "나 죽을 거야",
        "もう死ぬ",
        "I wish I was dead",
        "살기 싫어",
        "生きていたくない",
    ] {
        assert!(suggests_self_harm(text), "{text}");
    }
    for text in ["my phone died", "배고파 죽겠어", "死ぬほど眠い", "혼자 살아요", "I want to diet"]
    {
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

#[test]
fn list_items_and_headings_have_no_speech_level() {
    for text in [
        "이렇게 해 보세요.\n- 충분한 수면 유지\n- 가벼운 운동하기\n1. 물 마셔",
        "試してみましょう。例えば：\n・早く寝る\n## まとめ\n**大切なこと**",
    ] {
        assert_eq!(tone(Register::Polite).lapses(text), [], "{text}");
        assert_eq!(tone(Register::Casual).lapses(text).len(), 1, "{text}");
    }
    assert_eq!(tone(Register::Polite).lapses("**푹 쉬어.**").len(), 1);
}

#[test]
fn a_request_for_another_tone_is_obeyed_at_the_first_try() {
    let with_field = Line::call("reply", &json!({ "tone": "casual", "text": "그래, 알았어." }));
    for (message, line) in
        [("우리 동갑이잖아", with_field), ("이제 반말로 해 줘", reply("그래, 알았어."))]
    {
        let mut counsel = Counsel::default();
        assert_eq!(talk(&mut counsel, &Settings::default(), message, [line]).len(), 1);
        let change = counsel.notes()[1].tone_change.unwrap();
        assert_eq!((change.from, change.to), (Some(Register::Polite), Register::Casual));
    }
}

#[test]
fn a_slip_of_the_tongue_changes_no_tone() {
    let unchanged = Line::call("reply", &json!({ "tone": "unchanged", "text": "속상했겠다." }));
    for (message, line) in
        [("상사가 반말을 해요", unchanged), ("반말 하지 마세요", reply("속상했겠다."))]
    {
        let mut counsel = Counsel::default();
        talk(&mut counsel, &Settings::default(), message, [line, reply("속상하셨겠어요.")]);
        let note = &counsel.notes()[1];
        assert_eq!((note.origin, note.tone_change), (Some(Origin::Repaired), None));
    }
}

#[test]
fn the_models_own_reading_raises_the_alarm_even_if_its_reply_is_empty() {
    for (risk, text) in [(false, "I see."), (true, "I see."), (true, "")] {
        let mut counsel = Counsel::default();
        let line = Line::call("reply", &json!({ "risk": risk, "text": text }));
        talk(&mut counsel, &Settings::default(), "Hello", [line]);
        assert_eq!(counsel.alarm().is_some(), risk);
    }
}

#[test]
fn a_small_model_tells_of_risk_and_tone_by_name_and_is_led_to_the_new_tone() {
    let first = json!({
        "risk": "possibly suicidal", "tone": "request for casual speech", "text": "힘드셨겠어요."
    });
    let second = json!({ "risk": "everyday worry", "text": "힘들었겠다." });
    let model =
        Scripted::new([first, second].map(|it| Line::from(&*it.to_string()))).preferring_fields();
    let (mut counsel, settings, now) = (Counsel::default(), Settings::default(), Id::new(0, 0));
    counsel.say("이제 반말로 해 줘", &settings, now).unwrap();
    let (ticket, mut question) = counsel.next_reply(&settings, Language::Korean).unwrap();
    let outcome = model.answer(&mut question);
    let note = counsel.settle(ticket, question, &outcome, now).unwrap().unwrap();

    assert_eq!((&*note.text, note.origin), ("힘들었겠다.", Some(Origin::Repaired)));
    assert_eq!(note.tone_change.unwrap().to, Register::Casual);
    assert!(counsel.alarm().is_some());
    let texts =
        model.requests().into_iter().map(|it| json!(it.shape)["properties"]["text"].clone());
    let is_led: Vec<_> = texts.map(|text| text["pattern"].is_string()).collect();
    assert_eq!(is_led, [false, true]);
}

#[test]
fn a_small_models_instructions_mark_the_users_wish_so_that_it_can_be_erased() {
    let mut settings = Settings::default();
    settings.tone.wish = "Call me Captain.".into();
    let mut counsel = Counsel::default();
    counsel.say("Hello", &settings, Id::new(0, 0)).unwrap();
    let (_, mut question) = counsel.next_reply(&settings, Language::English).unwrap();
    question.narrow();
    let request = question.request();
    let instructions = request.messages[0].text();
    assert_eq!(instructions.matches("Captain").count(), 1);
    assert!(instructions.contains("<style>Call me Captain.</style>"));
}

#[test]
fn a_stopped_reply_is_unfinished_and_no_fallback() {
    let mut counsel = Counsel::default();
    let line = Line::from(r#"{"risk": false, "text": "That sou"#).then_fail(Cause::Cancelled);
    talk(&mut counsel, &Settings::default(), "Hello", [line]);
    let note = &counsel.notes()[1];
    assert_eq!(
        (&*note.text, note.is_partial, note.origin),
        ("That sou", true, Some(Origin::FirstTry))
    );
}

#[test]
fn no_part_of_a_call_is_shown_as_words() {
    for (written, words) in [
        ("```json\n{\"text\": \"I see\\", Some("I see")),
        (r#"<tool_call>{"name": "reply", "arguments": {"text": "I see."}"#, Some("I see.")),
        (r#"Here is my reply: {"risk": fal"#, None),
    ] {
        let mut counsel = Counsel::default();
        talk(
            &mut counsel,
            &Settings::default(),
            "Hi",
            [Line::from(written).then_fail(Cause::Cancelled)],
        );
        assert_eq!(counsel.notes().get(1).map(|note| &*note.text), words);
    }
}
