//! One piece, in each of its looks.

use leptos::prelude::*;
use madang_games::{Grid, Look, Piece, Side, View};
use madang_omok::Stone;

use crate::ui::board::stone;

pub fn colour(view: &View, owner: Side) -> Stone {
    if (owner == Side::First) == view.light_first { Stone::White } else { Stone::Black }
}

pub fn draw(view: &View, Piece { owner, label }: &Piece, near: Side) -> impl IntoView + use<> {
    let colour = owner.map(|owner| colour(view, owner));
    let size = if label.chars().count() > 1 { 0.32 } else { 0.52 };
    let letters = || view! { <text font-size=size>{label.clone()}</text> };
    let shape = match (view.look, colour) {
        (Look::Figures, Some(_)) => {
            view! { <text class="figure">{figure(label)}</text> }.into_any()
        }
        (Look::Marks, Some(Stone::Black)) => {
            view! { <path class="sign" d="M-.26-.26l.52.52m0-.52l-.52.52" /> }.into_any()
        }
        (Look::Marks, Some(Stone::White)) => view! { <circle class="sign" r="0.28" /> }.into_any(),
        (Look::Wedges, Some(_)) => view! {
            <g
                class="wedge"
                class:promoted="と杏圭全馬龍".contains(label.as_str())
                transform=(*owner != Some(near)).then_some("rotate(180)")
            >
                <path d="M0-.45.29-.33.39.43h-.78l.1-.76z" />
                {letters()}
            </g>
        }
        .into_any(),
        (_, Some(colour)) if view.grid != Grid::Holes => {
            view! { <g transform="scale(.88)">{stone(colour)}{letters()}</g> }.into_any()
        }
        _ => view! {
            <circle class="disc" r="0.39" />
            {letters()}
        }
        .into_any(),
    };
    view! {
        <g class=format!(
            "piece {}",
            colour.map(|colour| colour.to_string()).unwrap_or_default(),
        )>{shape}</g>
    }
}

/// A piece by itself, as in a legend.
pub fn token(view: &View, owner: Side, label: &str) -> impl IntoView + use<> {
    let piece = Piece { owner: Some(owner), label: label.into() };
    let class = if view.grid == Grid::Holes { "token holes" } else { "token" };
    view! {
        <svg class=class viewBox="-.5 -.5 1 1" aria-hidden="true">
            {draw(view, &piece, owner)}
        </svg>
    }
}

/// Chessmen and checkers that were taken keep their colour. Other pieces are their holder's.
pub fn in_hand(view: &View, holder: Side, label: &str) -> impl IntoView + use<> {
    token(view, if view.grid == Grid::Checkered { holder.other() } else { holder }, label)
}

/// The solid figures serve for both colours. The selector keeps the pawn from becoming an emoji.
fn figure(label: &str) -> &'static str {
    match label {
        "Q" => "♛",
        "R" => "♜",
        "B" => "♝",
        "N" => "♞",
        "P" => "♟\u{fe0e}",
        _ => "♚",
    }
}
