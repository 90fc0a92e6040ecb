//! Black's chance of winning, move by move.

use leptos::prelude::*;

use super::{Desk, words};
use crate::ui::{self, Button};

#[component]
pub fn Graph(desk: Desk) -> impl IntoView {
    let study = desk.study;
    let length = study.read_untracked().record().moves().len();
    let area = move || {
        let study = study.read();
        let corners: Vec<_> = (0..=length)
            .map_while(|ply| Some(format!("L{ply} {:.3}", 1.0 - study.chance(ply)?)))
            .collect();
        format!("M0 1{}V1z", corners.concat())
    };
    let marks = move || {
        let study = study.read();
        let mark = |index| {
            Some(format!(
                "M{} {:.3}h0",
                index + 1,
                1.0 - study.grade(index).and(study.chance(index + 1))?
            ))
        };
        (0..length).filter_map(mark).collect::<String>()
    };
    let progress = Memo::new(move |_| study.read().progress());
    let is_running = Memo::new(move |_| progress.get().is_some());
    let toggle = move || {
        let is_running = is_running.get();
        let label = if is_running { ui::words::cancel() } else { words::go_on() };
        view! { <Button label on_press=move || study.write().set_reviewing(!is_running) /> }
    };
    view! {
        <div class="graph" class:unseen=length == 0>
            <svg
                viewBox=format!("0 0 {} 1", length.max(1))
                preserveAspectRatio="none"
                aria-hidden="true"
            >
                <path class="chance" d=area />
                <path class="even" d=format!("M0 .5H{length}") />
                <path class="cursor" d=move || format!("M{} 0v1", study.read().ply()) />
                <path class="faults" d=marks />
            </svg>
            <small aria-hidden="true">{words::chance()}</small>
            <input
                type="range"
                aria-label=words::graph()
                max=length
                prop:value=move || study.read().ply()
                on:input=move |event| desk.go_to(event_target_value(&event).parse().unwrap_or(0))
            />
            <Show when=move || !study.read().is_reviewed()>
                <div class="progress">
                    {move || progress.get().map(|(done, all)| words::reviewing(done, all))} {toggle}
                </div>
            </Show>
        </div>
    }
}
