//! What stands beside the board.

use leptos::{html, prelude::*};
use madang_omok::Stone;
use madang_rooms::omok::{Cues, Seat, Standing, Table};

use super::{Session, notices::EngineFailure, words};
use crate::{
    i18n,
    platform::viewport,
    ui::{self, Button, Icon, Speaker, alert},
};

#[component]
pub fn Players(session: &'static Session) -> impl IntoView {
    let player = move |stone: Stone| {
        let occupant = move || {
            let table = session.table.read();
            let setup = table.setup();
            let colour = ui::words::stone(stone);
            let (name, detail) = match setup.seat(stone) {
                Seat::Engine(_)
                    if let Some((opponent, tally)) = table.opponent().zip(table.tally()) =>
                {
                    let rival = Speaker::of(&opponent.bot(i18n::language()));
                    let face = rival.face();
                    return (caption(rival.name, words::tally(tally)), face).into_any();
                }
                Seat::Person if table.friend().is_some() => {
                    let name = words::players(&table)[stone as usize].clone();
                    return caption(name, colour.into()).into_any();
                }
                Seat::Person if setup.lone_person().is_some() => (ui::words::you(), colour),
                Seat::Person => (colour, words::person()),
                Seat::Model(strength) => (words::model(), words::strength(strength)),
                Seat::Engine(level) => (words::engine(), words::level(level)),
            };
            caption(name.into(), detail.into()).into_any()
        };
        let is_to_move = move || session.table.read().standing() == Standing::ToMove(stone);
        view! {
            <div class="player" class:to-move=is_to_move>
                <i class=format!("pebble {stone}")></i>
                {occupant}
            </div>
        }
    };
    view! { <div class="players">{Stone::BOTH.map(player)}</div> }
}

fn caption(name: String, detail: String) -> impl IntoView {
    view! {
        <div>
            <b>{name}</b>
            <small>{detail}</small>
        </div>
    }
}

#[component]
pub fn Alerts(session: &'static Session) -> impl IntoView {
    let refusal = move || {
        // A tournament opening gives its own reason.
        let Cues { refusal, breach: None, .. } = session.cues.get() else { return None };
        refusal.map(|refusal| alert(words::refusal(refusal)))
    };
    view! {
        {refusal}
        <EngineFailure
            has_failed=Signal::derive(move || session.cues.get().engine_failed)
            on_retry=move || session.ask_engine()
        />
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
    let can_hint = Signal::derive(move || session.table.read().hint_job().is_some());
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
            <Button
                label=words::mute()
                icon=Icon::MUTE
                class="tool"
                attr:aria-pressed=move || session.is_muted.get().to_string()
                on_press=move || session.is_muted.update(|is_muted| *is_muted = !*is_muted)
            />
        </div>
    }
}

#[component]
pub fn Moves(session: &'static Session) -> impl IntoView {
    let list = move || {
        let table = session.table.read();
        let items = table.game().moves().iter().enumerate().map(|(index, point)| {
            let stone = table.game().mover(index);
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
    let section = NodeRef::<html::Section>::new();
    let length = Memo::new(move |_| session.table.read().game().moves().len());
    Effect::new(move || {
        length.track();
        if let Some(section) = section.get() {
            request_animation_frame(move || viewport::centre_within(&section, "li:last-child"));
        }
    });
    view! {
        <section class="moves" node_ref=section tabindex="0" aria-label=words::moves()>
            {list}
        </section>
    }
}
