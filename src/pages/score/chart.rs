//! The saved models side by side, room by room.

use leptos::prelude::*;
use madang_llm::Origin;
use madang_rooms::score::{Scorecard, Subject, Tally};

use super::words;
use crate::{pages::title, route::Route, ui};

#[component]
pub fn Chart(cards: RwSignal<Vec<Scorecard>>) -> impl IntoView {
    let room = move |subject: Subject| {
        let bars = move || {
            let bar = |card: &Scorecard| bar(card, &card.tally(subject.skills()));
            cards.read().iter().map(bar).collect_view()
        };
        view! {
            <div data-room=subject.name()>
                <h3>{title(Route::of_hash(subject.name()))}</h3>
                {bars}
            </div>
        }
    };
    let key = |origin: Origin| {
        view! {
            <li>
                <i class=origin.name() />
                {ui::words::origin(origin)}
            </li>
        }
    };
    view! {
        <section class="chart">
            <h2>{words::side_by_side()}</h2>
            <ul class="legend">
                {[Origin::FirstTry, Origin::Repaired, Origin::Fallback].map(key)} <li>
                    <i class="interval" />
                    {words::interval()}
                </li>
            </ul>
            {Subject::ALL.map(room)}
        </section>
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// Why a card cannot be set beside a full one without care.
fn caveats(card: &Scorecard) -> String {
    let total = card.total();
    let caveats = [
        card.is_quick.then(|| words::quick().into()),
        (!card.is_complete()).then(|| words::partial(total.scored(), card.tasks().len())),
        (total.errors > 0).then(|| words::errors(total.errors)),
    ];
    caveats.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn bar(card: &Scorecard, tally: &Tally) -> impl IntoView + use<> {
    let shares = [Origin::FirstTry, Origin::Repaired, Origin::Fallback]
        .map(|origin| (origin, tally.share(origin).unwrap_or_default()));
    let part = |(origin, share): (Origin, f64)| {
        view! { <i class=origin.name() style:flex-grow=share.to_string() /> }
    };
    let whisker = |[low, high]: [f64; 2]| {
        view! { <i class="interval" style:left=percent(low) style:right=percent(1.0 - high) /> }
    };
    let label = tally.interval().map_or(words::not_scored().into(), |[low, high]| {
        let [first_try, repaired, _] = shares.map(|(_, share)| percent(share));
        words::bar(first_try, percent(low), percent(high), repaired)
    });
    view! {
        <div class="row">
            <span>{card.model.clone()} " " <small>{caveats(card)}</small></span>
            <div class="track" role="img" aria-label=label.clone() title=label>
                {shares.map(part)}
                {tally.interval().map(whisker)}
            </div>
            <b>{tally.share(Origin::FirstTry).map_or("–".into(), percent)}</b>
        </div>
    }
}
