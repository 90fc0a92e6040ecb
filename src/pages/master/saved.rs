//! The matches and rulebooks that are kept, and importing a module.

use leptos::{prelude::*, task::spawn_local};
use madang_catalog::{ItemKind, RoomKind};
use madang_games::Rules;
use madang_rooms::{
    item::Item,
    master::{Match, Rulebook},
};
use web_sys::File;

use super::{Session, games, verdicts, words};
use crate::{
    pages::library::{self, Deletions, ItemList, Label, Labelled, Source},
    platform::{clock, files},
    ui::{self, FileButton, alert},
};

impl Labelled for Match {
    fn label(&self) -> Label {
        let about = games::about(self);
        let you = format!("{} ({})", ui::words::you(), about.sides[self.user() as usize]);
        let players = library::versus(you, games::opponent(self.opponent()));
        let ending = match self.outcome() {
            Some(outcome) => verdicts::outcome(outcome, &about.sides),
            None => library::unfinished().into(),
        };
        let detail = format!("{ending} · {} · {players}", library::move_count(self.plies()));
        Label { title: about.name, detail, face: None }
    }
}

impl Labelled for Rulebook {
    fn label(&self) -> Label {
        Label { title: self.about.name.clone(), detail: words::rulebook().into(), face: None }
    }
}

#[component]
pub fn Saved(session: &'static Session) -> impl IntoView {
    let shell = session.live.shell;
    let open = move |item: Item| {
        if item.kind() != ItemKind::Rulebook {
            return session.live.open(item);
        }
        spawn_local(async move {
            if let Ok(rulebook) = shell.library.records(item).await.unwrap_or_default().latest() {
                session.show(Some(Match::of_rulebook(clock::fresh_id(), &rulebook)));
            }
        });
    };
    let problem = RwSignal::new(None);
    let import = Callback::new(move |file: File| {
        spawn_local(async move {
            match files::read(&file, Rules::MAX_BYTES).await.map(String::from_utf8) {
                Ok(Ok(source)) => session.show(Some(Match::of_source(clock::fresh_id(), &source))),
                _ => _ = problem.try_set(Some(words::not_a_module(Rules::MAX_BYTES / 1000))),
            }
        });
    });
    view! {
        <section class="kept stack">
            <h2>{words::kept()}</h2>
            <Deletions shell room=RoomKind::Master />
            <ItemList
                shell
                sources=vec![Source::of::<Match>(), Source::of::<Rulebook>()]
                empty=words::nothing_kept()
                on_open=open
            />
        </section>
        {move || problem.get().map(alert)}
        <div class="actions">
            <FileButton label=words::import() accept=".js,.mjs,.txt" on_pick=import />
        </div>
    }
}
