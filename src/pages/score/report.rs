//! One card: its sums, and every task, to be opened.

use leptos::prelude::*;
use madang_llm::Origin;
use madang_rooms::{
    Id,
    score::{Card, Mark, Skill, Subject, Task},
};

use super::{Session, words};
use crate::{
    platform::{clock, files},
    ui::{self, Button, Dialog, Icon, Note, TraceView, failure_alert},
};

#[component]
pub fn Report(session: &'static Session, id: Id) -> impl IntoView {
    let card = Memo::new(move |_| {
        let found = session.cards.read().iter().find(|card| card.id == id).cloned();
        found.unwrap_or_else(|| Card::new(id, "", true))
    });
    let (opened, is_deleting) = (RwSignal::new(None), RwSignal::new(false));
    let skills = Subject::ALL.into_iter().flat_map(Subject::skills);
    let is_idle = Signal::derive(move || session.running().is_none());
    let can_carry_on = move || {
        let card = card.read();
        let is_open = card.next_task().is_some() || card.total().errors > 0;
        is_idle.get() && is_open && session.is_chosen(&card)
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
                        on_press=move || session.carry_on(card.get_untracked())
                    />
                </Show>
                <Button label="JSON" icon=Icon::DOWN on_press=download />
                <Button
                    label=ui::words::delete()
                    icon=Icon::TRASH
                    enabled=is_idle
                    on_press=move || is_deleting.set(true)
                />
            </div>
            {move || opened.get().map(|mark| details(mark, opened))}
            <Show when=move || is_deleting.get()>
                <Dialog title=words::delete_card() on_close=move || is_deleting.set(false)>
                    <div class="actions">
                        <Button label=ui::words::cancel() on_press=move || is_deleting.set(false) />
                        <Button
                            label=ui::words::delete()
                            class="primary"
                            on_press=move || session.delete(id)
                        />
                    </div>
                </Dialog>
            </Show>
        </section>
    }
}

fn summary(card: &Card) -> String {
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

fn tasks(card: Memo<Card>, skill: Skill, opened: RwSignal<Option<Mark>>) -> impl IntoView {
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
