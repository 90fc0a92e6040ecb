//! Each rule against positions whose verdict is known.
#![cfg(test)]

use madang_omok::{Board, Foul, Game, Illegal, Outcome, Point, Rule, Size, Stone, parse_moves};
use serde::Deserialize;

fn at(name: &str) -> Point {
    name.parse().unwrap()
}

fn replay(rule: Rule, moves: &str) -> Result<Game, Illegal> {
    Game::from_moves(rule, Size::STANDARD, &parse_moves(moves).unwrap())
}

fn win(winner: Stone, line: &str) -> Outcome {
    Outcome::Win { winner, line: parse_moves(line).unwrap() }
}

fn black_foul(rule: Rule, black: &str, white: &str, point: &str) -> Option<Foul> {
    let mut board = Board::new(Size::STANDARD);
    for (stone, points) in [(Stone::Black, black), (Stone::White, white)] {
        for point in parse_moves(points).unwrap() {
            board.set(point, Some(stone));
        }
    }
    rule.foul(&board, at(point), Stone::Black)
}

#[test]
fn five_in_a_row_ends_the_game_at_once() {
    for rule in Rule::ALL {
        let mut game = replay(rule, "h8a1i8a2j8a3k8a4l8").unwrap();
        assert_eq!(game.outcome(), Some(&win(Stone::Black, "h8i8j8k8l8")));
        assert_eq!(game.play(at("a5")), Err(Illegal::GameOver));
    }
}

#[test]
fn blacks_overline_depends_on_the_rule() {
    let moves = "c8a1d8a3e8a5g8a7h8a9f8";
    let six = win(Stone::Black, "c8d8e8f8g8h8");
    assert_eq!(replay(Rule::Freestyle, moves).unwrap().outcome(), Some(&six));
    assert_eq!(replay(Rule::Standard, moves).unwrap().outcome(), None);
    assert_eq!(replay(Rule::Korean, moves).unwrap().outcome(), None);
    assert_eq!(replay(Rule::Renju, moves), Err(Illegal::Forbidden(at("f8"), Foul::Overline)));
}

#[test]
fn whites_overline_wins_in_renju() {
    let moves = "a1c8a3d8a5e8a7g8a9h8a11f8";
    let six = win(Stone::White, "c8d8e8f8g8h8");
    assert_eq!(replay(Rule::Renju, moves).unwrap().outcome(), Some(&six));
    assert_eq!(replay(Rule::Korean, moves).unwrap().outcome(), None);
}

#[test]
fn korean_rules_bar_whites_double_three_too() {
    let moves = "a1g8a3h8a5i9a7i10a9i8";
    assert_eq!(replay(Rule::Korean, moves), Err(Illegal::Forbidden(at("i8"), Foul::DoubleThree)));
    assert!(replay(Rule::Renju, moves).is_ok());
}

#[test]
fn korean_rules_allow_what_is_not_two_threes() {
    let foul = |black, white| black_foul(Rule::Korean, black, white, "i8");
    assert_eq!(foul("f8g8h8i9i10i11", ""), None, "double four");
    assert_eq!(foul("f8g8h8i9i10", ""), None, "four and three");
    assert_eq!(foul("g8h8i9i10", "f8"), None, "one three is closed");
    assert_eq!(foul("g8h8i9i10", "e8k8"), None, "no room for an open four");
    assert_eq!(foul("d8g8h8l8i9i10", ""), None, "either four would lead to an overline");
    assert_eq!(foul("g8h8i9i10e4f5g6h7", ""), None, "a five beats the foul");
    assert_eq!(foul("f8h8i9i11", ""), Some(Foul::DoubleThree), "split threes count");
}

#[test]
fn renju_counts_two_fours_in_one_line() {
    assert_eq!(black_foul(Rule::Renju, "e8g8i8k8", "", "h8"), Some(Foul::DoubleFour));
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut game = replay(Rule::Freestyle, "h8").unwrap();
    let before = game.clone();
    assert_eq!(game.play(at("h8")), Err(Illegal::Occupied(at("h8"))));
    assert_eq!(game.play(at("p1")), Err(Illegal::OffBoard(at("p1"))));
    assert_eq!(game.play(at("z99")), Err(Illegal::OffBoard(at("z99"))));
    assert_eq!(game, before);
}

#[test]
fn a_row_does_not_wrap_round_the_edge() {
    let moves = parse_moves("r1a9s1c9t1e9a2g9b2").unwrap();
    assert_eq!(Game::from_moves(Rule::Freestyle, Size::LARGEST, &moves).unwrap().outcome(), None);
}

#[test]
fn a_full_board_is_a_draw() {
    let (black, white): (Vec<_>, Vec<_>) =
        Size::STANDARD.points().partition(|point| (point.column() + 2 * point.row()) % 4 < 2);
    let mut game = Game::new(Rule::Freestyle, Size::STANDARD);
    for index in 0..225 {
        game.play([&black, &white][index % 2][index / 2]).unwrap();
    }
    assert_eq!(game.outcome(), Some(&Outcome::Draw));
}

#[test]
fn a_stored_game_with_an_illegal_move_is_refused() {
    let stored = r#"{"rule":"renju","size":15,"moves":["h8","h8"]}"#;
    let error = serde_json::from_str::<Game>(stored).unwrap_err();
    assert!(error.to_string().contains("h8 is taken"));
}

#[test]
fn every_renju_position_has_the_listed_forbidden_points() {
    #[derive(Deserialize)]
    struct Case {
        black: Vec<(u8, u8)>,
        white: Vec<(u8, u8)>,
        forbidden: Vec<(u8, u8)>,
    }
    let size = Size::STANDARD;
    let cases: Vec<_> = include_str!("data/renju-forbidden.jsonl").lines().collect();
    assert_eq!(cases.len(), 200);
    for line in cases {
        let mut case: Case = serde_json::from_str(line).unwrap();
        let mut board = Board::new(size);
        for (stone, points) in [(Stone::Black, case.black), (Stone::White, case.white)] {
            for (x, y) in points {
                board.set(size.point_at(x, y).unwrap(), Some(stone));
            }
        }
        let mut found: Vec<_> = size
            .points()
            .filter(|&point| Rule::Renju.foul(&board, point, Stone::Black).is_some())
            .filter_map(|point| size.xy(point))
            .collect();
        found.sort_unstable();
        case.forbidden.sort_unstable();
        assert_eq!(found, case.forbidden, "{line}");
    }
}
