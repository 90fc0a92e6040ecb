//! Omok against a scripted model.
#![cfg(test)]

mod readings;
mod small_model;

use madang_engine::{Engine, Level};
use madang_llm::{Cause, Line, Origin, Question, Request, Scripted};
use madang_omok::{Foul, Illegal, Point, Rule, Size, Stone, parse_moves};
use madang_rooms::{
    Id, Language, Stale,
    chat::Room,
    omok::{Act, Fault, Need, Offer, Pause, Remark, Seat, Setup, Standing, Strength, Table, Voice},
};
use serde_json::json;

const ASSISTED: Seat = Seat::Model(Strength::Assisted);
const UNAIDED: Seat = Seat::Model(Strength::Unaided);

fn now() -> Id {
    Id::new(1_000, 1)
}

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn play(name: &str) -> Line {
    Line::call("play_move", &json!({ "point": name }))
}

fn play_for_user(name: &str) -> Line {
    Line::call("play_user_move", &json!({ "at": name }))
}

fn call(name: &str) -> Line {
    Line::call(name, &json!({}))
}

fn board(width: i64, height: i64) -> Line {
    Line::call("start_board", &json!({ "width": width, "height": height }))
}

/// The user is black.
fn table_under(rule: Rule, opponent: Seat, moves: &str) -> Table {
    let mut table = Table::new(now(), Setup { rule, seats: [Seat::Person; 2], ..Setup::default() });
    for point in parse_moves(moves).unwrap() {
        table.play(point).unwrap();
    }
    table.face(opponent, now());
    table
}

fn table(opponent: Seat, moves: &str) -> Table {
    table_under(Rule::Freestyle, opponent, moves)
}

fn saying(text: &str, moves: &str) -> Table {
    let mut table = table(UNAIDED, moves);
    table.say(text, now()).unwrap();
    table
}

/// Serves the table until it needs nothing, as the page does.
fn serve(
    table: &mut Table,
    lines: impl IntoIterator<Item = impl Into<Line>>,
) -> (Vec<Fault>, Vec<Request>) {
    serve_with(table, &Scripted::new(lines))
}

fn serve_with(table: &mut Table, model: &Scripted) -> (Vec<Fault>, Vec<Request>) {
    let mut faults = Vec::new();
    while let Some((ticket, need)) = table.need(Language::English) {
        match need {
            Need::Engine(job) => table
                .receive(ticket, &Engine::new(1 << 16).run(&job, &mut || false), now())
                .unwrap(),
            Need::Model(mut turn) => {
                let outcome = model.answer(&mut *turn);
                table.settle(ticket, &turn, &outcome, now()).unwrap();
                faults.extend(outcome.faults);
            }
        }
    }
    (faults, model.requests())
}

fn moves(table: &Table) -> String {
    table.game().moves().iter().map(ToString::to_string).collect()
}

fn last_remark(table: &Table) -> &Remark {
    table.talk().remarks().last().unwrap()
}

fn last_message(request: &Request) -> &str {
    request.messages.last().unwrap().text()
}

#[test]
fn after_a_click_one_request_is_enough() {
    let mut table = table(UNAIDED, "h8");
    let (_, requests) =
        serve(&mut table, [Line::call("play_move", &json!({ "point": "I9", "say": "Close." }))]);
    let [request] = &requests[..] else { panic!("one request") };
    assert!(last_message(request).contains("Black stones: h8\nWhite stones: none"));
    assert!(request.must_call && request.tools.len() == 8);
    assert_eq!(request.tools[0].parameters["required"], json!(["point"]));
    assert_eq!(request.tools[2].parameters["required"], json!(["width", "height"]));
    assert_eq!((moves(&table), table.origin(1)), ("h8i9".into(), Some(Origin::FirstTry)));
    assert_eq!(
        (&*last_remark(&table).text, last_remark(&table).point),
        ("Close.", Some(point("i9")))
    );
}

#[test]
fn only_an_assisted_model_sees_threats_and_advice() {
    for (seat, sees) in [(ASSISTED, true), (UNAIDED, false)] {
        let (_, requests) = serve(&mut table(seat, "h8g8i8a1j8a3k8"), [play("l8")]);
        let prompt = last_message(&requests[0]);
        assert_eq!(prompt.contains("black can win at l8") && prompt.contains("for you: l8."), sees);
        assert_eq!(prompt.contains("l8"), sees);
    }
}

