//! The game master, with scripted models and the real sandbox.
#![cfg(test)]

use madang_games::{Bundled, Fault, Illegal, Job, Move, Query, Report, Side, View};
use madang_llm::{Cause, Ending, Line, Origin, Request, Scripted};
use madang_rooms::{
    Id, Language, Stale,
    master::{
        Disagreement, GameRequest, Known, Match, Named, Need, Opponent, Pause, Referee, Remark,
        Unheard, Verdict,
    },
};
use proptest::prelude::*;
use serde_json::{Value, json};

fn now() -> Id {
    Id::new(1, 1)
}

fn run(job: &Job) -> Result<Report, Fault> {
    let mut effort = 0..20_000;
    job.run(&mut || effort.next().is_none())
}

/// Serves the match until it needs nothing, as the page does.
fn serve(game: &mut Match, lines: impl IntoIterator<Item = Line>) -> Vec<Request> {
    serve_with(game, &Scripted::new(lines))
}

fn serve_with(game: &mut Match, model: &Scripted) -> Vec<Request> {
    while let Some((ticket, need)) = game.need(Language::Korean) {
        match need {
            Need::Rules(job) => game.receive(ticket, run(&job), now()),
            Need::Model(mut form) => game.hear(ticket, model.answer(&mut form), now()),
            Need::Module(brief) => game.adopt(
                ticket,
                model.answer(&mut brief.examined_by(async |job| run(&job))),
                now(),
            ),
        }
        .unwrap();
    }
    model.requests()
}

fn started(opponent: Opponent) -> Match {
    let mut game = Match::of_known(now(), Known::TicTacToe);
    game.choose_players(Side::First, opponent);
    serve(&mut game, []);
    game.start();
    game
}

fn say(game: &mut Match, text: &str, lines: impl IntoIterator<Item = Line>) -> Vec<Request> {
    game.say(text, true, now()).unwrap();
    serve(game, lines)
}

fn last(game: &Match) -> &Remark {
    game.remarks().last().unwrap()
}

fn naming(text: &str) -> Line {
    Line::call("play_move", &json!({ "move": text }))
}

/// Pieces are written as `a1=1`.
fn grid(pieces: &str) -> Value {
    let placed = |(position, owner): (&str, &str)| json!({ "position": position, "owner": owner.parse::<u8>().unwrap() });
    pieces.split_whitespace().filter_map(|piece| piece.split_once('=')).map(placed).collect()
}

fn verdict(valid: bool, pieces: &str) -> Line {
    Line::call("judge", &json!({ "valid": valid, "reason": "Because.", "grid": grid(pieces) }))
}

fn judged(opponent: Opponent) -> Match {
    let mut game = Match::of_known(now(), Known::TicTacToe);
    game.choose_referee(Referee::Model);
    game.choose_players(Side::First, opponent);
    assert!(serve(&mut game, []).is_empty() && game.pause() == Some(Pause::Unasked));
    game.go_on();
    let set_up = json!({ "rules": "Three in a row.", "first": "X", "second": "O", "width": 3, "height": 3, "grid": [] });
    serve(&mut game, [Line::call("set_up", &set_up)]);
    game.start();
    game
}

#[test]
fn known_names_need_no_model() {
    for (text, known) in [
        ("오셀로 하자", Known::Othello),
        ("将棋をやろう", Known::Shogi),
        ("Let’s play CHESS!", Known::Chess),
        ("japanese chess please", Known::Shogi),
        ("Tic-Tac-Toe", Known::TicTacToe),
        ("우물 고누 한 판 할래?", Known::Gonu),
        ("ｃｏｎｎｅｃｔ４", Known::ConnectFour),
    ] {
        assert_eq!(GameRequest::new(text).unwrap().plainly(), Some(Named::Known(known)), "{text}");
    }
    assert_eq!(GameRequest::new("오목 두자").unwrap().plainly(), Some(Named::Omok));
    for text in
        ["chess without queens", "Chinese checkers", "どうぶつしょうぎ", "hexapawn", "hello"]
    {
        assert_eq!(GameRequest::new(text).unwrap().plainly(), None, "{text}");
    }
}

