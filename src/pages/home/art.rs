//! The pictures on the room cards.

use leptos::prelude::*;
use madang_omok::Stone::{Black, White};

use crate::ui::board::stone;

pub fn omok() -> AnyView {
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
    let lines: Vec<_> = (-4..12).map(|at| format!("M-4 {at}h16M{at}-4v16")).collect();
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

pub fn chat() -> AnyView {
    let row = |(y, face, width): (u8, &'static str, u8)| {
        view! {
            <g transform=format!("translate(22 {y})")>
                <text>{face}</text>
                <rect class="paper" x="13" y="-8" width=width height="16" rx="7" />
                <path class="scribble" d=format!("M22 0h{}", width - 18) />
            </g>
        }
    };
    view! {
        <svg class="art tinted" viewBox="0 0 160 100" aria-hidden="true">
            <rect class="accent" x="92" y="9" width="54" height="16" rx="7" />
            <path class="scribble light" d="M101 17h36" />
            {[(39, "🦊", 72), (61, "🐻", 92), (83, "🐧", 48)].map(row)}
        </svg>
    }
    .into_any()
}

pub fn counsel() -> AnyView {
    view! {
        <svg class="art washed" viewBox="0 0 160 100" aria-hidden="true">
            <circle class="paper" cx="122" cy="26" r="13" />
            <path
                class="scribble steam"
                d="M68 42c-7-9 6-12 0-22m13 22c-7-9 6-12 0-26m13 26c-7-9 6-12 0-22"
            />
            <path class="accent" d="M54 50h52c0 18-8 28-18 31H72c-10-3-18-13-18-31" />
            <path class="scribble steam" d="M50 86h60" />
        </svg>
    }
    .into_any()
}

pub fn robot() -> AnyView {
    view! {
        <svg class="art tinted" viewBox="0 0 160 100" aria-hidden="true">
            <path class="beam" d="M72 56 116 24v36z" />
            <rect class="crate" x="116" y="16" width="28" height="48" rx="3" />
            <circle class="crate" cx="34" cy="26" r="12" />
            <path class="scribble steam" stroke-dasharray="1 7" d="M14 86c24 0 24-18 44-24" />
            <g transform="translate(72 56) rotate(-18)">
                <circle class="accent" r="13" />
                <path class="paper" d="M8 0-4-6v12z" />
            </g>
        </svg>
    }
    .into_any()
}

pub fn master() -> AnyView {
    let corners = (-3..7).flat_map(|x| (-2..4).map(move |y| (x, y)));
    let dark = corners.filter(|(x, y)| (x + y) % 2 != 0);
    let squares: Vec<_> = dark.map(|(x, y)| format!("M{x} {y}h.5v1h-1v-1z")).collect();
    view! {
        <svg class="art wooden" viewBox="-0.5 -0.5 4 2.5" aria-hidden="true">
            <path class="squares" d=squares.concat() />
            <text class="knight" x="1" y="0.46">
                "♞"
            </text>
            <g transform="translate(2 1.5) scale(.85)">{stone(White)}</g>
            <g transform="translate(3 .5) scale(.85)">{stone(Black)}</g>
            <path class="wedge" d="M0 1.1l.26.1.09.68h-.7l.09-.68z" />
        </svg>
    }
    .into_any()
}

pub fn score() -> AnyView {
    view! {
        <svg class="art tinted" viewBox="0 0 160 100" aria-hidden="true">
            <path class="paper" d="M26 20h108v14H26zm0 23h108v14H26zm0 23h108v14H26z" />
            <path class="crate" d="M26 20h102v14H26zm0 23h84v14H26zm0 23h52v14H26z" />
            <path class="accent" d="M26 20h90v14H26zm0 23h58v14H26zm0 23h24v14H26z" />
        </svg>
    }
    .into_any()
}