#[test]
fn each_bad_call_on_its_own_turn_returns_its_reason() {
    let claim = Line::call("play_move", &json!({ "point": "o1", "say": "I win!" }));
    for (bad, fault) in [
        (play("a1"), Illegal::Occupied(point("a1")).into()),
        (play("t19"), Illegal::OffBoard(point("t19")).into()),
        (play("i8"), Illegal::Forbidden(point("i8"), Foul::DoubleThree).into()),
        (play("middle"), Fault::NotAPoint("middle".into())),
        (call("play_move"), Fault::Arguments("missing field `point` at line 1 column 2".into())),
        (call("flip_table"), Fault::UnknownTool("flip_table".into())),
        (play_for_user("o1"), Fault::NotAsked),
        (call("undo"), Fault::NotAsked),
        (board(15, 15), Fault::NotAsked),
        (claim, Fault::FalseWin),
        ("Hmm, o1 or o2.".into(), Fault::NoMove),
    ] {
        let mut table = table_under(Rule::Korean, UNAIDED, "a1g8a3h8a5i9a7i10a9");
        let (faults, requests) = serve(&mut table, [bad, play("o15")]);
        assert!(last_message(&requests[1]).contains(&fault.to_string()));
        assert_eq!(faults, [fault]);
        assert_eq!(
            (moves(&table), table.origin(9)),
            ("a1g8a3h8a5i9a7i10a9o15".into(), Some(Origin::Repaired))
        );
    }
}

