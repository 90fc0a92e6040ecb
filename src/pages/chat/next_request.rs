//! What the next request holds, and what is left out of it.

use std::collections::BTreeSet;

use leptos::prelude::*;
use madang_llm::Question;
use madang_rooms::chat::{BotId, Fate, NextRound, Part, PartKind, Room};

use super::{Page, words};
use crate::{
    i18n::pick,
    ui::{self, Dialog},
};

phrases! {
    meaning = "지금 입력한 글을 보낸다면 모델이 읽게 될 내용입니다. 토큰 수는 어림값입니다.",
        "This is what the model would read if you sent what you have typed. Tokens are estimated.",
        "いま入力している文を送った場合に、モデルが読む内容です。トークン数は概算です。";
    nobody = "지금 말할 수 있는 봇이 없습니다.", "No bot can speak now.", "いま話せるボットがいません。";
    size(tokens, budget) = "{budget} 토큰 중 {tokens}", "{tokens} of {budget} tokens", "{budget}トークン中{tokens}";
    messages(count) = "메시지 {count}개", ["{count} message", "{count} messages"], "メッセージ{count}件";
    older_messages = "더 오래된 메시지", "Older messages", "さらに古いメッセージ";
    whole_text = "전문 보기", "The whole text", "全文を見る";
    advice = "더 담으려면 문맥이 긴 모델을 고르거나, 긴 글을 줄여 보세요.",
        "To fit more, choose a model with a longer context, or shorten the longest texts.",
        "もっと入れるには、コンテキストの長いモデルを選ぶか、長い文を短くしてください。";
}

fn kind(kind: PartKind) -> &'static str {
    match kind {
        PartKind::Talk => older_messages(),
        PartKind::Fact => pick("고정한 사실", "Pinned fact", "固定した事実"),
        PartKind::Secret => pick("예전의 비밀", "Old secret", "以前の秘密"),
        PartKind::Chapter => pick("줄거리", "Chapter", "あらすじ"),
        PartKind::Lore => pick("로어", "Lore", "ロア"),
        PartKind::Personality => words::personality(),
        PartKind::Persona => pick("페르소나", "Persona", "ペルソナ"),
        PartKind::Scene => words::scene(),
        PartKind::Instructions => pick("카드의 지시문", "Card's instructions", "カードの指示"),
        PartKind::Note => pick("작가 노트", "Author's note", "作者ノート"),
        PartKind::Examples => pick("대화 예시", "Examples", "会話例"),
    }
}

fn fate(fate: Fate) -> Option<&'static str> {
    Some(match fate {
        Fate::Whole => return None,
        Fate::Shortened => pick("뒤를 자름", "shortened", "末尾を省略"),
        Fate::NoRoom => pick("빠짐: 자리 없음", "left out: no room", "除外：容量不足"),
        Fate::OverBudget => {
            pick("빠짐: 로어북 예산", "left out: lorebook's budget", "除外：ロアブックの予算")
        }
        Fate::Stale => pick("빠짐: 갱신 필요", "left out: stale", "除外：古い"),
        Fate::Unwritten => pick("빠짐: 요약 없음", "left out: not summed up", "除外：要約なし"),
    })
}

#[component]
pub fn NextRequest(
    page: Page,
    room: ReadSignal<Room>,
    draft: RwSignal<String>,
    hearers: RwSignal<BTreeSet<BotId>>,
) -> impl IntoView {
    let session = page.session;
    session.change(|state, _| state.is_previewing = true);
    on_cleanup(move || session.driver().change_all(|state| state.is_previewing = false));
    // It is worked out anew only when more has been loaded or said, not for each word of a reply.
    let extent = session
        .part(|state| (state.chat.entries().len(), state.has_lore(), state.chat.streaming()));
    let requests = move || {
        extent.track();
        let hearers = Some(hearers.get()).filter(|hearers| !hearers.is_empty());
        let requests = session
            .driver()
            .inspect(|state, context| state.preview_requests(&draft.read(), hearers, context));
        let nobody = requests.is_empty().then(|| view! { <p>{nobody()}</p> });
        (nobody, requests.iter().map(|question| request(&room.read(), question)).collect_view())
    };
    view! {
        <Dialog title=words::next_request() on_close=page.on_close()>
            <p class="muted explanation">{meaning()}</p>
            {requests}
        </Dialog>
    }
}

fn request(room: &Room, question: &NextRound) -> impl IntoView + use<> {
    let contents = question.contents();
    let size = match contents.budget {
        usize::MAX => ui::words::tokens(contents.tokens),
        budget => size(contents.tokens, budget),
    };
    let messages = question.request().messages;
    let turns: Vec<String> =
        messages.iter().map(|it| format!("[{}]\n{}", it.role(), it.text())).collect();
    view! {
        <section class="request stack">
            <h3>{words::names_of(room, question.speakers())} <small>{size}</small></h3>
            <ul class="plain-rows">{contents.parts.iter().map(part).collect_view()}</ul>
            {contents.is_trimmed().then(|| view! { <p class="muted explanation">{advice()}</p> })}
            <details>
                <summary>{whole_text()}</summary>
                <pre>{turns.join("\n\n")}</pre>
            </details>
        </section>
    }
}

fn part(part: &Part) -> impl IntoView + use<> {
    let title = if part.messages > 0 { messages(part.messages) } else { kind(part.kind).into() };
    view! {
        <li>
            <b>{title}</b>
            <span class="muted">{part.name.clone()}</span>
            {fate(part.fate).map(|text| view! { <span class="tag">{text}</span> })}
            <small>{(part.tokens > 0).then_some(part.tokens)}</small>
        </li>
    }
}
