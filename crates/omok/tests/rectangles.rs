//! Boards whose sides differ.
#![cfg(test)]

use madang_omok::{
    Breach, Contest, Format, Game, GameTree, Illegal, Loss, Opening, OpeningRule, Player, Point,
    Record, RecordError, Rule, Size, Symmetry, parse_moves,
};
use proptest::{collection::vec, prelude::*, sample::select};

fn game(size: &str, moves: &str) -> Game {
    Game::from_moves(Rule::Freestyle, size.parse().unwrap(), &parse_moves(moves).unwrap()).unwrap()
}

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn rectangles() -> impl Strategy<Value = Size> {
    let sizes = (15..=20_u8, 15..=20_u8).prop_map(|(x, y)| Size::new(x, y).unwrap());
    sizes.prop_filter("a square", |size| !size.is_square())
}

/// Stones crowd the top right corner, where the two sides' lengths both matter.
fn games() -> impl Strategy<Value = Game> {
    let tries = vec((1..9_u8, 1..9_u8), 1..70);
    (select(&Rule::ALL), rectangles(), tries).prop_map(|(rule, size, tries)| {
        let mut game = Game::new(rule, size);
        for (left, down) in tries {
            _ = game.play(Point::new(size.columns() - left, size.rows() - down).unwrap());
        }
        game
    })
}

#[test]
fn a_size_is_read_with_its_columns_first() {
    for text in ["15x20", "15X20", "15×20", " 15 x 20 "] {
        let size: Size = text.parse().unwrap();
        assert_eq!((size.columns(), size.rows(), size.lines(), u8::from(size)), (15, 20, 20, 20));
        assert_eq!(size.to_string(), "15x20");
    }
    assert_eq!("19x19".parse::<Size>().unwrap().to_string(), "19");
    for text in ["", "14", "15x21", "21x15", "15x", "x15", "15x15x15", "300", "-15", "big"] {
        assert!(text.parse::<Size>().is_err(), "{text}");
    }
    assert_eq!(Size::new(15, 9).unwrap_err().to_string(), "a board has 15 to 20 lines, not 9");
}

