//! A small board that only shows a position.

use leptos::prelude::*;
use madang_omok::Game;

use super::{geometry, wood};
use crate::ui::words;

pub fn snapshot(game: &Game) -> impl IntoView + use<> {
    let size = game.size();
    let stones = game.board().stones().map(|(point, stone)| {
        view! { <g transform=geometry::translation(size, point)>{wood::stone(stone)}</g> }
    });
    let moves: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
    view! {
        <svg
            class="board snapshot"
            viewBox=geometry::view_box(size)
            role="img"
            aria-label=words::position(moves.join(" "))
        >
            {wood::lines(size)}
            {stones.collect_view()}
        </svg>
    }
}
