//! Asking for a game in words.

use leptos::prelude::*;
use madang_llm::Ending;
use madang_rooms::{
    chat::{MessageError, Trouble},
    master::{Match, Named, Wish},
};

use super::{Session, session::NAMER, words};
use crate::{
    connection::{ModelButton, Offer, Readiness},
    i18n,
    pages::asking::{Awaiting, TroubleNotice},
    platform::{clock, task::Task},
    route::Route,
    ui::{Button, Composer, alert},
};

#[derive(Clone, PartialEq)]
enum Answer {
    Nothing,
    Pending,
    Sorry(String),
    Trouble(Trouble),
    NeedsModel(Option<Named>),
}

#[component]
pub fn Request(session: &'static Session) -> impl IntoView {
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
        Answer::Pending => {
            view! { <Awaiting asker=session.asker connections=session.connections on_cancel=stop /> }.into_any()
        },
        Answer::Sorry(text) => alert(text),
        Answer::Trouble(trouble) => {
            view! { <TroubleNotice trouble is_pressing=true on_retry=move || _ = send() /> }.into_any()
        },
        Answer::NeedsModel(mention) => {
            let instead = mention.map(|named| view! {
                <Button
                    label=words::usual_rules()
                    class="primary"
                    on_press=move || follow(named.clone())
                />
            });
            view! {
                {instead}
                <Offer connections=session.connections />
            }.into_any()
        }
    }
    };
    let busy = Signal::derive(move || answer.get() == Answer::Pending);
    view! {
        <div class="request">
            <Composer
                draft
                placeholder=words::wish()
                busy
                on_send=Callback::new(move |()| send())
                on_stop=stop
            />
            <ModelButton connections=session.connections user=NAMER.to_owned() />
        </div>
        {reply}
    }
}
