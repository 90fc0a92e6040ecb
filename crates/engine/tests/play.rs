//! The engine through its public face. Every limit here is a node count, never the clock.
#![cfg(test)]

use madang_engine::{Analysis, Engine, Level, Limit, supply_weights};
use madang_omok::{Game, Outcome, Point, Rule, Size, Stone, parse_moves};
use proptest::prelude::*;

fn game(rule: Rule, moves: &str) -> Game {
    Game::from_moves(rule, Size::STANDARD, &parse_moves(moves).unwrap()).unwrap()
}

fn analyse(game: &Game, wanted: usize) -> Analysis {
    Engine::new(1 << 20).analyse(game, Limit::Nodes(20_000), wanted, &mut || false)
}

fn after_polls(mut polls: u32) -> impl FnMut() -> bool {
    move || {
        polls = polls.saturating_sub(1);
        polls == 0
    }
}

fn is_one_of(point: Option<Point>, points: &str) -> bool {
    parse_moves(points).unwrap().contains(&point.unwrap())
}

#[test]
fn every_level_takes_a_five_before_it_blocks_one() {
    let both_have_four = game(Rule::Freestyle, "h8 a1 i8 a2 j8 a3 k8 a4");
    let must_block = game(Rule::Freestyle, "h8 g8 i8 a1 j8 a3 k8");
    for (level, seed) in Level::ALL.into_iter().flat_map(|level| (0..8).map(move |s| (level, s))) {
        let play = |game| Engine::new(1 << 10).play(game, level, seed, &mut after_polls(4));
        assert!(is_one_of(play(&both_have_four), "g8 l8"));
        assert!(is_one_of(play(&must_block), "l8"));
    }
}

#[test]
fn a_single_defence_is_played_at_once() {
    let analysis = analyse(&game(Rule::Freestyle, "h8 g8 i8 a1 j8 a3 k8"), 1);
    assert_eq!(analysis.depth, 1);
}

#[test]
fn a_lost_game_is_still_defended() {
    assert!(is_one_of(analyse(&game(Rule::Freestyle, "h8 a1 i8 a3 j8 a5 k8"), 1).best(), "g8 l8"));
    let double_three = game(Rule::Freestyle, "h8 a1 i8 o1 j9 a15 j10 o15 j8");
    assert!(is_one_of(analyse(&double_three, 1).best(), "g8 k8 f8 l8 j7 j11 j6 j12"));
}

#[test]
fn a_legal_move_is_found_when_the_only_block_is_a_foul() {
    let game = game(Rule::Renju, "h8g6f6g5f7g4h7g3g2a1");
    assert!(game.check("g7".parse().unwrap()).is_err());
    assert_eq!(game.check(analyse(&game, 1).best().unwrap()), Ok(()));
}

#[test]
fn a_four_three_is_seen_to_win() {
    let analysis = analyse(&game(Rule::Renju, "h8 g8 i8 a1 j8 o1 k9 a15 k10 o15"), 1);
    assert!(is_one_of(analysis.best(), "k8"));
    assert!(analysis.candidates[0].score.is_win());
}

#[test]
fn several_candidates_come_best_first() {
    let candidates = analyse(&game(Rule::Freestyle, "h8 i9 j8"), 4).candidates;
    assert_eq!(candidates.len(), 4);
    assert!(candidates.is_sorted_by(|a, b| a.score >= b.score && a.point != b.point));
}

#[test]
fn a_finished_game_has_no_move() {
    assert_eq!(analyse(&game(Rule::Freestyle, "h8a1i8a2j8a3k8a4l8"), 1).best(), None);
}

#[test]
fn the_callback_ends_an_unlimited_search() {
    let game = game(Rule::Freestyle, "h8 i9");
    let analysis = Engine::new(1 << 10).analyse(&game, Limit::None, 1, &mut || true);
    assert!(analysis.best().is_some() && analysis.nodes < 1_000);
}

#[test]
fn helpers_search_too_and_stop_with_the_caller() {
    let mut engine = Engine::new(1 << 20);
    engine.set_threads(3);
    let opening = game(Rule::Freestyle, "h8 i9");
    let analysis = engine.analyse(&opening, Limit::Nodes(20_000), 2, &mut || false);
    assert!(analysis.nodes > 20_001 && analysis.candidates.len() == 2, "{analysis:?}");
    let four_three = game(Rule::Renju, "h8 g8 i8 a1 j8 o1 k9 a15 k10 o15");
    assert!(is_one_of(engine.analyse(&four_three, Limit::None, 1, &mut || false).best(), "k8"));
}

#[test]
#[should_panic(expected = "the caller's own fault")]
fn helpers_stop_when_the_caller_panics() {
    let mut engine = Engine::new(1 << 20);
    engine.set_threads(2);
    let opening = game(Rule::Freestyle, "h8 i9");
    engine.analyse(&opening, Limit::None, 1, &mut || panic!("the caller's own fault"));
}

#[test]
fn weights_of_another_length_are_refused() {
    let weights = include_bytes!("../weights/korean.bin");
    assert!(supply_weights(Rule::Korean, b"<!doctype html>").is_err());
    assert_eq!(supply_weights(Rule::Korean, weights), Ok(()));
}

#[test]
fn a_searching_level_beats_the_beginner_from_behind() {
    let (mut game, mut engine) = (game(Rule::Freestyle, ""), Engine::new(1 << 20));
    while game.outcome().is_none() {
        let level = if game.turn() == Stone::White { Level::Hard } else { Level::Beginner };
        game.play(engine.play(&game, level, 7, &mut || false).unwrap()).unwrap();
    }
    assert!(matches!(game.outcome(), Some(Outcome::Win { winner: Stone::White, .. })));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn whole_games_hold_only_legal_moves(
        rule in prop::sample::select(&Rule::ALL),
        lines in 15..=20u8,
        levels in prop::array::uniform2(prop::sample::select(&Level::ALL)),
        seed: u64,
    ) {
        let mut game = Game::new(rule, Size::try_from(lines).unwrap());
        let mut engine = Engine::new(1 << 16);
        while game.outcome().is_none() {
            let level = levels[game.moves().len() % 2];
            let point = engine.play(&game, level, seed, &mut after_polls(3)).unwrap();
            prop_assert_eq!(game.play(point), Ok(()));
        }
    }
}
