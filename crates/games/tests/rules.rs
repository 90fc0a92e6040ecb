//! The rules, against other programs' counts and games.
#![cfg(test)]

use madang_games::{
    BuiltIn, Bundled, Constraint, Illegal, Job, Outcome, Position, Query, Reason, Report, Rules,
    Side,
};
use proptest::prelude::*;
use serde_json::Value;

fn rules(id: &str) -> Option<Rules> {
    let module = |game: Bundled, size| {
        Some(Rules::Module { source: game.source().into(), size: Some(size) })
    };
    match id {
        "breakthrough" => module(Bundled::Breakthrough, 8),
        "hex_11" => module(Bundled::Hex, 11),
        "hex_3" => module(Bundled::Hex, 3),
        _ => serde_json::from_value(id.trim_end_matches("_start").replace('_', "-").into())
            .ok()
            .map(Rules::BuiltIn),
    }
}

fn show(rules: &Rules, moves: &[String]) -> Position {
    match (Job { rules: rules.clone(), moves: moves.into(), task: Query::Show }).run(&mut || false)
    {
        Ok(Report::Position(position)) => *position,
        other => panic!("{other:?}"),
    }
}

fn after(game: BuiltIn, moves: &str) -> Position {
    show(&Rules::BuiltIn(game), &moves.split_whitespace().map(Into::into).collect::<Vec<_>>())
}

#[test]
fn move_counts_match() {
    let file: Value = serde_json::from_str(include_str!("data/perft.json")).unwrap();
    let mut checked = 0;
    for game in file["games"].as_array().unwrap() {
        let Some(rules) = rules(game["id"].as_str().unwrap()) else { continue };
        let most = if matches!(rules, Rules::BuiltIn(_)) { u64::MAX } else { 150_000 };
        let counts = game["counts"].as_array().unwrap().iter().filter_map(Value::as_u64);
        for (count, depth) in counts.take_while(|&count| count < most).zip(1..) {
            let job = Job { rules: rules.clone(), moves: Vec::new(), task: Query::Count(depth) };
            assert_eq!(job.run(&mut || false), Ok(Report::Count(count)), "{} {depth}", game["id"]);
        }
        checked += 1;
    }
    assert_eq!(checked, 9);
}

#[test]
fn whole_games_replay() {
    let lines = include_str!("data/playouts.jsonl").lines();
    assert_eq!(lines.clone().count(), 80);
    for line in lines {
        let game: Value = serde_json::from_str(line).unwrap();
        let rules = rules(game["game"].as_str().unwrap()).unwrap();
        let moves: Vec<String> = serde_json::from_value(game["moves"].clone()).unwrap();
        let positions: Vec<_> =
            (0..=moves.len()).map(|played| show(&rules, &moves[..played])).collect();
        let (end, before) = positions.split_last().unwrap();
        assert_eq!(
            before.iter().map(|position| position.moves.len()).collect::<Value>(),
            game["legal_counts"],
            "{line}"
        );
        let result = end
            .outcome
            .as_ref()
            .unwrap()
            .winner
            .map_or("1/2-1/2", |side| ["1-0", "0-1"][side as usize]);
        assert_eq!(result, game["result"], "{line}");
        let claimable = positions.iter().position(|position| position.can_claim_draw);
        assert_eq!(Value::from(claimable), game["first_claimable_draw_ply"], "{line}");
    }
}

#[test]
fn in_chess_a_third_repetition_can_be_claimed_and_a_fifth_ends_the_game() {
    let dance = |times, rest| after(BuiltIn::Chess, &("g1f3 g8f6 f3g1 f6g8 ".repeat(times) + rest));
    let draw = Some(Outcome { winner: None, reason: Reason::Repetition });
    assert!(!dance(1, "").can_claim_draw && dance(2, "").can_claim_draw);
    assert_eq!(
        [dance(3, "").outcome, dance(2, "draw").outcome, dance(4, "").outcome],
        [None, draw.clone(), draw]
    );
}

