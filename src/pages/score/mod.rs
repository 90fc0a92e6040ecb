//! `#/score`.

mod chart;
mod report;
mod session;
mod words;

use leptos::prelude::*;
use madang_rooms::{Id, score::Task};

pub use session::Session;
use session::{NAME, Stop};

use crate::{
    connection::{Loading, ModelPicker, Offer, Readiness},
    ui::{self, Button, Choice, Icon, alert, failure_alert},
};

#[component]
pub fn ScorePage(session: &'static Session) -> impl IntoView {
    let connections = session.connections;
    let lacks_model = Memo::new(move |_| connections.readiness(NAME) == Readiness::NoModel);
    let controls = move || match (session.running(), lacks_model.get()) {
        (Some(id), _) => progress(session, id).into_any(),
        (None, true) => view! { <Offer connections /> }.into_any(),
        (None, false) => launcher(session).into_any(),
    };
    let stop = move || {
        Some(match session.stop.get()? {
            Stop::Model(failure) => failure_alert(failure),
            Stop::Rules => alert(words::no_rules()),
        })
    };
    let newest_first =
        move || session.cards.read().iter().rev().map(|card| card.id).collect::<Vec<_>>();
    view! {
        <div class="settings score">
            <section>
                <div>
                    <h2>{words::question()}</h2>
                    <p class="muted">{words::explanation()}</p>
                </div>
                {controls}
                {stop}
            </section>
            <Show when=move || !session.cards.read().is_empty()>
                <chart::Chart session />
            </Show>
            <For each=newest_first key=|&id| id let:id>
                <report::Report session id />
            </For>
        </div>
    }
}

fn launcher(session: &'static Session) -> impl IntoView {
    let (connections, is_quick) = (session.connections, session.is_quick);
    let options = vec![(true, words::quick().into()), (false, words::full().into())];
    let cost = move || {
        let tasks = Task::all(is_quick.get()).len();
        words::cost(tasks, tasks * Task::MAX_REQUESTS)
    };
    let enabled = Signal::derive(move || session.model_name().is_some());
    view! {
        <ModelPicker connections user=NAME.into() />
        <Choice
            legend=words::extent()
            options
            value=is_quick
            on_choose=move |new| is_quick.set(new)
        />
        <div class="launch">
            <p class="muted">{cost}</p>
            <Button
                label=words::start()
                icon=Icon::PLAY
                class="primary"
                enabled
                on_press=move || session.start()
            />
        </div>
    }
}

fn progress(session: &'static Session, id: Id) -> impl IntoView {
    let counts = Memo::new(move |_| match session.cards.read().iter().find(|card| card.id == id) {
        Some(card) => (card.marks.len(), Task::all(card.is_quick).len()),
        None => (0, Task::all(session.is_quick.get()).len()),
    });
    view! {
        <Loading connections=session.connections />
        <div class="launch">
            <label>
                <span role="status">{move || words::progress(counts.get().0, counts.get().1)}</span>
                <progress value=move || counts.get().0 max=move || counts.get().1 />
            </label>
            <Button label=ui::words::cancel() on_press=move || session.cancel() />
        </div>
    }
}
