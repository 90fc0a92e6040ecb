//! The matches and modules that are kept, and importing a module.

use leptos::{prelude::*, task::spawn_local};
use madang_games::Rules;
use madang_rooms::{
    Id,
    master::{Match, Rulebook},
};
use web_sys::File;

use super::{Session, games, words};
use crate::{
    platform::{clock, files, store::Record},
    ui::{self, Button, FileButton, Icon, alert},
};

const MATCHES_LISTED: usize = 30;

#[component]
pub fn Shelves(session: &'static Session) -> impl IntoView {
    let (store, problem) = (session.store, RwSignal::new(None));
    let kept = RwSignal::new((Vec::<Rulebook>::new(), Vec::<Match>::new()));
    Effect::new(move || {
        store.track();
        spawn_local(async move {
            kept.try_set((
                store.last("", None, usize::MAX).await.0,
                store.last("", None, MATCHES_LISTED).await.0,
            ));
        });
    });
    let trash = RwSignal::new(None);
    let delete = move |shelves: &'static [&'static str], id: Id| {
        spawn_local(async move {
            let records = store.archive(shelves, &id.to_string()).await.unwrap_or_default();
            store.remove(records.0.keys().cloned());
            store.commit();
            trash.try_set(Some(records));
        });
    };
    let restore = move || {
        store.put_all(trash.write().take().unwrap_or_default());
        store.commit();
    };
    let row = move |title: String, detail: String, shelves, id, game: Match| {
        view! {
            <li>
                <button class="button" on:click=move |_| session.open(game.clone())>
                    {title}
                    <small>{detail}</small>
                </button>
                <Button
                    label=ui::words::delete()
                    icon=Icon::TRASH
                    class="quiet round"
                    on_press=move || delete(shelves, id)
                />
            </li>
        }
    };
    let rulebook = move |book: Rulebook| {
        row(
            book.about.name.clone(),
            words::new_game().into(),
            &[Rulebook::SHELF],
            book.id,
            Match::of_rulebook(clock::fresh_id(), &book),
        )
    };
    let game = move |game: Match| {
        let detail = words::progress(game.plies(), clock::stamp(game.id()));
        row(
            games::about(&game).name,
            detail,
            &[Match::SHELF, madang_llm::Trace::SHELF],
            game.id(),
            game,
        )
    };
    let import = Callback::new(move |file: File| {
        spawn_local(async move {
            match files::read(&file, Rules::MAX_BYTES).await.map(String::from_utf8) {
                Ok(Ok(source)) => session.open(Match::of_source(clock::fresh_id(), &source)),
                _ => _ = problem.try_set(Some(words::not_a_module(Rules::MAX_BYTES / 1000))),
            }
        });
    });
    view! {
        <Show when=move || kept.with(|(books, games)| books.len() + games.len() > 0)>
            <h2>{words::kept()}</h2>
        </Show>
        <ul class="kept">
            {move || kept.get().1.into_iter().rev().map(game).collect_view()}
            {move || kept.get().0.into_iter().rev().map(rulebook).collect_view()}
        </ul>
        {move || problem.get().map(alert)}
        <div class="actions">
            <Show when=move || trash.read().is_some()>
                <Button label=words::undelete() icon=Icon::UNDO on_press=restore />
            </Show>
            <FileButton label=words::import() accept=".js,.mjs,.txt" on_pick=import />
        </div>
    }
}
