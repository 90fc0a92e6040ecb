//! An omok board. It knows no rules: it draws a [`Picture`], and reports what is picked.

mod geometry;
mod picture;
mod snapshot;
mod wood;

use leptos::{ev::KeyboardEvent, prelude::*, svg};
use madang_llm::Origin;
use madang_omok::{Point, Size};

pub use picture::{Picture, Spot};
pub use snapshot::snapshot;
pub use wood::{Paints, stone};

use super::words;

/// A point that the user chose.
#[derive(Clone, Copy)]
pub struct Pick {
    pub point: Point,
    /// A finger hides what it touches, so such a pick may need confirming.
    pub by_touch: bool,
}

#[derive(Clone, Copy)]
struct Grid {
    picture: Memo<Picture>,
    /// The one point that Tab stops at.
    cursor: RwSignal<Point>,
    pick: Callback<Point>,
}

#[component]
pub fn Board(size: Size, picture: Memo<Picture>, on_pick: Callback<Pick>) -> impl IntoView {
    let board = NodeRef::<svg::Svg>::new();
    // Safari's click does not say what made it.
    let was_touched = StoredValue::new(false);
    let cursor = RwSignal::new(size.centre());
    let pick = Callback::new(move |point| {
        cursor.set(point);
        on_pick.run(Pick { point, by_touch: std::mem::take(&mut was_touched.write_value()) });
    });
    let on_key = move |event: KeyboardEvent| {
        if let Some(next) = geometry::step(size, cursor.get(), &event.key()) {
            focus(board, next);
        } else if matches!(event.key().as_str(), "Enter" | " ") {
            on_pick.run(Pick { point: cursor.get(), by_touch: false });
        } else {
            return;
        }
        event.prevent_default();
    };
    let grid = Grid { picture, cursor, pick };
    let rows = (0..size.lines()).map(|y| {
        let points =
            (0..size.lines()).filter_map(|x| Some(cell(grid, size.point_at(x, y)?, (x, y))));
        view! { <g role="row">{points.collect_view()}</g> }
    });
    let line = move || {
        let (from, to) = picture.read().line?;
        let ((x1, y1), (x2, y2)) = (size.xy(from)?, size.xy(to)?);
        Some(view! { <line class="winning" x1=x1 y1=y1 x2=x2 y2=y2 pathLength="1" /> })
    };
    view! {
        <svg
            class="board"
            viewBox=geometry::view_box(size)
            role="grid"
            aria-label=words::board(size.lines())
            data-in-hand=move || picture.read().in_hand.map(|stone| stone.to_string())
            node_ref=board
            on:pointerdown=move |event| was_touched.set_value(event.pointer_type() == "touch")
            on:keydown=on_key
        >
            {wood::lines(size)}
            {rows.collect_view()}
            {line}
        </svg>
    }
}

fn focus(board: NodeRef<svg::Svg>, point: Point) -> Option<()> {
    use wasm_bindgen::JsCast;
    let cell = board.get_untracked()?.query_selector(&format!("[data-point={point}]")).ok()??;
    cell.unchecked_into::<web_sys::SvgElement>().focus().ok()
}

fn cell(grid: Grid, point: Point, (x, y): (u8, u8)) -> impl IntoView {
    let spot = Memo::new(move |_| grid.picture.read().spots.get(&point).copied());
    view! {
        <g
            role="gridcell"
            transform=format!("translate({x} {y})")
            data-point=point.to_string()
            data-stone=move || spot.get().and_then(Spot::stone).map(|stone| stone.to_string())
            data-origin=move || spot.get().and_then(Spot::origin).map(Origin::name)
            aria-label=move || picture::describe(point, spot.get())
            tabindex=move || if grid.cursor.get() == point { "0" } else { "-1" }
            on:focus=move |_| grid.cursor.set(point)
            on:click=move |_| grid.pick.run(point)
        >
            <rect class="target" x="-0.5" y="-0.5" width="1" height="1" />
            {move || spot.get().map(draw)}
        </g>
    }
}

fn draw(spot: Spot) -> AnyView {
    match spot {
        Spot::Stone { stone: colour, number, is_last, .. } => view! {
            <g class="stone" class:last=is_last>
                {stone(colour)}
                {number.map(|number| view! { <text>{number}</text> })}
                {is_last.then(|| view! { <circle class="mark" r=if number.is_some() { "0.4" } else { "0.14" } /> })}
            </g>
        }
        .into_any(),
        Spot::Aimed(colour) => view! { <g class="aimed">{stone(colour)}<circle class="ring" r="0.62" /></g> }.into_any(),
        Spot::Hint => view! { <circle class="hint" r="0.36" /> }.into_any(),
        Spot::Barred => view! { <path class="barred" d="M-.2-.2l.4.4m0-.4l-.4.4" /> }.into_any(),
    }
}
