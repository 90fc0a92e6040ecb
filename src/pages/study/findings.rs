//! What the engine says of the position on show, and of the move that led to it.

use leptos::prelude::*;
use madang_engine::Danger;
use madang_omok::{Game, Stone, write_moves};
use madang_rooms::omok::{Refusal, Study};
use madang_tutor::Statement;

use super::{Session, sentences::sentence, words};
use crate::ui::{self, Button, Icon, Note, alert};

/// Sentences that play their moves on the board when they are pressed.
pub fn statements(
    session: &'static Session,
    game: &Game,
    statements: &[Statement],
) -> impl IntoView + use<> {
    let item = |statement: &Statement| {
        let text = sentence(game, statement);
        let (game, statement) = (game.clone(), statement.clone());
        let is_shown = {
            let (game, statement) = (game.clone(), statement.clone());
            Memo::new(move |_| session.live.read().is_demonstrating(&game, &statement))
        };
        let toggle = move |_| {
            if is_shown.get() {
                session.act(|_| {});
            } else {
                session.change(|state| state.demonstrate(game.clone(), &statement));
            }
        };
        view! {
            <li>
                <button aria-pressed=move || is_shown.get().to_string() on:click=toggle>
                    {Icon::PLAY.draw()}
                    <span>{text}</span>
                </button>
            </li>
        }
    };
    view! { <ul class="statements">{statements.iter().map(item).collect_view()}</ul> }
}

/// Why the last move was bad.
#[component]
pub fn Verdict(session: &'static Session) -> impl IntoView {
    let fault = session.part(|study| {
        let (index, grade) = study.fault()?;
        Some((index, grade, study.best_line(index)?.to_vec()))
    });
    let explanation = Memo::new(move |_| {
        let state = session.live.read();
        Some((state.subject(), state.study().explanation()?.to_vec()))
    });
    let foul = session.part(|study| study.tree().foul(study.node()));
    let verdict = move || {
        let (index, grade, better) = fault.get()?;
        let text = words::instead(words::grade(grade), better.first()?);
        let show = move || {
            session.try_to(|study| {
                study.go_to(index);
                study.try_out(&better)
            });
        };
        Some(view! {
            <div class="verdict">
                <Note>
                    <p>
                        <b>{text}</b>
                    </p>
                    <Button label=words::better_line() on_press=show />
                    {move || {
                        explanation.get().map(|(game, told)| statements(session, &game, &told))
                    }}
                </Note>
            </div>
        })
    };
    view! {
        {move || foul.get().map(|illegal| alert(words::refusal(Refusal::Illegal(illegal))))}
        {verdict}
    }
}

/// The best lines, and each side's strongest threat.
#[component]
pub fn Lines(session: &'static Session) -> impl IntoView {
    let shown = session.part(|study| study.shown().clone());
    let dangers = move || {
        let game = shown.get();
        let danger = |stone| {
            Some(view! {
                <span class="tag">
                    {ui::words::stone(stone)} ": " {words::danger(Danger::of(&game, stone)?)}
                </span>
            })
        };
        game.outcome().is_none().then(|| Stone::BOTH.map(danger))
    };
    let lines = session.part(|study| study.lines().to_vec());
    // Each row stays, so that a deeper search takes neither the focus nor a click from it.
    let line = move |rank: usize| {
        let line = Memo::new(move |_| lines.read().get(rank).cloned());
        let try_it = move |_| {
            let first = line.get().and_then(|line| line.points.first().copied());
            session.try_to(|study| study.try_out(first.as_slice()));
        };
        view! {
            <li>
                <button class="button quiet" on:click=try_it>
                    <b>{move || line.get().map(|line| words::score(line.score))}</b>
                    <span>{move || line.get().map(|line| write_moves(&line.points))}</span>
                </button>
            </li>
        }
    };
    let depth = session.part(Study::depth);
    let is_searching = session.part(Study::is_searching);
    let is_over = Memo::new(move |_| shown.read().outcome().is_some());
    let caption = move || match depth.get() {
        _ if is_over.get() => words::step_back().into(),
        0 => words::best(ui::words::stone(shown.read().turn())),
        depth => format!(
            "{} · {}",
            words::best(ui::words::stone(shown.read().turn())),
            words::depth(depth)
        ),
    };
    let toggle = move |_| session.act(|study| study.set_searching(!study.is_searching()));
    view! {
        <div class="lines-found">
            <header>
                <small>{caption}</small>
                <Show when=move || !is_over.get()>
                    <button class="button quiet" on:click=toggle>
                        {move || {
                            if is_searching.get() { ui::words::stop() } else { words::deeper() }
                        }}
                    </button>
                </Show>
            </header>
            <ol>
                <For each=move || 0..lines.read().len() key=|&rank| rank children=line />
            </ol>
        </div>
        <div class="dangers" role="status">
            {dangers}
        </div>
    }
}
