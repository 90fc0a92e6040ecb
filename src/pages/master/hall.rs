//! Where a game is asked for, picked, or taken up again.

use leptos::{prelude::*, task::spawn_local};
use madang_games::Rules;
use madang_llm::Ending;
use madang_rooms::{
    Id,
    chat::{MessageError, Trouble},
    master::{Known, Match, Named, Rulebook, Wish},
};
use web_sys::File;

use super::{Session, games, session::NAMER, words};
use crate::{
    connection::{ModelButton, Offer, Readiness},
    i18n,
    pages::asking::{Awaiting, TroubleNotice},
    platform::{clock, files, store::Record, task::Task},
    route::Route,
    ui::{self, Alert, Button, Composer, FileButton, Icon},
};

const MATCHES_LISTED: usize = 30;

#[component]
pub fn Hall(session: &'static Session) -> impl IntoView {
    let known = |known: Known| {
        let open = move |_| session.open(Match::of_known(clock::fresh_id(), known));
        view! { <button class="button tile" on:click=open><i aria-hidden="true">{games::emblem(known)}</i>{games::known(known).name}</button> }
    };
    view! {
        <div class="hall">
            <p class="greeting">{words::greeting()}</p>
            <Request session />
            <div class="tiles">{Known::ALL.map(known)}</div>
            <Shelves session />
        </div>
    }
}

#[derive(Clone, PartialEq)]
enum Answer {
    Nothing,
    Pending,
    Sorry(String),
    Trouble(Trouble),
    NeedsModel(Option<Named>),
}

#[component]
fn Request(session: &'static Session) -> impl IntoView {
    let (answer, task, draft) =
        (RwSignal::new(Answer::Nothing), StoredValue::new(None), session.draft);
    let follow = move |named: Named| {
        let game = match named {
            Named::Omok => return location().set_hash(Route::Omok.href()).unwrap_or_default(),
            Named::Unknown(name) => return answer.set(Answer::Sorry(words::unknown(name))),
            Named::Nothing => return answer.set(Answer::Sorry(words::no_game().into())),
            Named::Known(known) => Match::of_known(clock::fresh_id(), known),
            Named::Other(name) => Match::of_wish(clock::fresh_id(), &name, &draft.get_untracked()),
        };
        draft.set(String::new());
        session.open(game);
    };
    let send = move || {
        let wish = Wish::new(&draft.get_untracked())?;
        match (wish.plainly(), session.connections.model(NAMER)) {
            (Some(named), _) => follow(named),
            (None, None) => answer.set(Answer::NeedsModel(wish.mention())),
            (None, Some(model)) => {
                answer.set(Answer::Pending);
                task.set_value(Some(Task::spawn(async move {
                    match session
                        .asker
                        .ask(model, &mut wish.question(i18n::language()), |_, _| {})
                        .await
                        .ending
                    {
                        Ending::Answered { answer, .. } => follow(answer),
                        Ending::GaveUp => answer.set(Answer::Trouble(Trouble::GaveUp)),
                        Ending::Failed { failure, .. } => {
                            answer.set(Answer::Trouble(Trouble::Failed(failure)));
                        }
                    }
                })));
            }
        }
        Ok::<_, MessageError>(())
    };
    let has_model = Memo::new(move |_| session.connections.readiness(NAMER) == Readiness::Ready);
    let go_on = move |_: &bool, _: Option<&bool>, _| {
        _ = matches!(answer.get_untracked(), Answer::NeedsModel(_)).then(send);
    };
    Effect::watch(move || has_model.get(), go_on, false);
    let stop = move || session.asker.cancel();
    let reply = move || {
        match answer.get() {
        Answer::Nothing => ().into_any(),
        Answer::Pending => view! { <Awaiting asker=session.asker connections=session.connections on_cancel=stop /> }.into_any(),
        Answer::Sorry(text) => view! { <Alert><p>{text}</p></Alert> }.into_any(),
        Answer::Trouble(trouble) => view! { <TroubleNotice trouble is_pressing=true on_retry=move || _ = send() /> }.into_any(),
        Answer::NeedsModel(mention) => {
            let instead = mention.map(|named| view! { <Button label=words::usual_rules() class="primary" on_press=move || follow(named.clone()) /> });
            view! { {instead}<Offer connections=session.connections /> }.into_any()
        }
    }
    };
    let busy = Signal::derive(move || answer.get() == Answer::Pending);
    view! {
        <div class="request">
            <Composer draft placeholder=words::wish() busy on_send=Callback::new(move |()| send()) on_stop=stop />
            <ModelButton connections=session.connections user=NAMER.to_owned() />
        </div>
        {reply}
    }
}

#[component]
fn Shelves(session: &'static Session) -> impl IntoView {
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
                <button class="button" on:click=move |_| session.open(game.clone())>{title}<small>{detail}</small></button>
                <Button label=ui::words::delete() icon=Icon::TRASH class="quiet round" on_press=move || delete(shelves, id) />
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
        <Show when=move || kept.with(|(books, games)| books.len() + games.len() > 0)><h2>{words::kept()}</h2></Show>
        <ul class="kept">
            {move || kept.get().1.into_iter().rev().map(game).collect_view()}
            {move || kept.get().0.into_iter().rev().map(rulebook).collect_view()}
        </ul>
        {move || problem.get().map(|text| view! { <Alert><p>{text}</p></Alert> })}
        <div class="actions">
            <Show when=move || trash.read().is_some()><Button label=words::undelete() icon=Icon::UNDO on_press=restore /></Show>
            <FileButton label=words::import() accept=".js,.mjs,.txt" on_pick=import />
        </div>
    }
}
