//! An omok board. It knows no rules: it draws a [`Picture`], and reports what is picked.

mod geometry;
mod picture;
mod snapshot;
mod wood;

use std::collections::HashMap;

use leptos::{ev::PointerEvent, prelude::*};
use madang_llm::Origin;
use madang_omok::{Point, Size};

pub use picture::{Picture, Spot};
pub use snapshot::snapshot;
pub use wood::{Paints, stone};

use super::{cursor::Cursor, words};

/// A point that the user chose.
#[derive(Clone, Copy)]
pub struct Pick {
    pub point: Point,
    /// A finger hides what it touches, so such a pick may need confirming.
    pub by_touch: bool,
}

#[component]
pub fn Board(size: Size, picture: Memo<Picture>, on_pick: Callback<Pick>) -> impl IntoView {
    let row = |y| (0..size.lines()).filter_map(|x| size.point_at(x, y)).collect();
    let rows: Vec<Vec<Point>> = (0..size.lines()).map(row).collect();
    let cursor = Cursor::new(&rows, |point| point.to_string(), size.centre());
    let spots = spot_signals(size, picture);
    let rows = rows.into_iter().map(|row| {
        let cells = row.into_iter().map(|point| cell(size, point, spots[&point], cursor));
        view! { <g role="row">{cells.collect_view()}</g> }
    });

    // Safari's click does not say what made it.
    let was_touched = StoredValue::new(false);
    let pick = move |point: Option<Point>| {
        let by_touch = std::mem::take(&mut *was_touched.write_value());
        if let Some(point) = point {
            on_pick.run(Pick { point, by_touch });
        }
    };
    let hovered = RwSignal::new(None);
    let hover = move |event: PointerEvent| {
        hovered.set(if event.pointer_type() == "touch" { None } else { cursor.under(&event) });
    };
    let preview = move || {
        let point = hovered.get()?;
        let colour = picture.read().preview(point)?;
        Some(view! {
            <g class="preview" transform=geometry::translation(size, point)>
                {stone(colour)}
            </g>
        })
    };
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
            on:pointerdown=move |event| was_touched.set_value(event.pointer_type() == "touch")
            on:pointerover=hover
            on:pointerleave=move |_| hovered.set(None)
            on:click=move |event| pick(cursor.click(&event))
            on:keydown=move |event| {
                was_touched.set_value(false);
                pick(cursor.key(&event));
            }
        >
            {wood::lines(size)}
            {preview}
            {rows.collect_view()}
            {line}
        </svg>
    }
}

/// With a memo for each point, every move would wake all 400 to ask whether it concerns them.
fn spot_signals(size: Size, picture: Memo<Picture>) -> HashMap<Point, RwSignal<Option<Spot>>> {
    let at_first = |point| RwSignal::new(picture.read_untracked().spots.get(&point).copied());
    let signals: HashMap<_, _> = size.points().map(|point| (point, at_first(point))).collect();
    let targets = signals.clone();
    Effect::new(move || {
        let picture = picture.read();
        for (point, signal) in &targets {
            let spot = picture.spots.get(point).copied();
            if signal.get_untracked() != spot {
                signal.set(spot);
            }
        }
    });
    signals
}

fn cell(
    size: Size,
    point: Point,
    spot: RwSignal<Option<Spot>>,
    cursor: Cursor<Point>,
) -> impl IntoView {
    // Only what is drawn gets a transform, since a browser pays for each one in every frame.
    let (left, top) = size.xy(point).map(|(x, y)| (f32::from(x) - 0.5, f32::from(y) - 0.5)).unzip();
    let placed =
        move |spot| view! { <g transform=geometry::translation(size, point)>{draw(spot)}</g> };
    view! {
        <g
            role="gridcell"
            data-point=point.to_string()
            data-stone=move || spot.get().and_then(Spot::stone).map(|stone| stone.to_string())
            data-origin=move || spot.get().and_then(Spot::origin).map(Origin::name)
            data-offer=move || matches!(spot.get(), Some(Spot::Offered(_))).then(|| point.to_string())
            aria-label=move || picture::describe(point, spot.get())
            tabindex=move || cursor.tab_index(point)
        >
            <rect class="target" x=left y=top width="1" height="1" />
            {move || spot.get().map(placed)}
        </g>
    }
}

fn draw(spot: Spot) -> AnyView {
    match spot {
        Spot::Stone { stone: colour, number, is_last, .. } => view! {
            <g class="stone" class:last=is_last>
                {stone(colour)}
                {number.map(|number| view! { <text>{number}</text> })}
                {is_last
                    .then(|| {
                        view! {
                            <circle class="mark" r=if number.is_some() { "0.4" } else { "0.14" } />
                        }
                    })}
            </g>
        }
        .into_any(),
        Spot::Aimed(colour) | Spot::Offered(colour) => {
            view! { <g class="aimed">{stone(colour)}<circle class="ring" r="0.62" /></g> }
                .into_any()
        }
        Spot::Hint => view! { <circle class="hint" r="0.36" /> }.into_any(),
        Spot::Barred => view! { <path class="barred" d="M-.2-.2l.4.4m0-.4l-.4.4" /> }.into_any(),
    }
}
