//! An omok board. It knows no rules: it draws a [`Picture`], and reports what is picked.

mod geometry;
mod picture;
mod snapshot;
mod wood;

use std::collections::HashMap;

use leptos::{ev::PointerEvent, prelude::*};
use madang_llm::Origin;
use madang_omok::{Point, Size, Symmetry};

use geometry::Grid;
pub use geometry::star_points;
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
pub fn Board(
    size: Size,
    picture: Memo<Picture>,
    on_pick: Callback<Pick>,
    /// How it is turned or mirrored.
    #[prop(optional)]
    symmetry: Symmetry,
) -> impl IntoView {
    let grid = Grid { size, view: symmetry };
    let seen = grid.seen();
    let row = |y| (0..seen.columns()).filter_map(|x| grid.point_at(x, y)).collect();
    let rows: Vec<Vec<Point>> = (0..seen.rows()).map(row).collect();
    let cursor = Cursor::new(&rows, |point| point.to_string(), size.centre());
    let spots = spot_signals(size, picture);
    let rows = cursor.rows(move |point, name| cell(grid, point, name, spots[&point], cursor));

    // Safari's click does not say what made it.
    let was_touched = StoredValue::new(false);
    let pick = Callback::new(move |(point, by_key): (Point, bool)| {
        let by_touch = std::mem::take(&mut *was_touched.write_value()) && !by_key;
        on_pick.run(Pick { point, by_touch });
    });
    let hovered = RwSignal::new(None);
    let hover = move |event: PointerEvent| {
        hovered.set(if event.pointer_type() == "touch" { None } else { cursor.under(&event) });
    };
    let preview = move || {
        let point = hovered.get()?;
        let colour = picture.read().preview(point)?;
        Some(view! {
            <g class="preview" transform=grid.translation(point)>
                {stone(colour)}
            </g>
        })
    };
    let line = move || {
        let (from, to) = picture.read().line?;
        let ((x1, y1), (x2, y2)) = (grid.xy(from)?, grid.xy(to)?);
        let last_step = picture.read().spots.values().filter_map(|spot| spot.step()).max();
        Some(
            view! { <line class="winning" style=delay(last_step) x1=x1 y1=y1 x2=x2 y2=y2 pathLength="1" /> },
        )
    };
    let square = move || {
        let reach = f32::from(picture.read().reach?) + 0.5;
        Some(view! {
            <rect
                class="square"
                transform=grid.translation(size.centre())
                x=-reach
                y=-reach
                width=2.0 * reach
                height=2.0 * reach
            />
        })
    };
    view! {
        <svg
            class="board"
            class:oblong=!size.is_square()
            style=geometry::ratio_style(seen)
            viewBox=geometry::view_box(seen)
            {..cursor.grid(words::board(size.columns(), size.rows()), pick)}
            on:pointerdown=move |event| was_touched.set_value(event.pointer_type() == "touch")
            on:pointerover=hover
            on:pointerleave=move |_| hovered.set(None)
        >
            {wood::lines(grid)}
            {square}
            {preview}
            {rows}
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
    grid: Grid,
    point: Point,
    name: String,
    spot: RwSignal<Option<Spot>>,
    cursor: Cursor<Point>,
) -> impl IntoView {
    // Only what is drawn gets a transform, since a browser pays for each one in every frame.
    let (left, top) = grid.xy(point).map(|(x, y)| (f32::from(x) - 0.5, f32::from(y) - 0.5)).unzip();
    let placed = move |spot| view! { <g transform=grid.translation(point)>{draw(spot)}</g> };
    let spoken = move || picture::describe(point, spot.get());
    view! {
        <g
            {..cursor.cell(point, name, move || spot.get().and_then(Spot::stone), spoken)}
            data-origin=move || spot.get().and_then(Spot::origin).map(Origin::name)
            data-offer=move || {
                matches!(spot.get(), Some(Spot::Offered(_))).then(|| point.to_string())
            }
        >
            <rect class="target" x=left y=top width="1" height="1" />
            {move || spot.get().map(placed)}
        </g>
    }
}

/// The stones of a line that is being shown appear one after another.
fn delay(step: Option<usize>) -> Option<String> {
    step.map(|step| format!("--step: {step}"))
}

fn draw(spot: Spot) -> AnyView {
    match spot {
        Spot::Stone { stone: colour, number, is_last, step, .. } => view! {
            <g class="stone" class:last=is_last class:stepped=step.is_some() style=delay(step)>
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
        Spot::Candidate { percent, is_best } => view! {
            <g class="candidate" class:best=is_best>
                <circle r=if is_best { "0.48" } else { "0.42" } />
                <text>{percent}</text>
            </g>
        }
        .into_any(),
        Spot::Label(letter) => view! {
            <g class="label">
                <circle r="0.38" />
                <text>{letter}</text>
            </g>
        }
        .into_any(),
        Spot::Barred => view! { <path class="barred" d="M-.2-.2l.4.4m0-.4l-.4.4" /> }.into_any(),
    }
}
