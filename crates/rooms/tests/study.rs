//! The review of a game.
#![cfg(test)]

use madang_engine::{Danger, Engine};
use madang_omok::{Game, Rule, Size, Stone, parse_moves};
use madang_rooms::omok::{Grade, Study};

fn game(moves: &str) -> Game {
    Game::from_moves(Rule::Freestyle, Size::STANDARD, &parse_moves(moves).unwrap()).unwrap()
}

fn serve(study: &mut Study) {
    let mut engine = Engine::new(1 << 20);
    while let Some(asked) = study.need() {
        let mut polls = 0..20;
        study.receive(&asked, engine.assess(&asked, &mut || polls.next().is_none()));
    }
}

#[test]
fn a_missed_five_is_a_blunder_with_a_better_line() {
    let mut study = Study::new(game("h8 a1 i8 a2 j8 a3 k8 a4 o15 a5"));
    serve(&mut study);
    assert_eq!([study.grade(8), study.grade(9)], [Some(Grade::Blunder), None]);
    assert!(["g8", "l8"].contains(&study.best_line(8).unwrap()[0].to_string().as_str()));
    assert_eq!([study.chance(8), study.chance(10)], [Some(1.0), Some(0.0)]);
}

#[test]
fn a_forced_move_is_searched_for_its_score() {
    // White has to block, and black then wins with the threes on the k and l files.
    let mut study = Study::new(game("h8 g8 i8 a1 j8 o1 k10 a15 k11 o15 d3 a8 e3 o8 k8"));
    study.set_reviewing(false);
    let asked = study.need().unwrap();
    let mut polls = 0;
    let lines = Engine::new(1 << 20).assess(&asked, &mut || {
        polls += 1;
        polls > 20
    });
    assert!(lines.len() == 1 && lines[0].score.is_loss(), "{lines:?}");
}

#[test]
fn a_cancelled_review_leaves_the_board_live_and_late_lines_are_dropped() {
    let mut study = Study::new(game("h8 i9 j8"));
    study.set_reviewing(false);
    let asked = study.need().unwrap();
    study.back();
    study.receive(&asked, Engine::new(1 << 10).assess(&asked, &mut || true));
    assert!(study.lines().is_empty());
    study.try_out(&parse_moves("g8").unwrap()).unwrap();
    serve(&mut study);
    assert_eq!((study.lines().len(), study.ply(), study.chance(0)), (3, 2, None));
}

#[test]
fn threats_are_named() {
    for (moves, danger) in [
        ("h8 a1 i8 a3", None),
        ("h8 a1 i8 a3 j8", Some(Danger::OpenThree)),
        ("h8 g8 i8 a1 j8 a3 k8", Some(Danger::Four)),
        ("h8 g8 i8 a1 j8 o1 k9 a15 k10", Some(Danger::FourThree)),
        ("h8 g8 i8 k12 j8 o1 k10 a15 k11 a1 l10 o15 m11 n12", Some(Danger::Fours)),
    ] {
        assert_eq!(Danger::of(&game(moves), Stone::Black), danger, "{moves}");
    }
}
