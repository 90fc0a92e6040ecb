//! What the engine says of the position on show, and of the game's moves.

use leptos::prelude::*;
use madang_engine::{Danger, Line};
use madang_omok::{Point, Stone};

use super::{Desk, mover, words};
use crate::ui::{self, Button, Note};

#[component]
pub fn Findings(desk: Desk) -> impl IntoView {
    let study = desk.study;
    let shown = Memo::new(move |_| study.read().shown().clone());
    let dangers = move || {
        let game = shown.get();
        let danger = |stone| {
            Some(view! {
                <span class="tag">
                    {ui::words::stone(stone)} ": " {words::danger(Danger::of(&game, stone)?)}
                </span>
            })
        };
        game.outcome().is_none().then(|| Stone::BOTH.map(danger))
    };
    let last_fault = Memo::new(move |_| {
        let study = study.read();
        if study.ply() != study.shown().moves().len() {
            return None;
        }
        let index = study.ply().checked_sub(1)?;
        Some((index, study.grade(index)?, study.best_line(index)?.to_vec()))
    });
    let verdict = move || {
        let (index, grade, better) = last_fault.get()?;
        let text = words::instead(words::grade(grade), better.first()?);
        let show = move || {
            desk.go_to(index);
            desk.change(|study| study.try_out(&better));
        };
        Some(view! {
            <Note>
                <p>{text}</p>
                <Button label=words::better_line() on_press=show />
            </Note>
        })
    };
    let lines = Memo::new(move |_| study.read().lines().to_vec());
    let line = move |Line { points, score }: Line| {
        let text = points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ");
        view! {
            <li>
                <button
                    class="button quiet"
                    on:click=move |_| {
                        desk.change(|study| study.try_out(points.get(..1).unwrap_or_default()));
                    }
                >
                    <b>{words::score(score)}</b>
                    <span>{text}</span>
                </button>
            </li>
        }
    };
    let caption = move || {
        let game = shown.read();
        match game.outcome() {
            None => words::best(ui::words::stone(game.turn())),
            Some(_) => words::step_back().into(),
        }
    };
    let played = move |(index, point): (usize, Point)| {
        let grade = Memo::new(move |_| study.read().grade(index));
        view! {
            <li>
                <button
                    aria-current=move || (study.read().ply() == index + 1).to_string()
                    title=move || grade.get().map(words::grade)
                    on:click=move |_| desk.go_to(index + 1)
                >
                    <i class=format!("pebble {}", mover(index))></i>
                    {point.to_string()}
                    <b>{move || grade.get().map(words::mark)}</b>
                </button>
            </li>
        }
    };
    let moves = study.read_untracked().record().moves().to_vec();
    view! {
        <div class="best">
            <small>{caption}</small>
            <ol>{move || lines.get().into_iter().map(line).collect_view()}</ol>
        </div>
        <div class="dangers" role="status">
            {dangers}
        </div>
        {verdict}
        <section class="moves" tabindex="0" aria-label=words::played()>
            {moves.is_empty().then(|| view! { <p class="muted">{words::invitation()}</p> })}
            <ol>{moves.into_iter().enumerate().map(played).collect_view()}</ol>
        </section>
    }
}
