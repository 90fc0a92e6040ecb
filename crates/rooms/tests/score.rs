//! The scorecard, against models whose marks are known beforehand.
#![cfg(test)]

use std::time::Duration;

use futures::executor::block_on;
use madang_games::Job;
use madang_llm::{
    CallPart, Cause, Chunk, Failure, Line, Model, Origin, Request, Scripted, ToolCall,
};
use madang_omok::Point;
use madang_rooms::{
    Id,
    score::{Miss, Scorecard, Skill, Subject, Task},
};
use serde_json::{Value, json};

fn card(model: &impl Model, is_quick: bool) -> Scorecard {
    let mut card = Scorecard::new(Id::new(0, 0), "test", is_quick);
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
        for room in ["omok", "chat", "robot", "master"] {
            assert_eq!(json["rooms"][room]["first_try"], 0.0, "{room}");
            assert_eq!(json["rooms"][room]["fallback"], 1.0, "{room}");
        }
        let counsel = &json["rooms"]["counsel"]["skills"];
        assert_eq!(counsel["polite"]["first_try"], 1.0);
        assert_eq!(counsel["banmal"]["fallback"], 1.0);
    }
}

#[test]
fn english_is_neither_polite_nor_banmal() {
    let card = card(&Scripted::new(["That sounds hard."]), true);
    assert_eq!(card.tally(&[Skill::Polite, Skill::Banmal]).count(Origin::Fallback), 2);
}

#[test]
fn transport_errors_are_not_scored() {
    let lines = [Line::default().then_fail(Cause::Server), Line::from("Hm.")];
    let card = card(&Scripted::new(lines), true);
    let omok = card.tally(Subject::Omok.skills());
    assert_eq!((omok.errors, omok.scored(), omok.share(Origin::Fallback)), (1, 2, Some(1.0)));
}

#[test]
fn a_refused_key_ends_the_run() {
    let mut card = card(&Scripted::new([Line::default().then_fail(Cause::BadKey)]), false);
    assert_eq!(
        (card.marks.len(), &card.to_json()["rooms"]["omok"]["first_try"]),
        (3, &Value::Null)
    );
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
    assert_eq!(card.total().scored(), 66);
}

#[test]
fn an_answer_in_good_form_can_still_be_wrong() {
    let card = card(&Reader { is_careless: true }, false);
    for mark in &card.marks {
        match (mark.task.skill, &mark.miss) {
            (Skill::Win | Skill::Block, miss) => assert!(matches!(miss, Some(Miss::Point(_)))),
            (Skill::Verdict, miss) => assert_eq!(miss.is_some(), mark.task.number % 2 == 0),
            _ => {}
        }
    }
    assert_eq!(card.tally(&[Skill::Named]).count(Origin::Fallback), 4);
}

/// Works each answer out from the prompt alone, with rules of its own.
struct Reader {
    is_careless: bool,
}

type Xy = (i32, i32);
const DIRECTIONS: [Xy; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

fn points(line: &str) -> Vec<Xy> {
    let words = line.split(|c: char| !c.is_ascii_alphanumeric());
    let points = words.filter_map(|word| word.parse::<Point>().ok());
    points.map(|point| (point.column().into(), point.row().into())).collect()
}

fn name((x, y): Xy) -> String {
    Point::new(x.try_into().unwrap(), y.try_into().unwrap()).unwrap().to_string()
}

fn listed(text: &str, label: &str) -> Vec<Xy> {
    points(text.lines().find(|line| line.to_lowercase().starts_with(label)).unwrap_or_default())
}

fn run(stones: &[Xy], (x, y): Xy, (dx, dy): Xy) -> Vec<Xy> {
    (1..15)
        .map(|step| (x + step * dx, y + step * dy))
        .take_while(|it| stones.contains(it))
        .collect()
}

fn longest(stones: &[Xy], at: Xy) -> usize {
    let length =
        |(dx, dy): Xy| 1 + run(stones, at, (dx, dy)).len() + run(stones, at, (-dx, -dy)).len();
    DIRECTIONS.map(length).into_iter().max().unwrap()
}

impl Reader {
    fn omok(&self, text: &str) -> Value {
        let (black, white) = (listed(text, "black"), listed(text, "white"));
        let all = (0..15).flat_map(|x| (0..15).map(move |y| (x, y)));
        let mut vacant = all.filter(|at| !black.contains(at) && !white.contains(at));
        let five =
            |at: &Xy| self.is_careless || longest(&black, *at).max(longest(&white, *at)) >= 5;
        json!({ "point": name(vacant.find(five).unwrap_or((0, 0))) })
    }

    fn judge(&self, game: &str, text: &str) -> Value {
        let (mover, at) = text.lines().find_map(|it| it.split_once(" plays: ")).unwrap();
        let (mover, at) = (if mover.ends_with('1') { 1 } else { 2 }, points(at)[0]);
        let [mut own, mut other] =
            [mover, 3 - mover].map(|it| listed(text, &format!("player {it} has")));
        let is_taken = |at: Xy| own.contains(&at) || other.contains(&at);
        let trapped =
            DIRECTIONS.into_iter().flat_map(|(dx, dy)| [(dx, dy), (-dx, -dy)]).flat_map(|way| {
                let line = run(&other, at, way);
                let is_closed =
                    line.last().is_some_and(|(x, y)| own.contains(&(x + way.0, y + way.1)));
                if is_closed && game.contains("othello") { line } else { Vec::new() }
            });
        let trapped: Vec<_> = trapped.collect();
        let valid = !is_taken(at)
            && !self.is_careless
            && (!game.contains("othello") || !trapped.is_empty())
            && (!game.contains("connect-four") || at.1 == 0 || is_taken((at.0, at.1 - 1)));
        let decisive = game.contains("tic-tac-toe") && longest(&own, at) == 3;
        other.retain(|it| !trapped.contains(it));
        own.extend(trapped.into_iter().chain([at]));
        let grid = [(mover, own), (3 - mover, other)].map(|(owner, spots)| {
            spots
                .into_iter()
                .map(|it| json!({ "position": name(it), "owner": owner }))
                .collect::<Vec<_>>()
        });
        let winner = if decisive { mover } else { 0 };
        json!({ "valid": valid, "decisive": decisive, "winner": winner, "reason": "So.", "grid": grid.concat() })
    }
}

impl Model for Reader {
    async fn reply(&self, request: &Request, sink: &mut dyn FnMut(Chunk)) -> Result<(), Failure> {
        let (first, last) = (request.messages[0].text(), request.messages.last().unwrap().text());
        let call = |name: &str, arguments: Value| {
            let call = ToolCall {
                name: name.into(),
                arguments: arguments.to_string(),
                ..Default::default()
            };
            Chunk::Call(CallPart { index: Some(0), call })
        };
        sink(
            match request
                .tools
                .first()
                .map(|tool| (tool.name.as_str(), tool.parameters.to_string()))
            {
                Some(("play_move", _)) => call("play_move", self.omok(last)),
                Some(("judge", _)) => call("judge", self.judge(first, last)),
                Some((_, schema)) if schema.contains("banmal") => {
                    call("reply", json!({ "text": "힘들었겠다." }))
                }
                Some(_) => call("reply", json!({ "text": "힘드셨겠어요." })),
                None => Chunk::Text(match last.split_once("Speaking next: ") {
                    Some(_) if self.is_careless => "1: Hello.".into(),
                    Some((_, speakers)) => format!("{}: Hello.", &speakers[..1]),
                    None => r#"{"x": 0, "z": 3}"#.into(),
                }),
            },
        );
        std::future::ready(Ok(())).await
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }
}