#[test]
fn a_square_is_stored_as_a_number_and_a_rectangle_as_text() {
    for (json, columns, rows) in [("19", 19, 19), (r#""20x15""#, 20, 15)] {
        let size = Size::new(columns, rows).unwrap();
        assert_eq!(serde_json::to_string(&size).unwrap(), json);
        assert_eq!(serde_json::from_str::<Size>(json).unwrap(), size);
    }
    for json in ["14", "271", "-15", "15.5", r#""15x21""#, "[15,20]", "null"] {
        assert!(serde_json::from_str::<Size>(json).is_err(), "{json}");
    }
}

#[test]
fn each_side_has_its_own_edge() {
    let mut tall = game("15x20", "o20 a1 o19 a2 o18 a3 o17 a4");
    assert_eq!((tall.size().centre(), tall.size().points().count()), (point("h11"), 300));
    assert_eq!(tall.play(point("p1")), Err(Illegal::OffBoard(point("p1"))));
    tall.play(point("o16")).unwrap();
    assert!(tall.outcome().is_some());
    assert_eq!(game("20x15", "t15").play(point("a16")), Err(Illegal::OffBoard(point("a16"))));
}

#[test]
fn each_format_names_the_columns_first() {
    let record = Record::from(&game("15x20", "a20 o1"));
    let written = |format| record.write(format).unwrap();
    assert_eq!(written(Format::Sgf), "(;FF[4]GM[4]SZ[15:20]RU[Freestyle];B[aa];W[ot])");
    assert!(written(Format::Psq).starts_with("Piskvorky 15x20, 11:11, 0\n1,1,0\n15,20,0\n"));
    assert_eq!(written(Format::Moves), "15x20\na20 o1");
    assert_eq!(record.losses(Format::Moves), [Loss::Rule]);
    assert_eq!(record.query(), "rule=freestyle&size=15x20&moves=a20o1");
}

#[test]
fn a_record_that_leaves_its_rectangle_is_refused() {
    for (text, error) in [
        ("(;SZ[15:20];B[ta])", RecordError::NotAPoint(1, "ta".into())),
        ("(;SZ[15:21];B[aa])", RecordError::Size("15:21".into())),
        ("Piskvorky 20x15, 1:1, 0\n1,16,0", RecordError::NotAPoint(1, "1,16,0".into())),
    ] {
        assert_eq!(Record::read(text.as_bytes()), Err(error), "{text}");
    }
}

#[test]
fn a_title_that_the_moves_do_not_fit_is_only_a_title() {
    assert_eq!(Record::read(b"15x20\nq1 h8").unwrap().size(), Size::try_from(17).unwrap());
}

#[test]
fn a_tournament_opening_keeps_to_the_middle_of_a_rectangle() {
    let size = Size::new(15, 20).unwrap();
    let mut contest = Contest::new(Rule::Renju, size, OpeningRule::Soosyrv8, Player::Host);
    let mut act = |step: &str| contest.act(step.parse().unwrap());
    assert_eq!(act("h8"), Err(Breach::OutsideSquare(1)));
    for step in "h11 i12 j13 stay g10 2 stay h12".split(' ') {
        act(step).unwrap();
    }
    // Offers are compared by the shape of the stones, whatever the edges are.
    assert_eq!(act("i11"), Err(Breach::SameAs(point("h12"))));
}

proptest! {
    #[test]
    fn every_form_of_a_game_reads_back(game in games()) {
        let record = Record::from(&game);
        let again = |format| Record::read(record.write(format).unwrap().as_bytes()).unwrap();
        for copy in [again(Format::Sgf), again(Format::Psq), Record::read_query(&record.query()).unwrap().unwrap()] {
            prop_assert_eq!(&copy.game().unwrap(), &game);
        }
        let text = again(Format::Moves);
        prop_assert_eq!((text.size(), text.moves()), (game.size(), game.moves()));
        let tree = GameTree::from(&game);
        prop_assert_eq!(serde_json::from_value::<GameTree>(serde_json::to_value(&tree).unwrap()).unwrap(), tree);
        prop_assert_eq!(serde_json::from_value::<Game>(serde_json::to_value(&game).unwrap()).unwrap(), game);
    }

    #[test]
    fn a_turned_game_is_the_same_game_on_the_turned_board(game in games()) {
        let size = game.size();
        for symmetry in Symmetry::all() {
            let after = symmetry.size_after(size);
            let moves: Vec<Point> = game.moves().iter().map(|&it| symmetry.apply(size, it)).collect();
            let turned = Game::from_moves(game.rule(), after, &moves).unwrap();
            prop_assert_eq!(turned.outcome().is_some(), game.outcome().is_some());
            let back: Vec<Point> = moves.iter().map(|&it| symmetry.inverse().apply(after, it)).collect();
            prop_assert_eq!(back, game.moves());
        }
    }

    #[test]
    fn an_opening_keeps_its_name_when_the_board_is_turned(size in rectangles(), index in 0..26_usize) {
        let opening = Opening::all().nth(index).unwrap();
        for symmetry in Symmetry::all() {
            let moves = opening.moves(size).map(|it| symmetry.apply(size, it));
            let game = Game::from_moves(Rule::Renju, symmetry.size_after(size), &moves).unwrap();
            prop_assert_eq!(Opening::of(&game), Some(opening));
        }
    }
}

#[test]
fn a_size_is_one_byte_in_a_binary_format() {
    use serde_test::{Configure, Token, assert_de_tokens, assert_tokens};
    assert_tokens(&Size::STANDARD.compact(), &[Token::U8(15)]);
    assert_tokens(&Size::new(16, 20).unwrap().compact(), &[Token::U8(141)]);
    assert_de_tokens(&Size::LARGEST.readable(), &[Token::I64(20)]);
}
