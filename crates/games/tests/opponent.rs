//! The generic opponent.
#![cfg(test)]

use madang_games::{BuiltIn, Bundled, Job, Query, Report, Rules, Side};

fn run(rules: &Rules, moves: &[String], task: Query, mut effort: u32) -> Report {
    let mut stop = || {
        effort = effort.saturating_sub(1);
        effort == 0
    };
    Job { rules: rules.clone(), moves: moves.into(), task }.run(&mut stop).unwrap()
}

/// Tries every move against it, and counts the games.
fn never_loses(own: Side, moves: &[String]) -> usize {
    let rules = Rules::BuiltIn(BuiltIn::TicTacToe);
    let Report::Position(position) = run(&rules, moves, Query::Show, 0) else { panic!() };
    let next = match position.outcome {
        Some(outcome) => {
            assert_ne!(outcome.winner, Some(own.other()), "{moves:?}");
            return 1;
        }
        None if position.turn == own => {
            match run(&rules, moves, Query::Choose(moves.len() as u64), 200_000) {
                Report::Choice(name) => vec![name],
                other => panic!("{other:?}"),
            }
        }
        None => position.moves.into_iter().map(|it| it.name).collect(),
    };
    next.into_iter().map(|name| never_loses(own, &[moves, &[name]].concat())).sum()
}

#[test]
fn it_never_loses_at_tic_tac_toe() {
    assert!(Side::BOTH.into_iter().all(|side| never_loses(side, &[]) > 50));
}

#[test]
fn it_takes_a_win_and_blocks_one() {
    let hex = Rules::Module { source: Bundled::Hex.source().into(), size: Some(3) };
    for (rules, moves, wanted) in [
        (Rules::BuiltIn(BuiltIn::ConnectFour), "1 2 1 2 1 2", "1"),
        (Rules::BuiltIn(BuiltIn::ConnectFour), "1 2 1 2 1", "1"),
        (Rules::BuiltIn(BuiltIn::Chess), "f2f3 e7e5 g2g4", "d8h4"),
        (Rules::BuiltIn(BuiltIn::Shogi), "7g7f 3c3d 9g9f 2b8h+", "7i8h"),
        (hex, "a3 c3 a2 b1", "a1"),
    ] {
        let moves: Vec<_> = moves.split(' ').map(Into::into).collect();
        assert_eq!(run(&rules, &moves, Query::Choose(1), 3000), Report::Choice(wanted.into()));
    }
}
