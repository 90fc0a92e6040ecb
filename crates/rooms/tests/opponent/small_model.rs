//! The same opponent, asked for fields as a small model is.

use serde_json::Value;

use super::*;

fn serve_small(table: &mut Table, lines: &[Value]) -> (Vec<Fault>, Vec<Request>) {
    let lines = lines.iter().map(|json| Line::from(json.to_string().as_str()));
    serve_with(table, &Scripted::new(lines).preferring_fields())
}

#[test]
fn a_small_model_names_a_direction_and_code_counts() {
    let mut table = saying("put mine one to the left of h8", "h8i9");
    let reading =
        json!({ "kind": "move by a direction", "from": "h8", "direction": "left", "steps": 1 });
    let (faults, requests) =
        serve_small(&mut table, &[reading, json!({ "point": "a1", "say": "So." })]);
    assert_eq!((moves(&table), faults, requests.len()), ("h8i9g8a1".into(), vec![], 2));
    let points = serde_json::to_string(&requests[1].shape).unwrap();
    assert!(points.contains(r#""a1""#) && !points.contains(r#""g8""#));
}

#[test]
fn code_counts_from_either_sides_stones_and_from_the_edges() {
    let beside = |from| json!({ "kind": "move by a direction", "from": from, "direction": "right", "steps": 2 });
    let counted =
        json!({ "kind": "move by column and row", "column_from_left": 3, "row_from_bottom": 5 });
    for (words, reading, meant) in [
        ("two right of my last", beside("user's last stone"), "j9"),
        ("two right of my first", beside("user's first stone"), "j8"),
        ("two right of your last", beside("bot's last stone"), "j10"),
        ("two right of your first", beside("bot's first stone"), "k9"),
        ("third column, fifth row", counted, "c5"),
        (
            "위에서 세 번째, 오른쪽에서 두 번째",
            json!({ "kind": "move by column and row", "column_from_right": 2, "row_from_top": 3 }),
            "n13",
        ),
    ] {
        let mut table = saying(words, "h8i9h9h10");
        serve_small(&mut table, &[reading]);
        assert_eq!(table.talk().offer(), Some(Offer::Move(point(meant))), "{words}");
    }
}

#[test]
fn a_small_model_is_offered_only_the_terms_that_the_user_mentions() {
    for (words, terms) in [
        ("let's start over", vec![]),
        ("new game on 19 lines", vec!["lines"]),
        ("new game on 19x19", vec!["lines"]),
        ("new game on 15x20", vec!["columns"]),
        ("15 is too small, make it 20", vec!["lines", "columns"]),
        ("렌주룰로 새로 하자, 내가 백", vec!["rule", "user_colour"]),
    ] {
        let mut table = saying(words, "h8i9");
        let (_, requests) = serve_small(&mut table, &[json!({ "kind": "start a new game" })]);
        let shape = serde_json::to_string(&requests[0].shape).unwrap();
        let offered =
            ["lines", "columns", "rule", "user_colour"].into_iter().filter(|it| shape.contains(it));
        assert_eq!(offered.collect::<Vec<_>>(), terms, "{words}");
    }
}

#[test]
fn a_small_model_starts_a_rectangle_and_code_counts_from_its_edges() {
    let mut table = saying("new game on 20x15", "");
    serve_small(&mut table, &[json!({ "kind": "start a new game", "columns": 20, "rows": 15 })]);
    table.say("let's start over", now()).unwrap();
    serve_small(&mut table, &[json!({ "kind": "start a new game" })]);
    assert_eq!(table.game().size(), Size::new(20, 15).unwrap());
    table.say("위에서 세 번째, 오른쪽에서 두 번째", now()).unwrap();
    let counted =
        json!({ "kind": "move by column and row", "column_from_right": 2, "row_from_top": 3 });
    serve_small(&mut table, &[counted]);
    assert_eq!(table.talk().offer(), Some(Offer::Move(point("s13"))));
}

#[test]
fn a_small_models_answer_is_shown_without_its_fields() {
    let mut table = saying("who is ahead?", "h8i9");
    serve_small(&mut table, &[json!({ "kind": "question", "answer": "It is level." })]);
    let remark = last_remark(&table);
    assert_eq!((&*remark.text, remark.origin), ("It is level.", Some(Origin::FirstTry)));
}

#[test]
fn code_words_the_fact_that_a_small_model_says_is_asked_for() {
    for (words, topic, answer) in [
        (
            "where did you just play?",
            "where the last stone was played",
            "My last stone is on i9, and yours is on h8.",
        ),
        ("私は何色？", "which colour each player has", "あなたが黒で、私が白です。"),
        ("누구 차례야?", "whose turn it is", "두실 차례예요."),
        ("how do I win", "how to win", "You win with five or more stones in a row."),
    ] {
        let mut table = saying(words, "h8i9");
        let (_, requests) =
            serve_small(&mut table, &[json!({ "kind": "question", "topic": topic })]);
        assert!(json!(requests[0].shape).to_string().contains(topic), "{words}");
        assert_eq!(last_remark(&table).text, answer);
    }
}

#[test]
fn a_move_in_words_that_cannot_be_played_gets_its_reason_after_one_request() {
    let taken = Act::Refused(Illegal::Occupied(point("h8")));
    let beside = json!({ "kind": "move by a direction", "from": "bot's last stone", "direction": "lower left", "steps": 1 });
    for (words, reading) in [
        ("h8에 두면 돼", json!({ "kind": "move to a point", "to": "h8" })),
        ("south-west of yours", beside),
    ] {
        let mut table = saying(words, "h8i9");
        assert_eq!(serve_small(&mut table, &[reading]).1.len(), 1);
        assert_eq!(last_remark(&table).acts, [taken]);
    }
}
