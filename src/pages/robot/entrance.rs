//! How the room is shown on the home page and in the menu, and how it is opened.

use leptos::prelude::*;
use wasm_split_helpers::wasm_split;

use super::{RobotPage, Session};
use crate::{
    pages::screen::{Entrance, Screen, Shell, Starting, start},
    ui::Icon,
};

pub const ENTRANCE: Entrance = Entrance {
    screen: Screen { title, icon: Icon::ROBOT, open: |shell| Box::pin(open(shell)) },
    summary,
    art,
};

phrases! {
    title = "로봇", "Robot", "ロボット";
    summary = "모델이 로봇을 몹니다. 아무리 서툴러도 가드가 충돌을 막습니다.",
        "A model drives a robot, and a guard keeps it from crashing.", "モデルがロボットを運転し、ガードが衝突を防ぎます。";
    robot_runs(count) = "로봇 주행 {count}회", ["{count} robot run", "{count} robot runs"], "ロボットの走行{count}回";
}

#[wasm_split(robot, fallible)]
fn open(shell: Shell) -> Starting {
    start(Session::start(shell), |session| view! { <RobotPage session /> })
}

fn art() -> AnyView {
    view! {
        <svg class="art tinted" viewBox="0 0 160 100" aria-hidden="true">
            <path class="beam" d="M72 56 116 24v36z" />
            <rect class="crate" x="116" y="16" width="28" height="48" rx="3" />
            <circle class="crate" cx="34" cy="26" r="12" />
            <path class="scribble steam" stroke-dasharray="1 7" d="M14 86c24 0 24-18 44-24" />
            <g transform="translate(72 56) rotate(-18)">
                <circle class="accent" r="13" />
                <path class="paper" d="M8 0-4-6v12z" />
            </g>
        </svg>
    }
    .into_any()
}
