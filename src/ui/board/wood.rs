//! The parts of a board that never change, and the paint for its stones.

use leptos::prelude::*;

use super::geometry::{self, Grid};

/// From an outer line to its coordinates, in cells.
const LABEL_GAP: f32 = 0.68;

pub fn lines(grid: Grid) -> impl IntoView {
    let size = grid.seen();
    let right = size.columns() - 1;
    let bottom = size.rows() - 1;
    let star = |(x, y)| view! { <circle cx=x cy=y r="0.09" /> };
    let label = |x: f32, y: f32, name: Option<String>| {
        view! {
            <text x=x y=y>
                {name}
            </text>
        }
    };
    let below = (0..=right)
        .map(|x| label(x.into(), f32::from(bottom) + LABEL_GAP, grid.line_name((x, 0), (x, 1))));
    let beside = (0..=bottom).map(|y| label(-LABEL_GAP, y.into(), grid.line_name((0, y), (1, y))));
    view! {
        <g class="lines" aria-hidden="true">
            <path d=geometry::grid_path(size) />
            <rect width=right height=bottom />
            {geometry::star_points(size).into_iter().map(star).collect_view()}
            {below.chain(beside).collect_view()}
        </g>
    }
}

/// Drawn once for the whole page, because gradients are found by id.
#[component]
pub fn Paints() -> impl IntoView {
    let gradient = |colour: &str| {
        view! {
            <radialGradient id=format!("{colour}-stone") cx="0.36" cy="0.3" r="0.75">
                <stop style=format!("stop-color: var(--{colour}-shine)") />
                <stop offset="0.5" style=format!("stop-color: var(--{colour}-stone)") />
                <stop offset="1" style=format!("stop-color: var(--{colour}-rim)") />
            </radialGradient>
        }
    };
    view! {
        <svg class="unseen" aria-hidden="true">
            {gradient("black")}
            {gradient("white")}
            <radialGradient id="stone-shadow">
                <stop offset="0.7" stop-opacity="0.4" />
                <stop offset="1" stop-opacity="0" />
            </radialGradient>
        </svg>
    }
}

pub fn stone(colour: madang_omok::Stone) -> impl IntoView {
    view! {
        <circle cx="0.04" cy="0.07" r="0.53" fill="url(#stone-shadow)" />
        <circle r="0.47" fill=format!("url(#{colour}-stone)") />
    }
}
