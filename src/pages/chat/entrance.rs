//! How the room is shown on the home page and in the menu, and how it is opened.

use leptos::prelude::*;
use wasm_split_helpers::wasm_split;

use super::{ChatPage, Session};
use crate::{
    pages::screen::{Entrance, Screen, Shell, Starting, start},
    ui::Icon,
};

pub const ENTRANCE: Entrance = Entrance {
    screen: Screen { title, icon: Icon::CHAT, open: |shell| Box::pin(open(shell)) },
    summary,
    art,
};

phrases! {
    title = "단체 대화", "Group chat", "グループチャット";
    summary = "성격이 제각각인 봇들이 나에게, 또 서로에게 말을 겁니다.",
        "A room of bots who talk to you, and to each other.", "個性豊かなボットたちが、あなたとも、お互いとも話します。";
    characters(count) = "캐릭터 {count}명", ["{count} character", "{count} characters"], "キャラクター{count}人";
    chat_rooms(count) = "대화방 {count}개", ["{count} chat room", "{count} chat rooms"], "チャットの部屋{count}件";
}

#[wasm_split(chat, fallible)]
fn open(shell: Shell) -> Starting {
    start(Session::start_chat(shell), |session| view! { <ChatPage session /> })
}

fn art() -> AnyView {
    let row = |(y, face, width): (u8, &'static str, u8)| {
        view! {
            <g transform=format!("translate(22 {y})")>
                <text>{face}</text>
                <rect class="paper" x="13" y="-8" width=width height="16" rx="7" />
                <path class="scribble" d=format!("M22 0h{}", width - 18) />
            </g>
        }
    };
    view! {
        <svg class="art tinted" viewBox="0 0 160 100" aria-hidden="true">
            <rect class="accent" x="92" y="9" width="54" height="16" rx="7" />
            <path class="scribble light" d="M101 17h36" />
            {[(39, "🦊", 72), (61, "🐻", 92), (83, "🐧", 48)].map(row)}
        </svg>
    }
    .into_any()
}
