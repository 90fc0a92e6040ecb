//! `#/`: a card for each room.

mod art;

use leptos::prelude::*;

use super::{
    settings::{LanguageChoice, Preferences},
    words::title,
};
use crate::route::Route;

mod words {
    phrases! {
        greeting = "마당에서 놀다 가세요", "Come and play in the courtyard", "中庭で遊んでいきませんか";
        idea = "언어 모델과 놀고 이야기하는 곳. 모델은 제안하고, 규칙이 결정합니다.",
            "Play and talk with language models. The model proposes, the rules decide.",
            "言語モデルと遊び、話す場所。モデルが提案し、ルールが決めます。";
        omok = "다섯을 먼저 이으면 승리. 컴퓨터, 모델, 친구와 둘 수 있어요.",
            "Five in a row, against the engine, a model or a friend.", "先に五つ並べたら勝ち。コンピュータ、モデル、友だちと。";
        counsel = "하루를 털어놓는 곳. 존댓말도 반말도, 원하는 말투로 들어 줍니다.",
            "Talk your day over, in the tone that you choose.", "一日のことを、好きな口調で聞いてもらえます。";
        robot = "모델이 로봇을 몹니다. 아무리 서툴러도 가드가 충돌을 막아요.",
            "A model drives a robot, and a guard keeps it from crashing.", "モデルがロボットを運転し、ガードが衝突を防ぎます。";
        master = "체스, 쇼기, 오셀로, 직접 지은 게임까지. 이름만 대면 됩니다.",
            "Chess, shogi, othello, or a game that you make up. Just name it.", "チェス、将棋、オセロ、自作のゲームも。名前を言うだけ。";
        score = "어느 모델이면 충분할까요? 같은 과제로 재고, 나란히 비교합니다.",
            "Which model is good enough? Test them alike, and compare.", "どのモデルなら十分？同じ課題で測って比べます。";
        chat = "성격이 제각각인 봇들이 나에게, 또 서로에게 말을 겁니다.",
            "A room of bots who talk to you, and to each other.", "個性豊かなボットたちが、あなたとも、お互いとも話します。";
    }
}

#[component]
pub fn HomePage(preferences: Preferences) -> impl IntoView {
    let rooms = [
        (Route::Omok, art::omok(), words::omok()),
        (Route::Chat, art::chat(), words::chat()),
        (Route::Counsel, art::counsel(), words::counsel()),
        (Route::Robot, art::robot(), words::robot()),
        (Route::Master, art::master(), words::master()),
        (Route::Score, art::score(), words::score()),
    ];
    let card = |(route, art, blurb): (Route, AnyView, &'static str)| {
        view! {
            <a class="card" href=route.href()>
                {art}
                <h2>{title(route)}</h2>
                <p>{blurb}</p>
            </a>
        }
    };
    view! {
        <div class="home">
            <header>
                <p class="greeting">{words::greeting()}</p>
                <p class="muted">{words::idea()}</p>
            </header>
            <div class="cards">{rooms.map(card)}</div>
            <LanguageChoice preferences />
        </div>
    }
}