#[test]
fn a_model_names_any_other_game_or_says_that_it_cannot() {
    for (name, playable, variant, named) in [
        ("Reversi", true, false, Named::Known(Known::Othello)),
        ("Chess", true, true, Named::Other("Chess".into())),
        ("Blorp", false, false, Named::Unknown("Blorp".into())),
        (" ", false, false, Named::Nothing),
    ] {
        let line = Line::call(
            "name_game",
            &json!({ "name": name, "playable": playable, "variant": variant }),
        );
        let outcome = Scripted::new([line])
            .answer(&mut GameRequest::new("…").unwrap().question(Language::English));
        assert_eq!(outcome.ending, Ending::Answered { answer: named, origin: Origin::FirstTry });
    }
}

#[test]
fn each_known_game_comes_in_the_sizes_that_it_offers() {
    for known in Known::ALL {
        for &size in known.sizes() {
            let mut game = Match::of_known(now(), known);
            game.choose_size(Some(size));
            serve(&mut game, []);
            assert_eq!(game.scene().unwrap().view.size(), (size, size));
        }
    }
}

#[test]
fn every_move_gets_a_verdict_and_can_be_undone() {
    let mut game = started(Opponent::Person);
    for text in ["a1", "A1"] {
        say(&mut game, text, []);
    }
    assert_eq!(last(&game).verdict, Verdict::Illegal(Illegal::Taken));
    assert_eq!(game.say("the middle", false, now()), Err(Unheard::NeedsModel));
    for text in ["b1", "a2", "b2", "a3"] {
        say(&mut game, text, []);
    }
    assert_eq!(last(&game).decisive.as_ref().unwrap().winner, Some(Side::First));
    assert_eq!(game.say("c3", true, now()), Err(Unheard::OutOfTurn));
    say(&mut game, "한 수 물러줘", []);
    assert!(game.awaits_user() && game.plies() == 4);
}

#[test]
fn a_model_reads_words_and_plays_only_legal_moves() {
    let mut game = started(Opponent::Model);
    let requests = say(&mut game, "the middle", [naming("b2"), naming("b2"), naming("a1")]);
    assert!(
        requests[1].messages[1].text().contains("Legal moves: a3, b3, c3, a2, c2, a1, b1, c1.")
    );
    assert_eq!((last(&game).text.as_str(), last(&game).origin), ("a1", Some(Origin::Repaired)));
    say(&mut game, "the moon", [naming("")]);
    assert_eq!(last(&game).verdict, Verdict::NoSuchMove);
    assert_eq!(say(&mut game, "b3", ["No.".into()]).len(), 3);
    assert_eq!((last(&game).text.as_str(), last(&game).origin), ("b1", Some(Origin::Fallback)));
}

#[test]
fn words_for_a_move_undo_nothing() {
    let undoes = |text| {
        let mut game = started(Opponent::Person);
        say(&mut game, "a1", []);
        game.say(text, true, now()).unwrap();
        game.plies() == 0
    };
    for text in ["Oops!", "I want to take that back", "undo a1", "한 수를 되돌려", "一手戻して"]
    {
        assert!(undoes(text), "{text}");
    }
    for text in ["take back with the pawn", "go back to f3", "퀸을 되돌려", "飛車を戻して"]
    {
        assert!(!undoes(text), "{text}");
    }
}

#[test]
fn a_model_opponent_is_told_the_rules_and_the_sides() {
    let requests = say(&mut started(Opponent::Model), "b2", [naming("a1")]);
    let briefing = requests[0].messages[0].text();
    assert!(briefing.contains("Three in a line") && briefing.contains("player 2 is O"));
}

#[test]
fn a_failure_or_a_reload_holds_the_game_and_a_late_answer_is_dropped() {
    let mut game = started(Opponent::Model);
    say(&mut game, "b2", [Line::default().then_fail(Cause::NoCredit)]);
    assert_eq!(game.pause(), Some(Pause::Failed(Cause::NoCredit.into())));
    let mut game: Match = serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
    assert!(serve(&mut game, []).is_empty() && game.pause() == Some(Pause::Unasked));
    game.go_on();
    let Some((ticket, Need::Model(mut form))) = game.need(Language::English) else { panic!() };
    game.undo();
    assert_eq!(
        game.hear(ticket, Scripted::new([naming("a1")]).answer(&mut form), now()),
        Err(Stale)
    );
    assert_eq!(game.plies(), 0);
}

