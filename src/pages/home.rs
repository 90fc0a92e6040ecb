//! `#/`: a card for each room.

use std::future::ready;

use leptos::prelude::*;
use madang_catalog::RoomKind;

use super::{
    entrance,
    screen::{Screen, start},
    settings::{LanguageChoice, Preferences},
    title,
};
use crate::{route::Route, ui::Icon};

pub const SCREEN: Screen = Screen {
    title: words::title,
    icon: Icon::BOARD,
    open: |shell| {
        Box::pin(ready(start(
            ready(shell.preferences),
            |preferences| view! { <HomePage preferences /> },
        )))
    },
};

mod words {
    phrases! {
        title = "마당", "Madang", "マダン";
        greeting = "마당에서 놀다 가세요", "Come and play in the courtyard", "中庭で遊んでいきませんか";
        idea = "언어 모델과 놀고 이야기하는 곳. 모델은 제안하고, 규칙이 결정합니다.",
            "Play and talk with language models. The model proposes, the rules decide.",
            "言語モデルと遊び、話す場所。モデルが提案し、ルールが決めます。";
    }
}

#[component]
fn HomePage(preferences: Preferences) -> impl IntoView {
    let card = |&room: &RoomKind| {
        view! {
            <a class="card" href=Route::Room(room).href()>
                {(entrance(room).art)()}
                <h2>{title(Route::Room(room))}</h2>
                <p>{(entrance(room).summary)()}</p>
            </a>
        }
    };
    view! {
        <div class="home">
            <header>
                <p class="greeting">{words::greeting()}</p>
                <p class="muted">{words::idea()}</p>
            </header>
            <div class="cards">{RoomKind::ALL.iter().map(card).collect_view()}</div>
            <LanguageChoice preferences />
        </div>
    }
}
