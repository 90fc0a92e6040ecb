//! The chapters of a room's summary.

use std::collections::BTreeMap;

use leptos::prelude::*;
use madang_llm::Origin;
use madang_rooms::{
    Id,
    chat::{Chapter, ChapterState, Chat, Room},
    item::Item,
};

use super::{Page, Session, Sheet, words};
use crate::{
    connection::Readiness,
    pages::asking::PauseNotice,
    platform::clock,
    ui::{self, Button, Dialog, Note, OriginTag, TextBox},
};

phrases! {
    meaning = "대화가 길어지면 모델이 챕터별로 쓰고, 오래된 메시지 대신 읽습니다.",
        "In a long room the model writes this chapter by chapter, and reads it in place of the old messages.",
        "会話が長くなるとモデルが一章ずつ書き、古いメッセージの代わりに読みます。";
    beginning = "지금까지의 이야기", "The story so far", "これまでの話";
    up_to(time) = "{time}까지", "Up to {time}", "{time}まで";
    stale = "메시지가 바뀌어 갱신 필요", "stale: a message has changed", "メッセージの変更で古くなりました";
    unwritten = "아직 요약하지 않음", "not summed up yet", "まだ要約されていません";
    has_stale = "줄거리 일부가 바뀐 메시지와 맞지 않습니다.", "A chapter of the summary is stale, because a message has changed.", "メッセージが変わったため、あらすじの一章が古くなりました。";
    has_unwritten = "오래된 메시지 일부가 요약되지 않아 봇이 기억하지 못합니다.", "Some old messages are not summed up, so the bots do not remember them.", "古いメッセージの一部が要約されておらず、ボットは覚えていません。";
    review = "살펴보기", "Review", "確認する";
    write = "모델에게 다시 쓰게 하기", "Have the model write them", "モデルに書かせる";
    writing = "줄거리를 쓰는 중…", "Writing the summary…", "あらすじを書いています…";
    needs_model = "모델을 연결하면 이어서 씁니다.", "It will be written once a model is connected.", "モデルを接続すると書き始めます。";
}

/// Says in the room itself that the bots' memory has a hole.
#[component]
pub fn StaleNotice(page: Page) -> impl IntoView {
    let worst = page.session.part(|state| {
        let has = |wanted| state.chat.summary().chapters().iter().any(|it| it.state == wanted);
        [ChapterState::Stale, ChapterState::Unwritten].into_iter().find(|&state| has(state))
    });
    move || {
        let text = if worst.get()? == ChapterState::Stale { has_stale() } else { has_unwritten() };
        Some(view! {
            <div class="aside">
                {text}
                <Button
                    label=review()
                    class="quiet small"
                    on_press=move || page.show(Sheet::Summary)
                />
            </div>
        })
    }
}

#[component]
pub fn SummaryEditor(page: Page, item: Item, room: ReadSignal<Room>) -> impl IntoView {
    let session = page.session;
    let chapters = session.part(|state| state.chat.summary().chapters().to_vec());
    // Only what has been typed, by its chapter. A summary that has no chapter yet goes by the room.
    let draft = session.draft(item, "chapters", BTreeMap::<Id, String>::new());
    let edits = draft.value;
    let first = room.read_untracked().id();
    let save = move || {
        session.change(|state, _| {
            for (id, text) in edits.get_untracked() {
                if id == first {
                    let later = state.chat.summary().text.clone();
                    state.edit_summary(&format!("{text}\n{later}"));
                } else {
                    state.edit_chapter(id, &text);
                }
            }
        });
        draft.discard();
        page.close();
    };
    let typed = move |id: Id| edits.read_untracked().get(&id).cloned();
    let edit = move |id: Id| Callback::new(move |text| _ = edits.write().insert(id, text));
    let chapter = move |chapter: Chapter| {
        let state = match chapter.state {
            ChapterState::Fresh => None,
            ChapterState::Stale => Some(stale()),
            ChapterState::Unwritten => Some(unwritten()),
        };
        let audience = words::audience(&room.read_untracked(), &chapter.audience);
        let label =
            chapter.end().map_or_else(|| beginning().into(), |end| up_to(clock::stamp(end)));
        let on_input = edit(chapter.id);
        view! {
            <label class="field" data-origin=chapter.origin.map(Origin::name)>
                <span>
                    {label} " " {state.map(|text| view! { <span class="tag">{text}</span> })}
                    {audience.map(|text| view! { <span class="tag secret">{text}</span> })}
                    {chapter.origin.map(|origin| view! { <OriginTag origin /> })}
                </span>
                <textarea
                    rows="4"
                    prop:value=typed(chapter.id).unwrap_or(chapter.text)
                    on:input=move |event| on_input.run(event_target_value(&event))
                ></textarea>
            </label>
        }
    };
    view! {
        <Dialog title=words::summary() on_close=page.on_close()>
            {draft.reminder(page.on_close())}
            <p class="muted explanation">{meaning()}</p>
            <Summing session item chapters />
            <Show when=move || chapters.read().is_empty() || edits.read().contains_key(&first)>
                <TextBox
                    label=beginning()
                    text=typed(first).unwrap_or_default()
                    rows=8
                    on_input=edit(first)
                />
            </Show>
            <For
                each=move || chapters.get()
                key=|it| (it.id, it.text.clone(), it.state == ChapterState::Fresh)
                children=chapter
            />
            <footer>
                <Button label=ui::words::save() class="primary" on_press=save />
            </footer>
        </Dialog>
    }
}

/// Has the chapters written that are not fresh, and shows how that goes.
#[component]
fn Summing(session: Session, item: Item, chapters: Memo<Vec<Chapter>>) -> impl IntoView {
    let is_summing = session.part(|state| state.chat.is_summing());
    let pause = session.part(|state| state.chat.summing_pause().cloned());
    let start = move || session.act(Chat::sum_up);
    move || {
        if is_summing.get() {
            let is_offline =
                session.shell.connections.readiness(&item.to_string()) == Readiness::NoModel;
            let stop = move || session.act(Chat::stop_summing);
            return view! {
                <Note>
                    <p>{if is_offline { needs_model() } else { writing() }}</p>
                    <Button label=ui::words::stop() on_press=stop />
                </Note>
            }
            .into_any();
        }
        match pause.get() {
            _ if chapters.read().iter().all(|it| it.state == ChapterState::Fresh) => ().into_any(),
            Some(pause) => {
                view! { <PauseNotice pause is_pressing=true on_retry=start /> }.into_any()
            }
            None => view! { <Button label=write() on_press=start /> }.into_any(),
        }
    }
}