#[test]
fn each_bad_call_after_the_users_words_changes_nothing() {
    for (words, bad, fault) in [
        ("who is ahead?", play("a1"), Fault::OutOfTurn(Stone::Black)),
        ("Please play g7 for me", play_for_user("c4"), Fault::OtherPoint(point("g7"))),
        ("who is ahead?", r#"{"ahead": "black"}"#.into(), Fault::NotSpeech),
        ("who is ahead?", "I will call read_board.".into(), Fault::NotSpeech),
        ("가운데에 둘게", play_for_user("h8"), Illegal::Occupied(point("h8")).into()),
        ("15×21로 새 판", board(15, 21), Fault::BoardSize(21)),
        ("a tiny board", board(3, 3), Fault::BoardSize(3)),
        ("who is ahead?", "I have won.".into(), Fault::FalseWin),
        ("who is ahead?", "".into(), Fault::Silence),
    ] {
        let mut table = saying(words, "h8i9");
        assert_eq!(serve(&mut table, [bad, "Sorry.".into()]).0, [fault]);
        assert_eq!((moves(&table), &*last_remark(&table).text), ("h8i9".into(), "Sorry."));
    }
    assert_eq!(
        serve(&mut saying("undo", ""), [call("undo"), "No.".into()]).0,
        [Fault::NothingToUndo]
    );

    let mut over = saying("hm", "h8a1i8a2j8a3k8a4");
    over.play(point("l8")).unwrap();
    over.say("your go", now()).unwrap();
    assert_eq!(serve(&mut over, [play("a5"), "You won.".into()]).0, [Illegal::GameOver.into()]);
}

#[test]
fn it_cannot_move_twice_or_answer_its_own_move() {
    let mut table = saying("가운데에 둘게", "");
    let greedy = play_for_user("h8")
        .and_call("play_move", &json!({ "point": "i9" }))
        .and_call("play_move", &json!({ "point": "j10" }))
        .and_call("play_user_move", &json!({ "at": "a1" }));
    let (faults, requests) = serve(&mut table, [greedy]);
    assert_eq!(
        (faults, requests.len()),
        (vec![Fault::OutOfTurn(Stone::Black), Fault::NotAsked], 1)
    );
    assert_eq!((moves(&table), table.talk().spoken_move()), ("h8i9".into(), Some(point("h8"))));
    table.undo();
    assert_eq!((moves(&table), table.talk().spoken_move()), (String::new(), None));
}

#[test]
fn a_spoken_move_is_answered() {
    for (words, lines) in
        [("Ｈ８", vec![play("i9")]), ("真ん中に", vec![play_for_user("h8"), play("i9")])]
    {
        let mut table = saying(words, "");
        assert_eq!(serve(&mut table, lines.clone()).1.len(), lines.len());
        assert_eq!((moves(&table), table.talk().spoken_move()), ("h8i9".into(), Some(point("h8"))));
    }
}

#[test]
fn tools_that_read_tell_the_truth() {
    let mut table = saying("who is ahead?", "h8i9");
    let looks = ["read_board", "check_win", "show_board"]
        .iter()
        .fold(call("whose_turn"), |line, name| line.and_call(name, &json!({})));
    let (_, requests) = serve(&mut table, [looks, "It is level.".into()]);
    let results: Vec<_> = requests[1]
        .messages
        .iter()
        .filter(|m| m.role() == "tool")
        .map(|m| m.text().lines().next().unwrap())
        .collect();
    let open = "Nobody has won. It is black's turn.";
    assert_eq!(results, [open, "Black stones: h8", open, "The user can see the board now."]);
    let remark = last_remark(&table);
    assert_eq!(
        (remark.board.as_ref(), remark.origin),
        (Some(table.game()), Some(Origin::FirstTry))
    );
}

#[test]
fn it_undoes_when_asked() {
    let mut table = saying("한 수 물러줘", "h8i9g7f6");
    serve(&mut table, [call("undo")]);
    assert_eq!(moves(&table), "h8i9");
}

#[test]
fn a_game_in_progress_is_wiped_only_with_consent() {
    for (consents, lines) in [(false, 15), (true, 19)] {
        let mut table = saying("19줄로 새 판", "h8i9");
        serve(&mut table, [board(19, 19)]);
        assert_eq!(moves(&table), "h8i9");
        table.decide_proposal(consents, now());
        assert_eq!((table.game().size().lines(), table.talk().proposal()), (lines, None));
    }
    let mut empty = saying("renju, and I am white", "");
    let wish = json!({ "width": 19, "height": 19, "rule": "Renju", "user_colour": "white" });
    serve(&mut empty, [Line::call("start_board", &wish), play("j10")]);
    assert_eq!((empty.game().rule(), moves(&empty)), (Rule::Renju, "j10".into()));
}

#[test]
fn a_model_starts_a_rectangle_and_is_told_of_both_its_sides() {
    let mut table = saying("a board 15 wide and 20 high", "");
    serve(&mut table, [board(15, 20), "Ready.".into()]);
    assert_eq!(table.game().size(), Size::new(15, 20).unwrap());
    table.play(point("h11")).unwrap();
    let (faults, requests) = serve(&mut table, [play("p1"), play("o20")]);
    assert_eq!((faults.len(), moves(&table)), (1, "h11o20".into()));
    let prompt = serde_json::to_string(&requests[0].messages).unwrap();
    assert!(prompt.contains("Columns are a to o, from the left. Rows are 1 to 20,"), "{prompt}");
}

#[test]
fn a_blunder_goes_back_once_and_only_when_assisted() {
    let (must_block, can_win) = ("h8g8i8a1j8a3k8", "h8a1i8a2j8a3o1a4o3");
    for (seat, opening, faults, missed) in [
        (ASSISTED, must_block, vec![Fault::MissedBlock(point("l8"))], (0, 1)),
        (ASSISTED, can_win, vec![Fault::MissedWin(point("a5"))], (1, 0)),
        (UNAIDED, must_block, vec![], (0, 1)),
    ] {
        let mut table = table(seat, opening);
        assert_eq!(serve(&mut table, [play("o15")]).0, faults);
        let report = table.report(Stone::White);
        assert_eq!((report.missed_wins, report.missed_blocks), missed);
    }
}

#[test]
fn after_six_requests_the_engine_moves_and_says_so() {
    for (line, illegal_tries) in
        [("I take h8".into(), 6), (call("read_board"), 0), (call("show_board"), 0)]
    {
        let mut table = table(ASSISTED, "h8");
        assert_eq!(serve(&mut table, [line]).1.len(), 6);
        assert_eq!(table.game().board().get(point("h8")), Some(Stone::Black));
        assert_eq!(
            (table.game().moves().len(), last_remark(&table).origin),
            (2, Some(Origin::Fallback))
        );
        let report = table.report(Stone::White);
        assert_eq!((report.fallback, report.illegal_tries), (1, illegal_tries));
    }
}

#[test]
fn the_six_include_the_request_that_played_the_users_move() {
    let mut table = saying("the centre", "");
    assert_eq!(serve(&mut table, [play_for_user("h8"), play("h8")]).1.len(), 6);
    assert_eq!(table.origin(1), Some(Origin::Fallback));
}

#[test]
fn a_model_that_calls_tools_for_ever_is_cut_off() {
    let mut table = saying("who is ahead?", "h8i9");
    assert_eq!(serve(&mut table, [call("check_win")]).1.len(), 6);
    assert_eq!(
        (moves(&table), last_remark(&table).origin),
        ("h8i9".into(), Some(Origin::Fallback))
    );
}

#[test]
fn a_transport_error_pauses_the_game() {
    let mut table = table(ASSISTED, "h8");
    serve(&mut table, [Line::default().then_fail(Cause::BadKey)]);
    assert_eq!(
        (moves(&table), table.pause()),
        ("h8".into(), Some(Pause::Failed(Cause::BadKey.into())))
    );
    table.resume();
    serve(&mut table, ["Then i9, next to your h8."]);
    assert_eq!((moves(&table), table.origin(1)), ("h8i9".into(), Some(Origin::FirstTry)));
}

#[test]
fn a_reply_that_arrives_after_an_undo_is_dropped() {
    let mut table = table(UNAIDED, "h8");
    table.receive(table.ticket(), &[point("i9")], now()).unwrap();
    let Some((ticket, Need::Model(mut turn))) = table.need(Language::English) else {
        panic!("no question")
    };
    table.undo();
    let outcome = Scripted::new([play("i9")]).answer(&mut *turn);
    assert_eq!(table.settle(ticket, &turn, &outcome, now()), Err(Stale));
    assert!(moves(&table).is_empty() && table.talk().remarks().is_empty());
}

#[test]
fn a_watched_game_keeps_to_its_budget_and_can_be_held() {
    let mut table = Table::new(
        now(),
        Setup { seats: [UNAIDED, Seat::Engine(Level::Easy)], ..Setup::default() },
    );
    table.allow(4);
    assert_eq!(serve(&mut table, [play("h8")]).1.len(), 4);
    assert_eq!((table.game().moves().len(), table.pause()), (2, Some(Pause::Budget)));
    table.allow(1_000);
    table.hold();
    assert!(table.need(Language::English).is_none());
    table.resume();
    serve(&mut table, [play("h8")]);
    assert!(!matches!(table.standing(), Standing::ToMove(_)));
}

#[test]
fn company_reacts_once_to_a_turning_point() {
    let company = || Some(Room::starter(now(), Language::English));
    let mut calm = table(Seat::Person, "h8a1i8");
    calm.invite(company());
    assert!(calm.reaction(false).is_none());

    let mut table = table(Seat::Person, "h8a1i8a3j8");
    assert!(table.reaction(false).is_none());
    table.invite(company());
    let (reaction, mut question) = table.reaction(false).unwrap();
    assert!(last_message(&question.request()).contains("At j8, black made an open three."));
    assert!(table.reaction(false).is_none());

    let outcome = Scripted::new(["2: Ooh."]).answer(&mut question);
    table.play(point("k8")).unwrap();
    table.hear(&reaction, &outcome, now()).unwrap();
    assert!(matches!(&last_remark(&table).voice, Voice::Onlooker(bot) if bot.name == "Joon"));
    table.undo();
    table.undo();
    assert_eq!(table.hear(&reaction, &outcome, now()), Err(Stale));
}

#[test]
fn company_speaks_beside_a_model_only_if_requests_can_overlap() {
    let mut table = table(UNAIDED, "h8a1i8a3j8");
    table.invite(Some(Room::starter(now(), Language::Korean)));
    assert!(table.reaction(false).is_none());
    let (_, question) = table.reaction(true).unwrap();
    assert!(last_message(&question.request()).contains("in Korean"));
}
