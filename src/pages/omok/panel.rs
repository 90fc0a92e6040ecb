//! What stands beside the board.

use leptos::prelude::*;
use madang_omok::Stone;
use madang_rooms::omok::{Cues, DEFAULT_BUDGET, Seat, Standing, Table};

use super::{Session, words};
use crate::ui::{self, Alert, Button, Icon, alert, board::Pick};

#[component]
pub fn Players(session: &'static Session) -> impl IntoView {
    let player = move |stone: Stone| {
        let caption = move || {
            let setup = session.table.read().setup();
            let colour = ui::words::stone(stone);
            let (name, detail) = match setup.seat(stone) {
                Seat::Person if setup.lone_person().is_some() => (ui::words::you(), colour),
                Seat::Person => (colour, words::person()),
                Seat::Model(strength) => (words::model(), words::strength(strength)),
                Seat::Engine(level) => (words::engine(), words::level(level)),
            };
            view! {
                <b>{name}</b>
                <small>{detail}</small>
            }
        };
        let is_to_move = move || session.table.read().standing() == Standing::ToMove(stone);
        view! {
            <div class="player" class:to-move=is_to_move>
                <i class=format!("pebble {stone}")></i>
                {caption}
            </div>
        }
    };
    view! { <div class="players">{Stone::BOTH.map(player)}</div> }
}

/// Says what is happening, and tells a screen reader each move.
#[component]
pub fn Status(session: &'static Session) -> impl IntoView {
    let last_move = move || {
        let table = session.table.read();
        let mover = ui::words::stone(table.game().turn().opponent());
        table.game().moves().last().map(|point| words::played(mover, point) + " ")
    };
    let headline = move || match session.cues.get() {
        Cues { hint: Some(point), .. } => words::hint_is(point),
        Cues { is_hinting: true, .. } => words::finding_hint().into(),
        _ => words::standing(&session.table.read()),
    };
    let is_over = Memo::new(move |_| session.table.read().mover().is_none());
    let action = move || {
        let again = move || session.new_game(session.table.with(Table::setup), DEFAULT_BUDGET);
        let (label, on_press): (_, Callback<()>) = match session.cues.get().aimed {
            Some(point) => (
                words::place_at(point),
                (move || session.pick(Pick { point, by_touch: false })).into(),
            ),
            None if is_over.get() => (words::play_again().into(), again.into()),
            None => return None,
        };
        Some(view! { <Button label class="primary" on_press /> })
    };
    view! {
        <div class="status" class:over=is_over>
            <p role="status">
                <span class="unseen">{last_move}</span>
                {headline}
            </p>
            {action}
        </div>
    }
}

#[component]
pub fn Problems(session: &'static Session) -> impl IntoView {
    let refusal = move || session.cues.get().refusal.map(|refusal| alert(words::refusal(refusal)));
    view! {
        {refusal}
        <Show when=move || session.cues.get().engine_failed>
            <Alert>
                <p>{words::engine_failed()}</p>
                <Button label=ui::words::retry() on_press=move || session.ask_engine() />
            </Alert>
        </Show>
    }
}

#[component]
pub fn Tools(session: &'static Session) -> impl IntoView {
    let tool = move |label: &'static str,
                     icon,
                     is_possible: fn(&Table) -> bool,
                     action: fn(&mut Table)| {
        let enabled = Signal::derive(move || session.table.with(is_possible));
        view! {
            <Button
                label
                icon
                class="tool"
                enabled
                on_press=move || session.change(|table, _| action(table))
            />
        }
    };
    let can_hint = Signal::derive(move || session.table.read().mover() == Some(Seat::Person));
    let is_running = Signal::derive(move || {
        session.table.with(|table| table.mover().is_some() && table.pause().is_none())
    });
    let watching = move || {
        view! {
            <p class="muted">{move || session.table.read().budget().map(words::requests_left)}</p>
            <Button
                label=words::pause()
                icon=Icon::PAUSE
                class="tool"
                enabled=is_running
                on_press=move || session.live.stop()
            />
        }
    };
    view! {
        <div class="tools">
            <Show when=move || !session.table.read().setup().is_watched() fallback=watching>
                {tool(words::undo(), Icon::UNDO, Table::can_undo, Table::undo)}
                {tool(words::redo(), Icon::REDO, Table::can_redo, Table::redo)}
                <Button
                    label=words::hint()
                    icon=Icon::HINT
                    class="tool"
                    enabled=can_hint
                    on_press=move || session.ask_engine()
                />
                {tool(words::resign(), Icon::FLAG, Table::can_resign, Table::resign)}
            </Show>
            <Button
                label=words::numbers()
                icon=Icon::NUMBERS
                class="tool"
                attr:aria-pressed=move || session.shows_numbers.get().to_string()
                on_press=move || session.shows_numbers.update(|shows| *shows = !*shows)
            />
        </div>
    }
}

#[component]
pub fn Moves(session: &'static Session) -> impl IntoView {
    let list = move || {
        let table = session.table.read();
        let moves = table.game().moves().iter().zip(Stone::BOTH.into_iter().cycle());
        let items = moves.map(|(point, stone)| {
            view! {
                <li>
                    <i class=format!("pebble {stone}")></i>
                    {point.to_string()}
                </li>
            }
        });
        if table.game().moves().is_empty() {
            view! { <p class="muted">{words::how_to_play()}</p> }.into_any()
        } else {
            view! { <ol>{items.collect_view()}</ol> }.into_any()
        }
    };
    view! {
        <section class="moves" tabindex="0" aria-label=words::moves()>
            {list}
        </section>
    }
}
