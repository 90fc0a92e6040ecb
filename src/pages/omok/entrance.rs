//! How the room is shown on the home page and in the menu, and how it is opened.

use leptos::prelude::*;
use madang_omok::Stone::{Black, White};

use super::{OmokPage, Session};
use crate::{
    pages::screen::{Entrance, Screen, Shell, Starting, start},
    ui::{Icon, board::stone},
};

pub const ENTRANCE: Entrance = Entrance {
    screen: Screen { title, icon: Icon::BOARD, open: |shell| Box::pin(async move { open(shell) }) },
    summary,
    art,
};

phrases! {
    title = "오목", "Omok", "五目並べ";
    summary = "다섯을 먼저 이으면 승리. 컴퓨터, 모델, 친구와 둘 수 있습니다.",
        "Five in a row, against the engine, a model or a friend.", "先に五つ並べたら勝ち。コンピュータ、モデル、友だちと。";
    omok_games(count) = "오목 {count}판", ["{count} omok game", "{count} omok games"], "五目並べ{count}局";
}

/// Its code comes with the page, so that a first game needs no more than that.
fn open(shell: Shell) -> Starting {
    start(Session::shared(shell), |session| view! { <OmokPage session /> })
}

fn art() -> AnyView {
    let stones = [
        (2, 3, Black),
        (3, 2, Black),
        (4, 1, Black),
        (4, 3, Black),
        (3, 3, White),
        (4, 2, White),
        (5, 2, White),
        (3, 1, White),
    ];
    // The lines go on past the picture, to fill a card of any shape.
    let lines: Vec<_> = (-10..18).map(|at| format!("M-10 {at}h28M{at}-10v28")).collect();
    let place =
        |(x, y, colour)| view! { <g transform=format!("translate({x} {y})")>{stone(colour)}</g> };
    view! {
        <svg class="art wooden" viewBox="-0.5 -0.5 8 5" aria-hidden="true">
            <path class="ruled" d=lines.concat() />
            {stones.map(place)}
            <circle class="dashed" cx="1" cy="4" r="0.34" />
        </svg>
    }
    .into_any()
}
