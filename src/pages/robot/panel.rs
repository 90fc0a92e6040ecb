//! The instruments and the controls.

use std::time::Duration;

use leptos::prelude::*;
use madang_robot::{Distances, LaserScan, STEP};
use madang_rooms::{chat::Trouble, robot::Driver};

use super::{
    Session, camera::Camera, keys::Pad, log::Log, session::NAME, settings::Settings, words,
};
use crate::{
    connection::{ModelButton, Offer},
    pages::asking::TroubleNotice,
    ui::{Button, Choice, Icon, Note, Switch},
};

const SPEEDS: [u32; 3] = [1, 4, 16];

/// The step button moves on by one sweep of the lidar.
const STEPS_A_PRESS: usize = 10;

#[component]
pub fn Panel(session: &'static Session) -> impl IntoView {
    let driver = Memo::new(move |_| session.setup.read().driver);
    let drivers = [Driver::Model, Driver::Reactive, Driver::Keyboard]
        .map(|it| (it, words::driver(it).into()));
    let is_editing = RwSignal::new(false);
    view! {
        <div class="panel">
            <Instruments session />
            <Controls session />
            <Show when=move || driver.get() == Driver::Keyboard><Pad session /></Show>
            <Choice legend=words::who_drives() options=drivers.into() value=driver on_choose=move |it| session.setup.write().driver = it />
            <div class="terms">
                <Switch
                    label=words::guard()
                    is_on=Signal::derive(move || session.setup.read().is_guarded)
                    on_change=Callback::new(move |is_on| session.setup.write().is_guarded = is_on)
                />
                <ModelButton connections=session.connections user=NAME.to_owned() />
                <Button label=words::settings() icon=Icon::SETTINGS class="quiet" on_press=move || is_editing.set(true) />
            </div>
            <Hindrance session />
            <Show when=move || !session.lacks_model()><Log session /></Show>
            <Show when=move || is_editing.get()><Settings session on_close=move || is_editing.set(false) /></Show>
        </div>
    }
}

#[component]
fn Instruments(session: &'static Session) -> impl IntoView {
    let frame = Memo::new(move |_| session.frame());
    let distances = Memo::new(move |_| match session.replayed.get() {
        None => session.drive.read().robot().scan().distances(),
        Some(_) => LaserScan::of(&session.world(), frame.get().pose, Duration::ZERO).distances(),
    });
    let reading = move |label: &'static str, read: fn(Distances) -> f32| {
        let is_near = move || read(distances.get()) <= session.setup.read().rules.near;
        view! { <div><dt>{label}</dt><dd class:near=is_near>{move || format!("{:.2}", read(distances.get()))}</dd></div> }
    };
    let state = Memo::new(move |_| {
        let (drive, is_live) = (session.drive.read(), session.replayed.get().is_none());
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
        let requests = session.drive.read().requests();
        words::progress(
            seconds,
            format!("{:.1}", frame.get().distance),
            requests,
            session.setup.read().budget,
        )
    };
    view! {
        <div class="instruments">
            <Camera session />
            <div>
                <p class="state" role="status">{state}</p>
                <dl>
                    {reading(words::left(), |it| it.left)}
                    {reading(words::front(), |it| it.front)}
                    {reading(words::right(), |it| it.right)}
                </dl>
                <small>{progress}</small>
            </div>
        </div>
    }
}

#[component]
fn Controls(session: &'static Session) -> impl IntoView {
    let last_step = Memo::new(move |_| session.drive.read().recording().last_step());
    let is_over = move || session.drive.read().is_over() && session.replayed.get().is_none();
    let can_step = Signal::derive(move || !is_over() && !session.lacks_model());
    let toggle = move |_| {
        if session.is_running() {
            return session.pause();
        }
        if is_over() {
            session.rewind(0);
        }
        session.run();
    };
    let face = Memo::new(move |_| match (session.is_running(), is_over()) {
        (true, _) => (Icon::PAUSE, words::pause()),
        (false, true) => (Icon::PLAY, words::replay()),
        (false, false) => (Icon::PLAY, words::run()),
    });
    let step = move || {
        session.pause();
        _ = (0..STEPS_A_PRESS).all(|_| session.step());
    };
    let speed_up = move |_| {
        session
            .speed
            .update(|speed| *speed = SPEEDS.into_iter().find(|&next| next > *speed).unwrap_or(1));
    };
    let scrub = move |event| {
        session.pause();
        session.rewind(event_target_value(&event).parse().unwrap_or(0));
    };
    view! {
        <div class="tools">
            <button class="button tool primary" disabled=move || session.lacks_model() on:click=toggle>
                {move || face.get().0.draw()}<span>{move || face.get().1}</span>
            </button>
            <Button label=words::step() icon=Icon::STEP class="tool" enabled=can_step on_press=step />
            <button class="button tool" on:click=speed_up>
                {Icon::FAST.draw()}<span>{move || words::speed(session.speed.get())}</span>
            </button>
            <Button label=words::restart() icon=Icon::RETRY class="tool" on_press=move || session.restart() />
        </div>
        <input
            type="range"
            aria-label=words::timeline()
            max=last_step
            prop:value=move || session.step_on_show()
            on:input=scrub
        />
    }
}

/// What keeps the model from being asked.
#[component]
fn Hindrance(session: &'static Session) -> impl IntoView {
    let failure = Memo::new(move |_| session.drive.read().failure().cloned());
    let is_spent = move || session.drive.with(|drive| drive.is_spent() && !drive.is_over());
    let go_on = move || {
        session.setup.write().budget += 60;
        session.run();
    };
    let react = move || {
        session.setup.write().driver = Driver::Reactive;
        session.run();
    };
    view! {
        {move || failure.get().map(|failure| view! {
            <TroubleNotice trouble=Trouble::Failed(failure) is_pressing=true on_retry=move || session.run() />
        })}
        <Show when=is_spent>
            <Note><p>{words::spent()}</p><Button label=words::allow_more(60) on_press=go_on /></Note>
        </Show>
        <Show when=move || session.lacks_model()>
            <Button label=words::without_model() icon=Icon::PLAY class="primary" on_press=react />
            <Offer connections=session.connections />
        </Show>
    }
}
