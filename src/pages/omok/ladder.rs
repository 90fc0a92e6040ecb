//! Choosing a rival, or a character to sit in a rival's place.

use leptos::{prelude::*, task::spawn_local};
use madang_catalog::RoomKind;
use madang_engine::Rival;
use madang_rooms::{
    chat::{Character, Profile, Role},
    item::Item,
    omok::{Opponent, Table, Tally, rival_face, rival_name},
};

use super::{Session, words::tally};
use crate::{
    i18n::{self, pick},
    ui::Switch,
};

mod words {
    phrases! {
        ladder = "약한 상대부터", "From the weakest up", "弱い順";
        seat = "자리에 앉는 상대", "Who takes the seat", "席に着く相手";
        itself = "라이벌 본인", "The rival", "ライバル本人";
        talks = "대국 중에 말하기 (모델 사용)", "Talks during the game, with your model", "対局中に話す（モデルを使用）";
        silent = "모델을 연결하면 라이벌이 말을 합니다.", "With a model connected, a rival also talks.", "モデルを接続すると、ライバルが話します。";
    }
}

fn style(rival: Rival) -> &'static str {
    match rival {
        Rival::Chick => pick(
            "막 배웠습니다. 내 돌은 거의 보지 않아요.",
            "Has just learnt, and seldom looks at your stones.",
            "覚えたばかり。こちらの石はほとんど見ません。",
        ),
        Rival::Puppy => pick(
            "내가 둔 돌 바로 옆을 따라다닙니다.",
            "Follows right beside your last stone.",
            "こちらの石のすぐ隣について来ます。",
        ),
        Rival::Rabbit => pick(
            "4만 보이면 일단 두고 봅니다.",
            "Makes every four that it sees.",
            "四が見えたらすぐ打ちます。",
        ),
        Rival::Turtle => pick(
            "위협이 되기 전에 먼저 막습니다.",
            "Blocks your rows before they are threats.",
            "狙いになる前に止めてきます。",
        ),
        Rival::Magpie => pick(
            "싸움을 두고 다른 곳으로 날아갑니다.",
            "Leaves the fight, and plays somewhere else.",
            "戦いを離れて、別の場所に打ちます。",
        ),
        Rival::Tiger => pick(
            "열린 3으로 쉬지 않고 몰아붙입니다.",
            "Attacks with one open three after another.",
            "活三で休まず攻めてきます。",
        ),
        Rival::Fox => pick(
            "조용히 쌓았다가 한 번에 끝냅니다.",
            "Builds quietly, and strikes only to win.",
            "静かに形を作り、一気に仕留めます。",
        ),
        _ => pick(
            "엔진의 모든 힘으로 둡니다.",
            "Plays with the engine's full strength.",
            "エンジンの全力で打ちます。",
        ),
    }
}

/// Keeps `opponent` up to what is chosen.
#[component]
pub fn Ladder(session: &'static Session, opponent: RwSignal<Option<Opponent>>) -> impl IntoView {
    let library = session.live.shell.library;
    let last =
        opponent.get_untracked().or_else(|| session.table.read_untracked().opponent().cloned());
    let rival = RwSignal::new(last.as_ref().map_or(Rival::Chick, |it| it.rival));
    let talks = RwSignal::new(last.as_ref().is_none_or(|it| it.talks));
    let seated = RwSignal::new(last.and_then(|it| it.character_item()));
    let games: RwSignal<Option<Vec<Table>>> = RwSignal::new(None);
    let profiles: RwSignal<Vec<Profile>> = RwSignal::new(Vec::new());
    spawn_local(async move {
        let rows = library.list::<Table>("", |_| String::new()).await.unwrap_or_default();
        games.try_set(Some(rows.into_iter().map(|row| row.listed).collect()));
        let all = library.profiles().await.unwrap_or_default();
        profiles.try_set(all.into_iter().filter(|it| it.role == Role::Bot).collect());
    });
    let character: LocalResource<Option<Character>> = LocalResource::new(move || {
        let item = seated.get();
        async move { library.character(item?).await.ok()? }
    });
    Effect::new(move || {
        let chosen = character.get().zip(games.get()).map(|(character, games)| {
            let mut chosen =
                Opponent::new(rival.get(), character.as_ref(), &games, i18n::language());
            chosen.talks = talks.get();
            chosen
        });
        opponent.set(chosen);
    });
    let record = move |rival: Rival, character: Option<Item>| {
        games.with(|games| games.as_ref().map(|games| Tally::of(games, rival, character)))
    };
    let rung = move |it: Rival| {
        view! {
            <label class:beaten=move || record(it, None).is_some_and(|record| record.won > 0)>
                <input
                    type="radio"
                    name="rival"
                    prop:checked=move || rival.get() == it
                    on:change=move |_| rival.set(it)
                />
                <span class="face" aria-hidden="true">
                    {rival_face(it)}
                </span>
                <b>{rival_name(it, i18n::language())}</b>
                <small>
                    {move || record(it, None).filter(|it| *it != Tally::default()).map(tally)}
                </small>
            </label>
        }
    };
    let option = move |profile: Profile| {
        let item = profile.item();
        let name = move || {
            format!(
                "{} · {}",
                profile.name,
                tally(record(Rival::Chick, Some(item)).unwrap_or_default())
            )
        };
        view! {
            <option value=item.to_string() selected=move || seated.get() == Some(item)>
                {name}
            </option>
        }
    };
    let seat = move |event| {
        let value = event_target_value(&event);
        seated
            .set(profiles.read().iter().map(Profile::item).find(|item| item.to_string() == value));
    };
    let has_model = move || session.connections.has_model(RoomKind::Omok.name());
    view! {
        <fieldset class="ladder">
            <legend>{words::ladder()}</legend>
            <div>{Rival::ALL.map(rung)}</div>
        </fieldset>
        <p class="muted explanation">{move || style(rival.get())}</p>
        <Show when=move || !profiles.read().is_empty()>
            <label class="field">
                <span>{words::seat()}</span>
                <select on:change=seat>
                    <option value="">{words::itself()}</option>
                    {move || profiles.get().into_iter().map(option).collect_view()}
                </select>
            </label>
        </Show>
        <Show
            when=has_model
            fallback=|| view! { <p class="muted explanation">{words::silent()}</p> }
        >
            <Switch
                label=words::talks()
                is_on=talks.into()
                on_change=Callback::new(move |it| talks.set(it))
            />
        </Show>
    }
}
