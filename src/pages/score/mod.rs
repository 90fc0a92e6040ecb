//! `#/score`.

mod chart;
mod entrance;
mod report;
mod words;

use leptos::{prelude::*, task::spawn_local};
use madang_catalog::RoomKind;
use madang_llm::Origin;
use madang_rooms::{
    item::Item,
    score::{Pause, Scorecard, State, Task},
};

pub use entrance::{ENTRANCE, scorecards};

use super::{
    asking::Awaiting,
    library::{self, Deletions, ItemList, Label, Labelled, Source},
    live::Live,
};
use crate::{
    connection::{ModelPicker, Offer, Readiness},
    ui::{self, Button, Choice, Confirm, Icon, alert, failure_alert},
};

type Session = Live<State>;

impl Labelled for Scorecard {
    fn label(&self) -> Label {
        let extent = if self.is_quick { words::quick() } else { words::full() };
        let result = match self.total().share(Origin::FirstTry) {
            Some(share) if self.is_complete() => words::first_tries(chart::percent(share)),
            _ => library::unfinished().into(),
        };
        Label { title: self.model.clone(), detail: format!("{result} · {extent}"), face: None }
    }
}

#[component]
fn ScorePage(session: Session) -> impl IntoView {
    let shell = session.shell;
    let connections = shell.connections;
    let lacks_model =
        Memo::new(move |_| connections.readiness(RoomKind::Score.name()) == Readiness::NoModel);
    let is_running = session.part(State::is_running);
    let is_quick = RwSignal::new(true);
    let controls = move || match (is_running.get(), lacks_model.get()) {
        (true, _) => progress(session).into_any(),
        (false, true) => view! { <Offer connections /> }.into_any(),
        (false, false) => launcher(session, is_quick).into_any(),
    };
    let pause = session.part(|state| state.pause().cloned());
    let pause = move || {
        Some(match pause.get()? {
            Pause::Failed(failure) => failure_alert(failure),
            Pause::Broken(_) => alert(words::no_rules()),
        })
    };
    let cards: RwSignal<Vec<Scorecard>> = RwSignal::default();
    Effect::new(move || {
        let listing = shell.watched_library().list("", |_| String::new());
        spawn_local(async move {
            cards.try_set(
                listing.await.unwrap_or_default().into_iter().map(|row| row.listed).collect(),
            );
        });
    });
    let open = session.item();
    let wanted: RwSignal<Option<Item>> = RwSignal::new(None);
    let on_open = move |item: Item| {
        let would_stop_run = is_running.get_untracked() && open.get_untracked() != Some(item);
        if would_stop_run { wanted.set(Some(item)) } else { session.open(item) }
    };
    let stop_and_open =
        move || wanted.write().take().into_iter().for_each(|item| session.open(item));
    view! {
        <div class="settings score">
            <section>
                <div>
                    <h2>{words::question()}</h2>
                    <p class="muted">{words::explanation()}</p>
                </div>
                {controls}
                {pause}
                {session.notice()}
            </section>
            <Show when=move || !cards.read().is_empty()>
                <chart::Chart cards />
            </Show>
            <For each=move || open.get().and_then(Item::id) key=|&id| id let:id>
                <report::Report session id />
            </For>
            <section class="kept">
                <h2>{words::kept()}</h2>
                <Deletions shell room=RoomKind::Score />
                <ItemList
                    shell
                    sources=vec![Source::of::<Scorecard>()]
                    empty=words::nothing_kept()
                    current=open
                    on_open
                />
            </section>
            <Show when=move || wanted.read().is_some()>
                <Confirm
                    title=words::still_running()
                    consequence=words::stops_the_run()
                    on_cancel=move || wanted.set(None)
                >
                    <Button label=words::stop_and_open() class="primary" on_press=stop_and_open />
                </Confirm>
            </Show>
        </div>
    }
}

fn launcher(session: Session, is_quick: RwSignal<bool>) -> impl IntoView {
    let connections = session.shell.connections;
    let options = vec![(true, words::quick().into()), (false, words::full().into())];
    let cost = move || {
        let tasks = Task::all(is_quick.get()).len();
        words::cost(tasks, tasks * Task::MAX_REQUESTS)
    };
    let enabled = Signal::derive(move || connections.chosen(RoomKind::Score.name()).is_some());
    let start =
        move || session.change(|state, context| state.start(is_quick.get_untracked(), context));
    view! {
        <ModelPicker connections user=RoomKind::Score.name().into() />
        <Choice
            legend=words::extent()
            options
            value=is_quick
            on_choose=move |new| is_quick.set(new)
        />
        <div class="launch">
            <p class="muted">{cost}</p>
            <Button label=words::start() icon=Icon::PLAY class="primary" enabled on_press=start />
        </div>
    }
}

fn progress(session: Session) -> impl IntoView {
    let done = session.part(|state| state.card().map_or(0, |card| card.marks.len()));
    let all = session.part(|state| state.card().map_or(0, |card| card.tasks().len()));
    let last_error = session.part(|state| state.card()?.marks.last()?.result.clone().err());
    view! {
        <div class="launch">
            <label>
                <span role="status">{move || words::progress(done.get(), all.get())}</span>
                <progress value=done max=all />
            </label>
            <Button label=ui::words::cancel() on_press=move || session.stop() />
        </div>
        <Awaiting
            waiting_until=session.waiting_until()
            connections=session.shell.connections
            on_cancel=move || session.stop()
        />
        {move || last_error.get().map(failure_alert)}
    }
}