#[test]
fn in_shogi_a_fourth_repetition_draws_unless_it_is_by_checks() {
    let shuffle = |times| after(BuiltIn::Shogi, &"2h3h 8b7b 3h2h 7b8b ".repeat(times)).outcome;
    assert_eq!(
        [shuffle(2), shuffle(3)],
        [None, Some(Outcome { winner: None, reason: Reason::Repetition })]
    );
    let chase = "7g7f 4c4d 8h4d 5a4b 4d5c+ 4b5a 5c5d 9c9d 5d4d 9d9e 4d4c 1c1d ".to_owned();
    let chase = chase + "4c3c 5a5b " + &"3c4c 5b5a 4c3c 5a5b ".repeat(2) + "3c4c 5b5a 4c3c";
    let outcome = Outcome { winner: Some(Side::Second), reason: Reason::PerpetualCheck };
    assert_eq!(after(BuiltIn::Shogi, &chase).outcome, Some(outcome));
}

#[test]
fn moves_are_found_as_people_type_them() {
    let chess = after(BuiltIn::Chess, "e2e4 d7d5 g1f3 g8f6 f1e2 e7e6");
    for (typed, name) in [
        ("E4 to D5", "e4d5"),
        ("e4xd5", "e4d5"),
        ("exd5", "e4d5"),
        ("Ｏ－Ｏ", "e1g1"),
        ("nc3", "b1c3"),
        ("Bb5+", "e2b5"),
        ("0-0", "e1g1"),
    ] {
        assert_eq!(chess.find(typed).unwrap().name, name, "{typed}");
    }
    assert_eq!(after(BuiltIn::Shogi, "").find("７六歩").unwrap().name, "7g7f");
    assert_eq!(after(BuiltIn::ConnectFour, "").find("D").unwrap().name, "4");
}

#[test]
fn a_refusal_has_its_reason() {
    for (game, moves, typed, reason) in [
        (BuiltIn::Chess, "", "e4e5", Illegal::NoPiece),
        (BuiltIn::Chess, "", "e7e5", Illegal::NotYours),
        (BuiltIn::Chess, "", "a1a2", Illegal::Taken),
        (BuiltIn::Chess, "", "e2e5", Illegal::NotAllowed),
        (BuiltIn::Chess, "e2e4 f7f6 d1h5", "a7a6", Illegal::Breaks(Constraint::Check)),
        (BuiltIn::Checkers, "c3-d4 f6-e5", "a3b4", Illegal::Breaks(Constraint::Capture)),
        (BuiltIn::Othello, "", "a1", Illegal::Breaks(Constraint::Flip)),
        (BuiltIn::TicTacToe, "b2", "b2", Illegal::Taken),
    ] {
        let position = after(game, moves);
        assert_eq!(position.find(typed), None, "{typed}");
        assert_eq!(position.refusal(&position.view.read(typed).unwrap()), reason, "{typed}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn every_move_is_on_the_board_and_found_by_its_name(
        game in prop::sample::select(&[BuiltIn::SmallOthello, BuiltIn::Checkers, BuiltIn::Chess, BuiltIn::Shogi]),
        picks in prop::collection::vec(any::<prop::sample::Index>(), 0..60),
        noise: String,
    ) {
        let (rules, mut moves) = (Rules::BuiltIn(game), Vec::new());
        for pick in picks {
            let position = show(&rules, &moves);
            prop_assert_eq!(position.moves.is_empty(), position.outcome.is_some());
            prop_assert_eq!(position.view.flaw(), None);
            if position.outcome.is_none() {
                let chosen = pick.get(&position.moves);
                prop_assert_eq!(position.find(&chosen.name), Some(chosen));
                prop_assert!(chosen.to.iter().chain(&chosen.from).all(|&spot| position.view.has(spot)));
                prop_assert!(position.find(&noise).is_none_or(|found| position.moves.contains(found)));
                moves.push(chosen.name.clone());
            }
        }
    }
}