#[test]
fn a_module_is_repaired_once_and_then_referees_alone() {
    let (good, mut game) =
        (Bundled::Gonu.source(), Match::of_description(now(), "Wells", "a game of wells"));
    assert!(serve(&mut game, []).is_empty());
    game.go_on();
    let replies =
        [good.replace("turn: 0", "turn: oops"), format!("Here:\n```js\n{good}```\nEnjoy!")];
    let requests = serve(&mut game, replies.map(|reply| reply.as_str().into()));
    assert!(requests[1].messages.last().unwrap().text().contains("oops is not defined"));
    assert_eq!(
        (game.making().unwrap().1, game.rulebook().unwrap().source.as_str()),
        (Origin::Repaired, good)
    );
    game.start();
    assert!(say(&mut game, "a1 b2", []).is_empty() && game.plies() == 2);

    let mut again = game.rewritten(now(), "captures are compulsory").unwrap();
    let requests = serve(&mut again, ["for (;;);".into()]);
    let task = requests[0].messages.last().unwrap().text();
    assert!(task.contains(good) && task.contains("captures are compulsory"));
    assert_eq!((requests.len(), again.pause()), (4, Some(Pause::Broken(Fault::TooSlow))));
}

#[test]
fn a_file_is_examined_before_it_is_kept() {
    for (source, passes) in [(Bundled::Hex.source(), true), ("<html>", false)] {
        let mut game = Match::of_source(now(), source);
        assert_eq!(game.rulebook(), None);
        serve(&mut game, []);
        assert_eq!((game.rulebook().is_some(), game.pause().is_none()), (passes, passes));
    }
}

#[test]
fn a_judges_board_has_to_have_a_shape() {
    for wrong in ["d4=1", "b2=1 b2=2", "b2=3", ""] {
        let mut game = judged(Opponent::Person);
        assert_eq!(
            say(&mut game, "b2", [verdict(true, wrong), verdict(true, "b2=1")]).len(),
            2,
            "{wrong}"
        );
        assert_eq!((last(&game).origin, game.plies()), (Some(Origin::Repaired), 1));
    }
}

#[test]
fn a_judge_is_compared_with_the_real_rules_and_can_be_overruled() {
    let mut game = judged(Opponent::Person);
    say(&mut game, "b2", [verdict(false, "")]);
    assert_eq!(last(&game).disagreements, [Disagreement::Legal]);
    game.overrule();
    serve(&mut game, [verdict(false, ""), verdict(true, "b2=1")]);
    assert!(game.plies() == 1 && last(&game).disagreements.is_empty());
    say(&mut game, "a1", [verdict(true, "a1=2")]);
    assert_eq!(last(&game).disagreements, [Disagreement::Board]);
    game.overrule();
    serve(&mut game, []);
    say(&mut game, "b2", [verdict(true, "b2=2")]);
    assert_eq!((game.plies(), &last(&game).disagreements[..]), (2, &[Disagreement::Illegal][..]));
}

#[test]
fn a_judge_may_skip_the_turn_of_a_player_who_has_to_pass() {
    let after = |moves: &[String]| {
        let job = Job { rules: Known::Othello.rules(None), moves: moves.into(), task: Query::Show };
        let Ok(Report::Position(position)) = run(&job) else { panic!() };
        position
    };
    let pieces = |view: &View| {
        let owned = view.spots().filter_map(|spot| Some((spot, view.piece(spot)?.owner?)));
        let placed = owned.map(|(spot, owner)| format!("{}={}", view.name(spot), owner as u8 + 1));
        grid(&placed.collect::<Vec<_>>().join(" "))
    };
    let (mut game, mut moves) = (Match::of_known(now(), Known::Othello), Vec::new());
    game.choose_referee(Referee::Model);
    game.choose_players(Side::First, Opponent::Person);
    game.go_on();
    let set_up = json!({ "rules": "", "first": "B", "second": "W", "width": 6, "height": 6, "grid": pieces(&after(&[]).view) });
    serve(&mut game, [Line::call("set_up", &set_up)]);
    game.start();
    // Black leaves White as few moves as it can, and soon leaves none.
    let tightest = |moves: &[String]| {
        let left = |it: &Move| {
            let replies = after(&[moves, std::slice::from_ref(&it.name)].concat()).moves;
            replies
                .iter()
                .filter(|reply| reply.to.is_some() && moves.len().is_multiple_of(2))
                .count()
        };
        after(moves).moves.into_iter().min_by_key(left)
    };
    while let Some(next) = tightest(&moves).filter(|it| it.to.is_some()) {
        moves.push(next.name.clone());
        let real = after(&moves);
        let is_stuck = real.moves.iter().all(|it| it.to.is_none());
        let ruling = json!({ "valid": true, "reason": "", "grid": pieces(&real.view), "moves_again": is_stuck });
        say(&mut game, &next.name, [Line::call("judge", &ruling)]);
        assert_eq!(last(&game).disagreements, [], "after {moves:?}");
    }
    assert_eq!((after(&moves).moves.len(), game.plies()), (1, moves.len()));
}

