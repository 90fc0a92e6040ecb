//! One card: its sums, and every task, to be opened.

use leptos::prelude::*;
use madang_llm::Origin;
use madang_rooms::{
    Id,
    score::{Mark, Scorecard, Skill, State, Subject, Task},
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
    let skills = Subject::ALL.into_iter().flat_map(Subject::skills);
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
            <dl>{skills.map(|&skill| tasks(card, skill, opened)).collect_view()}</dl>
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
        Some(words::scored(total.scored(), Task::all(card.is_quick).len())),
        (total.errors > 0).then(|| words::errors(total.errors)),
        total.usage.map(|usage| ui::words::tokens(usage.total())),
        Some(ui::words::seconds(total.millis / 1000)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn tasks(card: Memo<Scorecard>, skill: Skill, opened: RwSignal<Option<Mark>>) -> impl IntoView {
    let marks = move || {
        card.read()
            .marks
            .iter()
            .filter(|mark| mark.task.skill == skill)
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
        let label =
            format!("{} {}: {result}", words::skill(skill), mark.task.number.saturating_add(1));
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
        <dt>{words::skill(skill)}</dt>
        <dd>
            <For each=marks key=|mark| (mark.task.number, mark.result.is_ok()) children=button />
        </dd>
    }
}

fn details(
    Mark { task, result, miss, trace, .. }: Mark,
    opened: RwSignal<Option<Mark>>,
) -> impl IntoView {
    view! {
        <Dialog title=words::skill(task.skill) on_close=move || opened.set(None)>
            {result.err().map(failure_alert)}
            {miss
                .map(|miss| {
                    view! {
                        <Note>
                            <p>{words::miss(&miss)}</p>
                        </Note>
                    }
                })}
            <TraceView trace />
        </Dialog>
    }
}
