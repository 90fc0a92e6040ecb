//! What the robot sees.

use leptos::prelude::*;
use madang_robot::{Surface, photograph};

use super::{Session, words};

#[component]
pub fn Camera(session: &'static Session) -> impl IntoView {
    let picture = Memo::new(move |_| photograph(&session.world(), session.frame().pose));
    let outlines = move |is_obstacle: bool| {
        let outline = |surface: &Surface| {
            let corners =
                surface.outline.iter().map(|corner| format!("{:.3} {:.3}", corner.x, -corner.y));
            format!("M{}z", corners.collect::<Vec<_>>().join(" "))
        };
        let picture = picture.read();
        picture
            .iter()
            .filter(|surface| surface.obstacle.is_some() == is_obstacle)
            .map(outline)
            .collect::<String>()
    };
    view! {
        <svg class="camera" viewBox="-1 -0.65 2 1.3" role="img" aria-label=words::camera()>
            <rect class="floor" x="-1" y="0" width="2" height="1" />
            <path class="walls" d=move || outlines(false) />
            <path class="obstacle" d=move || outlines(true) />
        </svg>
    }
}
