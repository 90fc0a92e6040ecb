//! What can happen in a judged game, going by its rules and its boards so far. A small model uses
//! whatever it is offered, and would slide and capture marks in tic-tac-toe.

use super::judged::Stage;
use crate::text::{has_any, plain};

const ROWS: &str =
    "in a row|line|tic-tac|tic tac|connect|align|한 줄|일렬|연속|나란|틱택토|並べ|並ん|一列|三目";
const MOVING: &str = "slid|jump|hop|shift|adjacent|moved|moving|move a|moves a|move one|moves one|move it|\
    move to|move piece|move your|move their|옮|이동|움직|뛰어|밀|動|跳|飛び|ずら";
const TAKING: &str = "captur|flip|remov|trap|surround|flank|sandwich|convert|\
    잡|뒤집|따내|따낸|따냅|먹|포획|제거|둘러|取|裏返|挟|はさ|囲";
const REPEATING: &str =
    "again|extra|another|twice|pass|skip|한 번 더|한번 더|연속으로 두|패스|もう一|続けて|パス";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repertoire {
    pub moves_pieces: bool,
    pub takes_pieces: bool,
    pub repeats_turns: bool,
}

impl Repertoire {
    pub fn of(rules: &str, stages: &[Stage]) -> Self {
        let rules = plain(rules);
        let mentions = |stems: &str| has_any(&rules, stems);
        let has_pieces = |stage: &Stage| stage.view.board.iter().flatten().any(Option::is_some);
        let has_moved = |stage: &Stage| stage.last.as_ref().is_some_and(|it| it.from != it.to);
        // Only a game that is plainly about making a row is taken to have less.
        let moves_pieces = !mentions(ROWS)
            || mentions(MOVING)
            || stages.first().is_some_and(has_pieces)
            || stages.iter().any(has_moved);
        Self {
            moves_pieces,
            takes_pieces: moves_pieces || mentions(TAKING),
            repeats_turns: moves_pieces || mentions(REPEATING),
        }
    }
}

#[cfg(test)]
mod tests {
    use madang_games::{Piece, Side, View};

    use super::*;

    fn abilities(rules: &str, first_piece: Option<&Piece>) -> [bool; 3] {
        let view = View::of(3, 3, |_| first_piece.cloned());
        let start = Stage { view, turn: Side::First, outcome: None, last: None };
        let found = Repertoire::of(rules, &[start]);
        [found.moves_pieces, found.takes_pieces, found.repeats_turns]
    }

    #[test]
    fn a_game_on_an_empty_board_has_what_its_rules_mention() {
        for (rules, expected) in [
            ("Players move in turn. Three in a row wins.", [false, false, false]),
            ("Five in a row wins. A flanked pair is Captured.", [false, true, false]),
            ("한 줄을 만들면 상대 돌을 따낸다", [false, true, false]),
            ("Who makes a line goes again.", [false, false, true]),
            ("Place three, then each moves one. A line wins.", [true, true, true]),
            ("Most territory wins.", [true, true, true]),
        ] {
            assert_eq!(abilities(rules, None), expected, "{rules}");
        }
    }

    #[test]
    fn anything_may_happen_to_pieces_that_start_on_the_board() {
        let piece = Piece { owner: Some(Side::First), label: String::new() };
        assert_eq!(abilities("Three in a row wins.", Some(&piece)), [true; 3]);
    }
}
