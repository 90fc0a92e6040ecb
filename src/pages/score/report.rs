//! One card: its sums, and every task, to be opened.

use leptos::prelude::*;
use madang_llm::Origin;
use madang_rooms::{
    Id,
    score::{Exercise, Mark, Scorecard, State},
};

use super::{Session, words};
use crate::{
    platform::{clock, files},
    ui::{self, Button, Dialog, Icon, Note, TraceView, failure_alert},
};

#[component]
pub fn Report(session: Session, id: Id) -> impl IntoView {
    let card = Memo::new(move |_| {
        session.read().card().cloned().unwrap_or_else(|| Scorecard::new(id, "", true))
    });
    let opened = RwSignal::new(None);
    let exercises = Memo::new(move |_| {
        let tasks = card.read().tasks();
        let is_put = |exercise: &Exercise| tasks.iter().any(|it| it.exercise() == Some(*exercise));
        Exercise::ALL.into_iter().filter(is_put).collect::<Vec<_>>()
    });
    let rows = move || exercises.get().into_iter().map(|it| tasks(card, it, opened)).collect_view();
    let can_carry_on = move || {
        session.shell.connections.track();
        session.watched().inspect(State::can_carry_on)
    };
    let download = move || {
        let json = format!("{:#}", card.read_untracked().to_json());
        files::download(&format!("madang-score-{}.json", clock::date(id)), &json);
    };
    view! {
        <section class="scorecard">
            <div>
                <h2>{move || card.read().model.clone()}</h2>
                <p class="muted">{move || summary(&card.read())}</p>
            </div>
            <dl>{rows}</dl>
            <div class="actions">
                <Show when=can_carry_on>
                    <Button
                        label=words::carry_on()
                        icon=Icon::PLAY
                        on_press=move || session.change(|state, _| state.carry_on())
                    />
                </Show>
                <Button label="JSON" icon=Icon::DOWN on_press=download />
            </div>
            {move || opened.get().map(|mark| details(mark, opened))}
        </section>
    }
}

fn summary(card: &Scorecard) -> String {
    let total = card.total();
    let parts = [
        Some(clock::stamp(card.id)),
        Some(words::scored(total.scored(), card.tasks().len())),
        (total.errors > 0).then(|| words::errors(total.errors)),
        total.usage.map(|usage| ui::words::tokens(usage.total())),
        Some(ui::words::seconds(total.millis / 1000)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn tasks(
    card: Memo<Scorecard>,
    exercise: Exercise,
    opened: RwSignal<Option<Mark>>,
) -> impl IntoView {
    let marks = move || {
        card.read()
            .marks
            .iter()
            .filter(|mark| mark.task.exercise() == Some(exercise))
            .cloned()
            .collect::<Vec<_>>()
    };
    let button = move |mark: Mark| {
        let (class, sign, result) = match mark.result {
            Ok(origin @ Origin::FirstTry) => (origin.name(), "✓", ui::words::origin(origin)),
            Ok(origin @ Origin::Repaired) => (origin.name(), "↻", ui::words::origin(origin)),
            Ok(origin @ Origin::Fallback) => (origin.name(), "✕", ui::words::origin(origin)),
            Err(_) => ("error", "!", words::not_scored()),
        };
        let label = format!("{} {}: {result}", words::exercise(exercise), mark.task.index() + 1);
        // A task that is put again and fails again keeps its button.
        let open = move |_| {
            opened.set(card.read().marks.iter().find(|it| it.task == mark.task).cloned());
        };
        view! {
            <button type="button" class=class aria-label=label.clone() title=label on:click=open>
                {sign}
            </button>
        }
    };
    view! {
        <dt>{words::exercise(exercise)}</dt>
        <dd>
            <For each=marks key=|mark| (mark.task.number, mark.result.is_ok()) children=button />
        </dd>
    }
}

fn details(mark: Mark, opened: RwSignal<Option<Mark>>) -> impl IntoView {
    let title = mark.task.exercise().map_or("", words::exercise);
    let why = match &mark.miss {
        Some(miss) => Some(words::miss(miss)),
        None => mark.is_wrong_answer().then(|| words::wrong_answer().into()),
    };
    let note = |why: String| {
        view! {
            <Note>
                <p>{why}</p>
            </Note>
        }
    };
    view! {
        <Dialog title on_close=move || opened.set(None)>
            {mark.result.err().map(failure_alert)}
            {why.map(note)}
            <TraceView trace=mark.trace />
        </Dialog>
    }
}
