use std::collections::{BTreeSet, HashSet};

use madang_engine::{Attack, Engine, Solution, Threats};
use madang_omok::{Rule, Size, Stone, Symmetry};
use madang_tutor::{
    Entry, Goal, Problem, ProblemId, Refutation, Ruling, bank, judge, mine, mistakes,
};

use crate::{FOUR_THREE, audit, game, point, points};

fn of_goal(goal: Goal) -> impl Iterator<Item = &'static Entry> {
    bank().iter().filter(move |entry| entry.goal == goal)
}

#[test]
fn the_bank_has_every_kind_under_both_rules_from_one_move_to_long() {
    assert_eq!(bank().len(), include_str!("../../src/bank.txt").lines().count());
    assert!(bank().len() >= 1000);
    for rule in [Rule::Renju, Rule::Freestyle] {
        for goal in Goal::ALL {
            assert!(of_goal(goal).filter(|entry| entry.rule == rule).count() >= 80);
        }
    }
    let lengths: BTreeSet<usize> = bank().iter().map(|it| it.problem().unwrap().length()).collect();
    assert!((1..=10).all(|length| lengths.contains(&length)));
}

#[test]
fn no_two_problems_are_the_same_under_symmetry() {
    let mut seen = HashSet::new();
    for entry in bank() {
        let board = entry.problem().unwrap().game.board().clone();
        let view = |symmetry: Symmetry| -> BTreeSet<_> {
            board
                .stones()
                .map(|(at, stone)| (symmetry.apply(Size::STANDARD, at), stone as u8))
                .collect()
        };
        assert!(seen.insert(Symmetry::all().map(view).min()), "{entry}");
    }
    assert_eq!(bank().iter().map(|entry| entry.id).collect::<HashSet<_>>().len(), bank().len());
}

#[test]
fn an_id_stays_what_was_stored_and_ignores_symmetry_and_order() {
    let id = |moves| ProblemId::of(&game(Rule::Renju, moves));
    assert_eq!(format!("{:?}", id("h8 h9 j10")), "ProblemId(988111917113271)");
    assert_eq!(id("h8 h9 j10"), id("f6 g8 h8"));
    assert_ne!(id("h8 h9 j10"), id("h9 h8 j10"));
}

#[test]
fn the_bank_is_what_the_command_mines() {
    assert_eq!(mine(1).take(3).collect::<Vec<_>>(), bank()[..3]);
}

/// `examples/audit.rs` checks them all.
#[test]
fn a_sample_of_the_bank_passes_the_independent_checker() {
    for entry in bank().iter().step_by(37) {
        assert_eq!(audit::problem(entry), Ok(()), "{entry}");
    }
}

#[test]
fn the_checker_fails_a_problem_whose_line_or_kind_is_wrong() {
    for goal in Goal::ALL {
        let mut entry = of_goal(goal).next().unwrap().clone();
        entry.line[0] = point("a1");
        assert!(audit::problem(&entry).is_err());
    }
    let mut entry = of_goal(Goal::Vct).next().unwrap().clone();
    entry.goal = Goal::Vcf;
    assert!(audit::problem(&entry).is_err());
}

#[test]
fn following_the_hints_solves_a_problem_within_its_length() {
    for problem in bank().iter().step_by(23).filter_map(Entry::problem) {
        let mut position = problem.game.clone();
        let mut next = problem.line[0];
        let mut moves = 1;
        while let Ruling::Continues { reply, hint } = judge(&position, problem.goal, next) {
            position = position.with(&[next, reply]).unwrap();
            next = hint.unwrap();
            moves += 1;
        }
        assert_eq!(judge(&position, problem.goal, next), Ruling::Solved);
        assert_eq!(moves, problem.length());
    }
}

#[test]
fn every_proved_first_move_is_accepted_and_no_other() {
    for problem in of_goal(Goal::Vcf).step_by(60).filter_map(Entry::problem) {
        let engine = Engine::new(0);
        let winning =
            engine.solver(&problem.game, Attack::Fours).winning_moves(1 << 20, &mut || false);
        for first in problem.game.legal_moves().filter(|&it| problem.game.shape(it).is_some()) {
            let ruling = judge(&problem.game, Goal::Vcf, first);
            let is_accepted = matches!(ruling, Ruling::Solved | Ruling::Continues { .. });
            // With a five on offer, a move that is no four still leaves the other side to block.
            let wins_after_block = |block| {
                problem.game.with(&[first, block]).is_ok_and(|after| {
                    let mut solver = engine.solver(&after, Attack::Fours);
                    matches!(solver.solve(1 << 20, &mut || false), Solution::Win(_))
                })
            };
            let five = Threats::of(&problem.game, problem.game.turn()).fives.pop();
            let wins = winning.points.contains(&first) || five.is_some_and(wins_after_block);
            assert_eq!(is_accepted, wins, "{first}: {ruling:?}");
        }
    }
}

#[test]
fn no_reply_resists_longer_than_the_defenders() {
    let is_short = |problem: &Problem| (3..=5).contains(&problem.length());
    for problem in of_goal(Goal::Vct).filter_map(Entry::problem).filter(is_short).take(6) {
        let after = problem.game.with(&problem.line[..1]).unwrap();
        for reply in after.legal_moves() {
            let position = after.with(&[reply]).unwrap();
            let engine = Engine::new(0);
            let mut solver =
                engine.solver(&position, Attack::Threats).within(problem.line.len() - 2);
            assert!(matches!(solver.solve(1 << 20, &mut || false), Solution::Win(_)), "{reply}");
        }
    }
}

#[test]
fn a_wrong_move_is_refuted_by_moves_that_can_be_played() {
    let position = game(Rule::Freestyle, &format!("{FOUR_THREE} a8"));
    assert_eq!(judge(&position, Goal::Vcf, point("l8")), Ruling::OtherWin);
    let position = game(Rule::Freestyle, "h8 g8 i8 a1 j8 o1");
    let ruling = judge(&position, Goal::Vcf, point("c3"));
    assert!(matches!(ruling, Ruling::Refuted(Refutation::Slow(_))));
    let parried = Ruling::Refuted(Refutation::Parried(point("k8")));
    assert_eq!(judge(&position, Goal::Vcf, point("l8")), parried);
    let position = game(Rule::Freestyle, FOUR_THREE);
    let Ruling::Refuted(Refutation::Loses(line)) = judge(&position, Goal::Defend, point("a8"))
    else {
        panic!("a8 defends nothing")
    };
    assert_eq!(line[0], point("k8"));
    assert!(position.with(&[&points("a8")[..], &line].concat()).unwrap().outcome().is_some());
}

#[test]
fn a_game_gives_the_win_that_was_missed_and_the_defence_that_was_not_found() {
    let played = game(Rule::Freestyle, "h8 a1 i8 o1 j8 a15 o15 k8");
    let found = |player| -> Vec<_> {
        mistakes(&played, player).iter().map(|it| (it.goal, it.game.moves().len())).collect()
    };
    assert_eq!(found(Stone::Black), [(Goal::Vcf, 6)]);
    assert_eq!(found(Stone::White), [(Goal::Defend, 5)]);
}
