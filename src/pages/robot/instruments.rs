//! The camera, the three distances, and what the robot is doing.

use std::time::Duration;

use leptos::prelude::*;
use madang_robot::{Distances, LaserScan, STEP};

use super::{Session, camera::Camera, words};

#[component]
pub fn Instruments(session: &'static Session) -> impl IntoView {
    let frame = Memo::new(move |_| session.frame());
    let distances = Memo::new(move |_| match session.replayed.get() {
        None => session.drive().robot().scan().distances(),
        Some(_) => LaserScan::of(&session.world(), frame.get().pose, Duration::ZERO).distances(),
    });
    let reading = move |label: &'static str, read: fn(Distances) -> f32| {
        let is_near = move || read(distances.get()) <= session.setup.read().rules.near;
        view! {
            <div>
                <dt>{label}</dt>
                <dd class:near=is_near>{move || format!("{:.2}", read(distances.get()))}</dd>
            </div>
        }
    };
    let state = Memo::new(move |_| {
        let drive = session.drive();
        let is_live = session.replayed.get().is_none();
        match frame.get().intervention {
            _ if is_live && drive.robot().has_collided() => words::crashed(),
            _ if is_live && drive.is_over() => words::finished(),
            Some(intervention) => words::intervention(intervention),
            None if !is_live => words::replaying(),
            None if session.is_running() => words::driving(),
            None if session.step_on_show() == 0 => words::ready(),
            None => words::paused(),
        }
    });
    let progress = move || {
        let seconds = STEP.saturating_mul(session.step_on_show().try_into().unwrap_or(0)).as_secs();
        let requests = session.drive().requests();
        words::progress(
            seconds,
            format!("{:.1}", frame.get().distance),
            requests,
            session.drive().budget(),
        )
    };
    view! {
        <div class="instruments">
            <Camera session />
            <div>
                <p class="state" role="status">
                    {state}
                </p>
                <dl>
                    {reading(words::left(), |it| it.left)} {reading(words::front(), |it| it.front)}
                    {reading(words::right(), |it| it.right)}
                </dl>
                <small>{progress}</small>
            </div>
        </div>
    }
}
