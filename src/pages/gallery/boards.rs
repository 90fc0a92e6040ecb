//! The board.

use leptos::prelude::*;
use madang_omok::{Game, Rule, Size, Stone, parse_moves};

use super::Story;
use crate::ui::board::{Board, Picture, Spot, snapshot};

pub fn stories() -> Vec<Story> {
    let moves = parse_moves("h8 g7 i8 g9 j8 h10 k8 j6 l8").unwrap_or_default();
    let stones = moves.iter().zip(1..).map(|(&point, number)| {
        let stone = Stone::BOTH[(number + 1) % 2];
        (
            point,
            Spot::Stone {
                stone,
                number: Some(number),
                is_last: number == moves.len(),
                origin: None,
            },
        )
    });
    let won = Picture {
        spots: stones.collect(),
        line: moves.first().copied().zip(moves.last().copied()),
        in_hand: None,
    };
    let last = Spot::Stone { stone: Stone::White, number: None, is_last: true, origin: None };
    let marks = parse_moves("h10 j10 l10 j8").unwrap_or_default().into_iter().zip([
        last,
        Spot::Hint,
        Spot::Barred,
        Spot::Aimed(Stone::Black),
    ]);
    let open = Picture { spots: marks.collect(), line: None, in_hand: Some(Stone::Black) };
    let board = |size, picture: Picture| {
        view! { <Board size picture=Memo::new(move |_| picture.clone()) on_pick=Callback::new(drop) /> }.into_any()
    };
    let game = Game::from_moves(Rule::Freestyle, Size::STANDARD, &moves).ok();
    vec![
        ("Board", board(Size::STANDARD, won)),
        ("Board", board(Size::LARGEST, open)),
        ("snapshot", game.as_ref().map(snapshot).into_any()),
    ]
}
