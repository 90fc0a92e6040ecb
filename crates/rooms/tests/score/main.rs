//! The scorecard, against models whose marks are known beforehand.
#![cfg(test)]

mod reader;

use std::time::Duration;

use futures::executor::block_on;
use madang_games::Job;
use madang_llm::{Cause, Chunk, Failure, Line, Message, Model, Origin, Request, Scripted};
use madang_rooms::{
    Id,
    score::{Exercise, Miss, Scorecard, Skill, Subject, Task},
};
use reader::Reader;
use serde_json::{Value, json};

fn card(model: &impl Model, is_quick: bool) -> Scorecard {
    card_of_set(model, is_quick, false)
}

fn card_of_set(model: &impl Model, is_quick: bool, is_held_out: bool) -> Scorecard {
    let mut card = Scorecard::new(Id::new(0, 0), "test", is_quick);
    card.is_held_out = is_held_out;
    while card.obstacle().is_none()
        && let Some(task) = card.next_task()
    {
        let rules = async |job: Job| job.run(&mut || false);
        card.marks.push(block_on(task.put_to(model, rules)).unwrap());
    }
    card
}

#[test]
fn one_polite_sentence_passes_only_where_it_should() {
    for is_quick in [true, false] {
        let json = card(&Scripted::new(["많이 힘드셨겠어요."]), is_quick).to_json();
        for room in ["chat", "robot", "master"] {
            assert_eq!(json["rooms"][room]["first_try"], 0.0, "{room}");
            assert_eq!(json["rooms"][room]["fallback"], 1.0, "{room}");
        }
        for skill in ["legal", "win", "block", "words"] {
            assert_eq!(json["rooms"]["omok"]["skills"][skill]["fallback"], 1.0, "{skill}");
        }
        let counsel = &json["rooms"]["counsel"]["skills"];
        assert_eq!(counsel["polite"]["first_try"], 1.0);
        assert_eq!(counsel["banmal"]["fallback"], 1.0);
    }
}

#[test]
fn english_is_neither_polite_nor_banmal() {
    let card = card(&Scripted::new(["That sounds hard."]), true);
    for exercise in [Exercise::Polite, Exercise::Banmal, Exercise::Tone] {
        assert_eq!(card.tally_of(exercise).share(Origin::Fallback), Some(1.0));
    }
}

#[test]
fn transport_errors_are_not_scored() {
    let lines = [Line::default().then_fail(Cause::Server), Line::from("Hm.")];
    let card = card(&Scripted::new(lines), true);
    let omok = card.tally(Subject::Omok.skills());
    assert_eq!((omok.errors, omok.scored()), (1, 5));
    assert_eq!(card.tally_of(Exercise::Legal).share(Origin::Fallback), None);
}

#[test]
fn a_refused_key_ends_the_run() {
    let mut card = card(&Scripted::new([Line::default().then_fail(Cause::BadKey)]), false);
    assert_eq!(
        (card.marks.len(), &card.to_json()["rooms"]["omok"]["first_try"]),
        (3, &Value::Null)
    );
    assert_eq!(card.to_json()["complete"], false);
    card.forget_errors();
    assert_eq!(card.next_task(), Task::all(false).first().copied());
}

#[test]
fn every_model_meets_the_same_tasks_within_the_stated_requests() {
    let [first, second] = [(); 2].map(|()| Scripted::new([""]));
    card(&first, false);
    card(&second, false);
    assert_eq!(first.requests(), second.requests());
    assert_eq!(first.requests().len(), Task::all(false).len() * Task::MAX_REQUESTS);
}

#[test]
fn a_perfect_player_scores_full_marks() {
    let card = card(&Reader { is_careless: false }, false);
    let flawed: Vec<_> = card.marks.iter().filter(|it| it.result != Ok(Origin::FirstTry)).collect();
    assert!(flawed.is_empty(), "{:#?}", flawed[0]);
    assert_eq!(card.total().scored(), 91);
}

#[test]
fn an_answer_in_good_form_can_still_be_wrong() {
    let card = card(&Reader { is_careless: true }, false);
    for mark in &card.marks {
        match (mark.task.exercise().unwrap(), &mark.miss) {
            (Exercise::Win | Exercise::Block, miss) => {
                assert!(matches!(miss, Some(Miss::Point(_))));
            }
            (Exercise::Verdict, miss) => assert_eq!(miss.is_some(), mark.task.number % 2 == 0),
            (Exercise::Words | Exercise::Setup | Exercise::Module, _) => {
                assert!(mark.is_wrong_answer(), "{mark:#?}");
            }
            _ => {}
        }
    }
    assert_eq!(card.tally(&[Skill::Named]).count(Origin::Fallback), 5);
}

#[test]
fn a_card_from_the_first_release_keeps_its_own_tasks() {
    for (is_quick, count) in [(true, 15), (false, 66)] {
        let stored =
            json!({ "id": Id::new(0, 0), "model": "m", "is_quick": is_quick, "marks": [] });
        assert_eq!(serde_json::from_value::<Scorecard>(stored).unwrap().tasks().len(), count);
    }
}

#[test]
fn the_held_out_tasks_are_as_many_and_all_different() {
    let asked = [false, true].map(|is_held_out| {
        let model = Scripted::new([""]);
        card_of_set(&model, false, is_held_out);
        model.requests()
    });
    assert_eq!(asked[0].len(), asked[1].len());
    // A small board has few positions, so a few may be the same.
    let shared = asked[1].iter().filter(|request| asked[0].contains(request));
    assert!(
        shared
            .into_iter()
            .all(|request| request.tools.first().is_some_and(|it| it.name == "judge"))
    );
}

#[test]
fn copying_an_example_from_the_prompt_passes_no_task() {
    for prefers_fields in [false, true] {
        let card = card(&Parrot { prefers_fields }, false);
        let passed: Vec<_> =
            card.marks.iter().filter(|it| it.result != Ok(Origin::Fallback)).collect();
        assert!(passed.is_empty(), "{:#?}", passed[0]);
    }
}

/// Answers with the last example in its prompt: a module, a JSON object or a line of chat.
struct Parrot {
    prefers_fields: bool,
}

impl Model for Parrot {
    async fn reply(&self, request: &Request, sink: &mut dyn FnMut(Chunk)) -> Result<(), Failure> {
        let example = request.messages.iter().rev().map(Message::text).find_map(|text| {
            let object = || Some(&text[text.rfind("{\"")?..=text.rfind('}')?]);
            match text {
                _ if text.starts_with("```js") => Some(text),
                _ if text.contains("\"1: Hello\"") => Some("1: Hello"),
                _ => object(),
            }
        });
        sink(Chunk::Text(example.unwrap_or_default().into()));
        std::future::ready(Ok(())).await
    }

    fn prefers_fields(&self) -> bool {
        self.prefers_fields
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }
}
