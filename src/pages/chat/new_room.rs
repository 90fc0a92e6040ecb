//! Starting a room: from a starter, or from a sentence.

use std::future::pending;

use leptos::prelude::*;
use madang_driver::DraftKey;
use madang_llm::{Ending, Origin, ask};
use madang_rooms::{
    Language, MAX_MESSAGE_CHARS, Pause,
    chat::{Chat, DraftCast, Room},
};

use super::{Page, Sheet, words};
use crate::{
    i18n,
    pages::{asking::PauseNotice, draft::Draft},
    platform::{clock, task::Spawned},
    ui::{self, Button, Dialog, Note, OriginTag, Speaker, alert},
};

phrases! {
    meaning = "고른 뒤에 봇과 장면을 마음대로 바꿀 수 있습니다. 캐릭터 카드는 ‘가져오기’로 불러오세요.",
        "You can change the bots and the scene afterwards. For a character card, use Import.",
        "選んだあとでボットや場面を変えられます。キャラクターカードは「読み込む」からどうぞ。";
    describe = "또는 원하는 방을 한 문장으로", "Or describe a room in a sentence", "または、ほしい部屋を一文で";
    example = "폭풍에 갇힌 등대지기 셋", "Three lighthouse keepers, stuck in a storm", "嵐に閉じ込められた三人の灯台守";
    draft_cast = "등장인물 짓기", "Draft the cast", "登場人物を考える";
    drafting = "등장인물을 짓는 중…", "Drafting the cast…", "登場人物を考えています…";
    needs_model = "모델을 연결하면 쓸 수 있습니다.", "This needs a model to be connected.", "モデルを接続すると使えます。";
    use_cast = "이대로 시작", "Start with them", "これで始める";
}

#[derive(Clone)]
enum Drafting {
    Idle,
    TooLong,
    Asking,
    Paused(Pause),
    Done(Box<Room>, Origin),
}

fn start(page: Page, room: Room) {
    page.create(Chat::new(room.with_user_of(&page.session.room())));
}

#[component]
pub fn NewRoom(page: Page) -> impl IntoView {
    let id = clock::fresh_id();
    let language = i18n::language();
    let others = Language::ALL.into_iter().filter(|&other| other != language);
    let practice = others.map(|learned| Room::language_practice(id, learned, language));
    let starters = Room::starters(id, language)
        .into_iter()
        .chain([Room::debate(id, language)])
        .chain(practice);
    let option = move |room: Room, next: Option<Sheet>| {
        let faces = room.bots.iter().map(|bot| Speaker::of(bot).face()).collect_view();
        let title = room.title.clone();
        let names = words::names(&room);
        let create = move |_| {
            start(page, room.clone());
            // Not before the last room has gone, and taken its dialogs with it.
            if let Some(next) = next.clone() {
                request_animation_frame(move || page.show(next));
            }
        };
        view! {
            <button class="button cast" on:click=create>
                <span class="faces">{faces}</span>
                <b>{title}</b>
                <small>{names}</small>
            </button>
        }
    };
    let starters = starters.map(|room| option(room, None)).collect_view();
    view! {
        <Dialog title=words::new_room() on_close=page.on_close()>
            <div class="casts">
                {starters} {option(Room::blank(id, language), Some(Sheet::Editor))}
            </div>
            <p class="muted explanation">{meaning()}</p>
            <Describe page />
        </Dialog>
    }
}

#[component]
fn Describe(page: Page) -> impl IntoView {
    let shell = page.session.shell;
    let user = StoredValue::new(page.session.room().model_user(None));
    let description = Draft::new(shell, DraftKey::named("cast"), String::new());
    let text = description.value;
    let phase = RwSignal::new(Drafting::Idle);
    // Dropping it, as closing the dialog does, cancels the request.
    let work = StoredValue::new(None::<Spawned>);
    let has_model = Memo::new(move |_| shell.connections.has_model(&user.read_value()));
    let begin = move || {
        let Some(model) = shell.connections.model(&user.read_value()) else { return };
        let Ok(mut question) =
            DraftCast::new(&text.read_untracked(), clock::fresh_id(), i18n::language())
        else {
            return phase.set(Drafting::TooLong);
        };
        phase.set(Drafting::Asking);
        work.set_value(Some(Spawned::spawn(async move {
            phase.set(match ask(&model, &mut question, pending(), |_| {}).await.ending {
                Ending::Answered { answer, origin } => Drafting::Done(answer.into(), origin),
                Ending::GaveUp => Drafting::Paused(Pause::GaveUp),
                Ending::Failed { failure, .. } => Drafting::Paused(Pause::Failed(failure)),
            });
        })));
    };
    let cancel = move || {
        work.set_value(None);
        phase.set(Drafting::Idle);
    };
    let outcome = move || match phase.get() {
        Drafting::Idle => {
            (!has_model.get()).then(|| view! { <small>{needs_model()}</small> }).into_any()
        }
        Drafting::TooLong => alert(ui::words::too_long(MAX_MESSAGE_CHARS)),
        Drafting::Asking => view! {
            <Note>
                <p>{drafting()}</p>
                <Button label=ui::words::cancel() on_press=cancel />
            </Note>
        }
        .into_any(),
        Drafting::Paused(pause) => {
            view! { <PauseNotice pause is_pressing=true on_retry=begin /> }.into_any()
        }
        Drafting::Done(room, origin) => {
            let on_accept = Callback::new(move |room| {
                description.discard();
                start(page, room);
            });
            view! { <Proposal room=*room origin on_accept /> }.into_any()
        }
    };
    let can_begin = Signal::derive(move || {
        has_model.get()
            && !text.read().trim().is_empty()
            && !matches!(*phase.read(), Drafting::Asking)
    });
    view! {
        <label class="field">
            <span>{describe()}</span>
            <textarea rows="2" placeholder=example() bind:value=text></textarea>
        </label>
        <div class="actions">
            <Button label=draft_cast() enabled=can_begin on_press=begin />
        </div>
        {outcome}
    }
}

#[component]
fn Proposal(room: Room, origin: Origin, on_accept: Callback<Room>) -> impl IntoView {
    let member = |bot: &madang_rooms::chat::Bot| {
        view! {
            <li>
                {Speaker::of(bot).face()}<b>{bot.name.clone()}</b>
                <small>{bot.personality.clone()}</small>
            </li>
        }
    };
    let members = room.bots.iter().map(member).collect_view();
    let title = room.title.clone();
    let scene = room.scene.clone();
    let section = NodeRef::<leptos::html::Section>::new();
    section.on_load(|section| section.scroll_into_view());
    view! {
        <section class="welcome" data-origin=origin.name() node_ref=section>
            <p>
                <b>{title}</b>
                " "
                <OriginTag origin />
                <br />
                {scene}
            </p>
            <ul>{members}</ul>
            <Button label=use_cast() class="primary" on_press=move || on_accept.run(room.clone()) />
        </section>
    }
}
