//! `#/robot`.

mod camera;
mod controls;
mod entrance;
mod instruments;
mod keys;
mod log;
mod map;
mod panel;
mod saved;
mod session;
mod settings;
mod words;

use leptos::prelude::*;

pub use entrance::{ENTRANCE, robot_runs};
use session::Session;

#[component]
fn RobotPage(session: &'static Session) -> impl IntoView {
    // Nobody pays for a robot that they cannot see.
    on_cleanup(move || session.pause());
    keys::listen(session);
    view! {
        <div class="table robot">
            <div class="stage">
                <map::Map session />
            </div>
            <panel::Panel session />
        </div>
    }
}
