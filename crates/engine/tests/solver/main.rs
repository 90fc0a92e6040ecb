//! The solver, held to the rules by a checker that shares no code with it.
#![cfg(test)]

mod cases;
mod checker;

use madang_engine::{Attack, Engine, Solution};
use madang_omok::{Game, Outcome, Point, Rule, Size, parse_moves};
use proptest::prelude::*;

fn game(rule: Rule, black: &str, white: &str) -> Game {
    let [black, white] = [black, white].map(|stones| parse_moves(stones).unwrap());
    Game::from_stones(rule, Size::STANDARD, &black, &white).unwrap()
}

fn solve(game: &Game, attack: Attack, nodes: u64) -> Solution {
    Engine::new(0).solver(game, attack).solve(nodes, &mut || false)
}

/// Returns whether there was a proof to check.
fn check(game: &Game, attack: Attack, nodes: u64) -> bool {
    let Solution::Win(proof) = solve(game, attack, nodes) else { return false };
    assert_eq!(checker::refutation(game, &proof), None);
    let mut end = game.clone();
    proof.line().iter().try_for_each(|&point| end.play(point)).unwrap();
    assert!(matches!(end.outcome(), Some(Outcome::Win { winner, .. }) if *winner == game.turn()));
    true
}

#[test]
fn short_wins_from_real_games_are_proved() {
    let games = cases::won_games();
    assert_eq!(games.len(), 100);
    for (game, _) in games.iter().filter(|(_, plies)| *plies <= 9) {
        assert!(check(game, Attack::Threats, 100_000));
    }
}

#[test]
fn a_double_three_wins_by_threats_unless_it_is_a_foul() {
    let fork: Point = "j8".parse().unwrap();
    for rule in Rule::ALL {
        let game = game(rule, "h8 i8 j9 j10", "a1 a4 o1 o15");
        assert_eq!(solve(&game, Attack::Fours, 10_000), Solution::None);
        let moves =
            Engine::new(0).solver(&game, Attack::Threats).winning_moves(20_000, &mut || false);
        assert_eq!(moves.points.contains(&fork), game.check(fork).is_ok(), "{rule:?}");
    }
}

#[test]
fn white_wins_by_a_four_whose_block_is_a_foul() {
    let position = |rule| game(rule, "c8 h9 h10 i9 j10", "d8 e8 f8 a1");
    assert!(check(&position(Rule::Renju), Attack::Fours, 1_000));
    assert_eq!(solve(&position(Rule::Standard), Attack::Fours, 1_000), Solution::None);
}

#[test]
fn the_checker_refutes_a_proof_that_overlooks_a_counter_four_or_a_foul() {
    let proof_in = |game: &Game| match solve(game, Attack::Threats, 10_000) {
        Solution::Win(proof) => proof,
        other => panic!("{other:?}"),
    };
    let fork = proof_in(&game(Rule::Freestyle, "h8 i8 j9 j10", "a1 a4 o1 o15"));
    assert!(
        checker::refutation(&game(Rule::Freestyle, "h8 i8 j9 j10", "a1 a2 a3 o15"), &fork)
            .is_some()
    );
    let trap = proof_in(&game(Rule::Renju, "c8 h9 h10 i9 j10", "d8 e8 f8 a1"));
    assert!(
        checker::refutation(&game(Rule::Standard, "c8 h9 h10 i9 j10", "d8 e8 f8 a1"), &trap)
            .is_some()
    );
}

#[test]
fn a_search_that_runs_out_says_so_and_can_go_on() {
    let (game, _) = cases::won_games().into_iter().find(|(_, plies)| *plies == 17).unwrap();
    let engine = Engine::new(0);
    let mut solver = engine.solver(&game, Attack::Threats);
    assert_eq!(solver.solve(1, &mut || false), Solution::Unknown);
    assert!(matches!(solver.solve(2_000_000, &mut || false), Solution::Win(_)));
}

/// Stones crowd a corner, so that fouls, edges and counter-fours all come up.
fn crowded_games() -> impl Strategy<Value = Game> {
    let spots = prop::collection::vec((0..9_u8, 0..9_u8), 12..40);
    (prop::sample::select(&Rule::ALL), spots).prop_map(|(rule, spots)| {
        let mut game = Game::new(rule, Size::STANDARD);
        for point in spots.into_iter().filter_map(|(x, y)| Size::STANDARD.point_at(x, y)) {
            if game.play(point).is_ok() && game.outcome().is_some() {
                game.undo();
            }
        }
        game
    })
}

proptest! {
    #[test]
    fn no_proof_is_false_and_threats_miss_no_win_by_fours(game in crowded_games()) {
        check(&game, Attack::Threats, 2_000);
        if check(&game, Attack::Fours, 2_000) {
            prop_assert_ne!(solve(&game, Attack::Threats, 2_000), Solution::None);
        }
    }
}
