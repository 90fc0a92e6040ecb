//! How the model reads the user's words, and when code takes its reading on trust.

use super::*;

#[test]
fn one_request_to_undo_takes_back_one_move() {
    let mut table = saying("oops", "h8a1i8a3");
    let (faults, _) =
        serve(&mut table, [call("undo").and_call("undo", &json!({})), "Done.".into()]);
    assert_eq!((faults, table.game().moves().len()), (vec![Fault::NotAsked], 2));
}

#[test]
fn a_reading_that_code_confirms_is_played_and_leaves_a_line() {
    for (words, name) in [
        ("column g, row 7", "g7"),
        ("i9 바로 위", "i10"),
        ("I'll play g7. What do you think?", "g7"),
    ] {
        let mut table = saying(words, "h8i9");
        serve(&mut table, [play_for_user(name), play("a1")]);
        assert_eq!(moves(&table), format!("h8i9{name}a1"), "{words}");
        assert_eq!(table.talk().remarks()[1].acts, [Act::Placed(point(name))]);
    }
}

#[test]
fn any_other_reading_waits_for_a_tap() {
    for (accepts, after) in [(true, "h8i9g7"), (false, "h8i9")] {
        let mut table = saying("somewhere cosy in the south-west", "h8i9");
        assert_eq!(serve(&mut table, [play_for_user("g7")]).1.len(), 1);
        assert_eq!(
            (moves(&table), table.talk().offer()),
            ("h8i9".into(), Some(Offer::Move(point("g7"))))
        );
        table.decide_offer(accepts);
        table.decide_offer(true);
        assert_eq!((moves(&table), table.talk().offer()), (after.into(), None));
    }
    let mut table = saying("I regret that", "h8i9");
    serve(&mut table, [call("undo")]);
    assert_eq!((moves(&table), table.talk().offer()), ("h8i9".into(), Some(Offer::Undo)));
    table.play(point("a1")).unwrap();
    assert_eq!(table.talk().offer(), None);
}

#[test]
fn a_model_that_insists_on_another_point_ends_with_the_users_own_on_offer() {
    let mut table = saying("Please play g7 for me", "h8i9");
    serve(&mut table, [play_for_user("c4")]);
    assert_eq!(
        (moves(&table), table.talk().offer()),
        ("h8i9".into(), Some(Offer::Move(point("g7"))))
    );
}

#[test]
fn a_typed_point_that_is_taken_gets_its_reason_with_no_request() {
    let table = saying("i9", "h8i9");
    assert!(table.need(Language::English).is_none());
    assert_eq!(last_remark(&table).acts, [Act::Refused(Illegal::Occupied(point("i9")))]);
}

#[test]
fn the_note_of_a_fallback_tells_a_legal_move_from_none() {
    for (first, acts) in [("o15", vec![Act::Overruled]), ("h8", vec![])] {
        let mut table = table(ASSISTED, "h8g8i8a1j8a3k8");
        serve(&mut table, [play(first), play("h8")]);
        assert_eq!(
            (last_remark(&table).origin, &last_remark(&table).acts),
            (Some(Origin::Fallback), &acts)
        );
    }
}

#[test]
fn second_thoughts_outdate_the_reading_of_the_first() {
    let mut table = saying("I'll play g7", "h8i9");
    let Some((ticket, Need::Model(mut turn))) = table.need(Language::English) else { panic!() };
    table.say("no wait, i10", now()).unwrap();
    let outcome = Scripted::new([play_for_user("g7")]).answer(&mut *turn);
    assert_eq!(table.settle(ticket, &turn, &outcome, now()), Err(Stale));
}
