//! Questions to the coach, and its answers.

use leptos::prelude::*;
use madang_catalog::RoomKind;
use madang_driver::DraftKey;
use madang_llm::Origin;
use madang_rooms::{
    MessageError, Pause,
    omok::study::{Advice, State},
};

use super::{Session, findings::statements};
use crate::{
    connection::ModelButton,
    pages::{
        asking::{Awaiting, PauseNotice},
        draft::Draft,
    },
    ui::{self, Bubble, Composer, OriginTag, Scroll, Speaker, TraceButton, Transcript},
};

mod words {
    phrases! {
        placeholder = "h10은 왜 안 돼?", "Why not h10?", "h10はなぜだめ？";
        introduction = "어떤 수든 물어보세요. 답의 모든 문장은 판에서 다시 두어 확인한 것이고, 누르면 판에 나옵니다.",
            "Ask about any move. Each sentence of the answer has been replayed and checked. Press one to see it played.",
            "どの手についても質問できます。答えの文はすべて盤上で確かめたもので、押すと盤に表示されます。";
        no_model = "모델이 없으면, 질문에 나온 자리에 대해 엔진이 답합니다.",
            "With no model, the engine answers for the points that you name.", "モデルがないときは、質問に出てきた点についてエンジンが答えます。";
        about(stone, number) = "{stone}의 {number}번째 수에 대해", "About move {number}, by {stone}", "{stone}の{number}手目について";
        checked = "모델이 고르고, 규칙으로 확인했습니다.", "Chosen by the model, and checked by replay.", "モデルが選び、盤上で確かめました。";
        engines = "엔진의 답입니다.", "From the engine.", "エンジンの答えです。";
        gave_up = "모델의 답이 확인을 통과하지 못해 엔진의 답을 보여 드립니다.",
            "The model's answer did not pass the check, so this is the engine's.", "モデルの答えが確認を通らなかったため、エンジンの答えです。";
        nothing = "h10처럼 빈 자리를 하나 말해 주세요.", "Name an empty point, such as h10.", "h10のように、空いている点を挙げてください。";
    }
}

#[component]
pub fn Coach(session: &'static Session) -> impl IntoView {
    let live = session.live;
    let connections = live.shell.connections;
    let scroll = Scroll::new();
    let draft = Draft::new(live.shell, DraftKey::named("study.question"), String::new()).value;
    let talk = live.part(|state| state.talk().to_vec());
    let question = live.part(|state| state.question().map(|(advice, _)| advice.clone()));
    let failure = live.part(|state| state.question()?.1.cloned());
    let busy = live
        .part(|state| matches!(state.question(), Some((_, None))) && !state.has_engine_failed());
    let send = Callback::new(move |()| -> Result<(), MessageError> {
        live.change(|state, context| state.ask(&draft.read_untracked(), context.fresh_id()))?;
        draft.set(String::new());
        scroll.follow();
        session.name_in_address();
        Ok(())
    });
    let has_model = move || connections.has_model(RoomKind::Omok.name());
    let stopped = move || {
        let pause = Pause::Failed(failure.get()?);
        Some(
            view! { <PauseNotice pause is_pressing=true on_retry=move || session.change(State::retry) /> },
        )
    };
    view! {
        <section class="talk">
            <header>
                <ModelButton connections user=RoomKind::Omok.name().to_owned() />
            </header>
            <Transcript scroll busy>
                <Show when=move || talk.read().is_empty() && question.read().is_none()>
                    <p class="aside">
                        {words::introduction()} " " {move || (!has_model()).then(words::no_model)}
                    </p>
                </Show>
                <For
                    each=move || talk.get()
                    key=|advice| advice.id
                    children=move |advice| answered(session, advice)
                />
                {move || question.get().as_ref().map(asked)}
                {stopped}
                <Show when=move || busy.get()>
                    <Awaiting
                        waiting_until=live.waiting_until()
                        connections
                        on_cancel=move || live.stop()
                    />
                </Show>
            </Transcript>
            <Composer
                draft
                placeholder=words::placeholder()
                busy
                on_send=send
                on_stop=move || live.stop()
            />
        </section>
    }
}

fn asked(advice: &Advice) -> impl IntoView + use<> {
    view! { <Bubble speaker=Speaker::user() text=advice.question.clone() sent=advice.id /> }
}

fn answered(session: &'static Session, advice: Advice) -> impl IntoView {
    let game = &advice.game;
    let about = words::about(ui::words::stone(game.turn()), game.board().stones().count() + 1);
    let source = match advice.origin {
        _ if advice.statements.is_empty() => words::nothing(),
        None => words::engines(),
        Some(Origin::Fallback) => words::gave_up(),
        Some(_) => words::checked(),
    };
    view! {
        {asked(&advice)}
        <div class="advice" data-origin=advice.origin.map(Origin::name)>
            <small>{about}</small>
            {statements(session, game, &advice.statements)}
            <div class="afterword">
                <small>{source}</small>
                {advice.origin.map(|origin| view! { <OriginTag origin /> })}
                {advice.trace.map(|trace| view! { <TraceButton trace /> })}
            </div>
        </div>
    }
}
