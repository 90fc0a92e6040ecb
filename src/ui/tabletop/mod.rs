//! The board of any game. It knows no rules: it draws a [`View`], and reports what is picked.

mod ground;
mod layout;
mod piece;

use leptos::prelude::*;
use madang_games::{Side, Spot, Stack, View};

use super::{cursor::Cursor, words};
use layout::Layout;
pub use piece::token;

/// Something that the user clicks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Touch {
    Spot(Spot),
    /// The pieces in hand that have this label.
    Hand(String),
}

/// What stands out on the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    pub held: Option<Touch>,
    /// What can be picked up, or played on.
    pub open: Vec<Touch>,
    pub last: Vec<Spot>,
    pub turn: Side,
}

#[derive(Clone, Copy)]
struct Parts {
    view: Memo<View>,
    marks: Memo<Marks>,
    sides: Signal<[String; 2]>,
    on_touch: Callback<Touch>,
}

/// `near` is the side that sits at the bottom.
#[component]
pub fn Tabletop(
    view: Memo<View>,
    marks: Memo<Marks>,
    near: Signal<Side>,
    sides: Signal<[String; 2]>,
    on_touch: Callback<Touch>,
) -> impl IntoView {
    let parts = Parts { view, marks, sides, on_touch };
    let layout = Memo::new(move |_| Layout::of(&view.read(), near.get()));
    view! {
        <div class="tabletop" data-grid=move || layout.read().class()>
            {move || hand(parts, near.get().other())}
            {move || board(parts, &layout.read())}
            {move || hand(parts, near.get())}
        </div>
    }
}

fn board(parts: Parts, layout: &Layout) -> impl IntoView + use<> {
    let rows = layout.rows();
    let first = rows.iter().flatten().next().copied().unwrap_or_default();
    let cursor = Cursor::new(&rows, |spot| layout.blank.name(spot), first);
    let row = |spots: Vec<Spot>| {
        let cells = spots.into_iter().map(|spot| cell(parts, layout, spot, cursor));
        view! { <g role="row">{cells.collect_view()}</g> }
    };
    let pick = move |spot: Option<Spot>| {
        if let Some(spot) = spot {
            parts.on_touch.run(Touch::Spot(spot));
        }
    };
    view! {
        <svg
            class="field-of-play"
            viewBox=layout.view_box()
            role="grid"
            aria-label=words::any_board()
            on:click=move |event| pick(cursor.click(&event))
            on:keydown=move |event| pick(cursor.key(&event))
        >
            {ground::draw(layout)}
            {rows.into_iter().map(row).collect_view()}
        </svg>
    }
}

fn cell(parts: Parts, layout: &Layout, spot: Spot, cursor: Cursor<Spot>) -> impl IntoView + use<> {
    let ((x, y), name, near) = (layout.centre(spot), layout.blank.name(spot), layout.near);
    let piece = Memo::new(move |_| parts.view.read().piece(spot).cloned());
    let state = Memo::new(move |_| {
        let marks = parts.marks.read();
        let own = Touch::Spot(spot);
        let states = [
            ("held", marks.held.as_ref() == Some(&own)),
            ("open", marks.open.contains(&own)),
            ("last", marks.last.contains(&spot)),
        ];
        states
            .into_iter()
            .filter_map(|(state, holds)| holds.then_some(state))
            .collect::<Vec<_>>()
            .join(" ")
    });
    let spoken = {
        let name = name.clone();
        move || {
            let owner = |side: Side| parts.sides.read()[side as usize].clone();
            let content = piece.get().map_or(words::vacant().into(), |piece| {
                format!("{} {}", piece.owner.map(owner).unwrap_or_default(), piece.label)
            });
            format!(
                "{name}, {}{}",
                content.trim(),
                if state.read().contains("open") { words::playable() } else { "" }
            )
        }
    };
    let stone = move || {
        piece
            .read()
            .as_ref()?
            .owner
            .map(|owner| piece::colour(&parts.view.read_untracked(), owner).to_string())
    };
    view! {
        <g
            role="gridcell"
            class=state
            transform=format!("translate({x} {y})")
            data-point=name
            data-stone=stone
            aria-label=spoken
            aria-selected=move || state.read().contains("held").to_string()
            tabindex=move || cursor.tab_index(spot)
        >
            <path class="target" d=layout.outline() />
            {move || {
                piece.get().map(|piece| piece::draw(&parts.view.read_untracked(), &piece, near))
            }}
            <circle class="dot" r="0.13" />
        </g>
    }
}

fn hand(parts: Parts, side: Side) -> impl IntoView {
    let stack = move |Stack { owner, label, count }: Stack| {
        let touch = Touch::Hand(label.clone());
        let marks = parts.marks.read();
        let is_open = marks.open.contains(&touch);
        let is_held = marks.held.as_ref() == Some(&touch);
        let is_own = marks.turn == owner;
        view! {
            <button
                class="button quiet"
                disabled=!(is_own && (is_open || marks.held.is_some()))
                aria-pressed=(is_own && is_held).to_string()
                aria-label=format!("{} {label} ×{count}", parts.sides.read()[owner as usize])
                on:click=move |_| parts.on_touch.run(touch.clone())
            >
                {piece::in_hand(&parts.view.read(), owner, &label)}
                {(count > 1).then_some(count)}
            </button>
        }
    };
    let stacks = move || {
        parts
            .view
            .get()
            .hands
            .into_iter()
            .filter(|stack| stack.owner == side && stack.count > 0)
            .map(stack)
            .collect_view()
    };
    view! {
        <div class="hand" class:to-move=move || parts.marks.read().turn == side>
            {move || token(&parts.view.read(), side, "")}
            <b>{move || parts.sides.read()[side as usize].clone()}</b>
            {stacks}
        </div>
    }
}