#[test]
fn a_judge_that_refuses_its_own_moves_does_not_loop() {
    let mut game = judged(Opponent::Model);
    let tries = (0..9).flat_map(|_| [naming("a1"), verdict(false, "")]);
    let requests = say(&mut game, "b2", [verdict(true, "b2=1")].into_iter().chain(tries));
    assert_eq!((requests.len(), game.pause()), (7, Some(Pause::Stuck)));
    assert!(requests[5].messages[1].text().contains("a1 was ruled invalid"));
}

proptest! {
    #[test]
    fn no_words_break_a_game(wish: String, words in prop::collection::vec("[a-d][0-4]|undo|.{0,6}", 0..12)) {
        prop_assert!(GameRequest::new(&wish).ok().is_none_or(|wish| wish.plainly().is_none() || wish.mention().is_some()));
        let mut game = started(Opponent::Person);
        for text in words {
            _ = game.say(&text, false, now());
            serve(&mut game, []);
            let view = game.scene().unwrap().view;
            prop_assert_eq!(view.spots().filter_map(|spot| view.piece(spot)).count(), game.plies());
        }
    }
}

#[test]
fn a_small_judge_names_only_what_changes() {
    let mut game = judged(Opponent::Model);
    let goes_on = r#"{"valid": true, "reason": "Empty.", "result": "the game goes on"}"#;
    let wins = r#"{"valid": true, "reason": "Three.", "result": "player 1 wins"}"#;
    let lines = [goes_on, r#"{"to": "c1"}"#, goes_on, goes_on, r#"{"to": "c2"}"#, goes_on, wins];
    let model = Scripted::new(lines).preferring_fields();
    for spot in ["a1", "a2", "a3"] {
        game.say(spot, true, now()).unwrap();
        serve_with(&mut game, &model);
    }
    assert_eq!(last(&game).decisive.as_ref().unwrap().winner, Some(Side::First));
    assert!(game.plies() == 5 && game.remarks().iter().all(|it| it.disagreements.is_empty()));
    assert!(model.requests().iter().all(|request| request.shape.is_some()));
}

#[test]
fn a_small_judge_is_told_the_longest_row_and_offered_only_what_the_game_has() {
    let mut game = judged(Opponent::Model);
    let goes_on = r#"{"valid": true, "reason": "Empty.", "result": "the game goes on"}"#;
    let replies = ["b1", "a2", "c2", "b3"].map(|spot| json!({ "to": spot }).to_string());
    let rounds = replies.iter().flat_map(|reply| [goes_on, reply, goes_on]);
    let draw = r#"{"valid": true, "reason": "Full.", "result": "draw"}"#;
    let model = Scripted::new(rounds.chain([draw])).preferring_fields();
    for spot in ["a1", "b2", "c1", "c3", "a3"] {
        game.say(spot, true, now()).unwrap();
        serve_with(&mut game, &model);
    }
    let requests = model.requests();
    let told =
        |at: usize| requests[at].messages.iter().map(madang_llm::Message::text).collect::<String>();
    assert!(told(0).contains("player 1 has 1 in a row at most, and 8 squares are empty"));
    assert!(told(3).contains("player 1 has 2 in a row at most"));
    assert!(told(9).contains("player 1 has 3 in a row at most"));
    let shapes: Vec<_> = requests.iter().map(|it| json!(it.shape).to_string()).collect();
    for word in ["from", "captured", "extra turn"] {
        assert!(shapes.iter().all(|shape| !shape.contains(word)), "{word}");
    }
    assert!(shapes[11].contains("goes on") && !shapes[12].contains("goes on"));
}
