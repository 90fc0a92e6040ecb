//! The room's pinned facts.

use leptos::{prelude::*, task::spawn_local};
use madang_catalog::RoomKind;
use madang_rooms::{
    chat::{Fact, Room},
    item::Item,
};

use super::{Page, words};
use crate::{
    pages::library::Deletions,
    ui::{Button, Dialog, Icon, alert},
};

phrases! {
    meaning = "여기 적은 것은 대화가 아무리 길어져도 매번 모델에게 갑니다. 메시지의 메뉴에서도 고정할 수 있습니다.",
        "These go to the model every time, however long the story gets. You can also pin a message from its menu.",
        "ここに書いたことは、会話がどれだけ長くなっても毎回モデルに送られます。メッセージのメニューからも固定できます。";
    new_fact = "기억할 사실", "A fact to remember", "覚えておく事実";
    unpin = "고정 해제", "Unpin", "固定を外す";
}

#[component]
pub fn Facts(page: Page, item: Item, room: ReadSignal<Room>) -> impl IntoView {
    let session = page.session;
    let facts = session.part(|state| state.chat.summary().facts().to_vec());
    let text = session.draft(item, "fact", String::new()).value;
    let error = RwSignal::new(None);
    let pin = move || {
        let pinned = session
            .change(|state, context| state.chat.pin(&text.read_untracked(), context.fresh_id()));
        error.set(pinned.err().map(words::pin_error));
        if pinned.is_ok() {
            text.set(String::new());
        }
    };
    let row = move |Fact { id, text, audience, .. }: Fact| {
        let name = text.clone();
        let remove = move || {
            spawn_local(session.driver().delete_part(name.clone(), move |state| state.unpin(id)));
        };
        let audience = words::audience(&room.read_untracked(), &audience);
        view! {
            <li>
                <p>
                    {text} " " {audience.map(|it| view! { <span class="tag secret">{it}</span> })}
                </p>
                <Button label=unpin() icon=Icon::TRASH class="quiet round" on_press=remove />
            </li>
        }
    };
    view! {
        <Dialog title=words::facts() on_close=page.on_close()>
            <p class="muted explanation">{meaning()}</p>
            <Deletions shell=session.shell room=RoomKind::Chat />
            <ul class="plain-rows">
                <For each=move || facts.get() key=|fact| fact.id children=row />
            </ul>
            <label class="field">
                <span>{new_fact()}</span>
                <textarea rows="2" bind:value=text></textarea>
            </label>
            <footer>
                {move || error.get().map(alert)}
                <Button
                    label=words::pin()
                    class="primary"
                    enabled=Signal::derive(move || !text.read().trim().is_empty())
                    on_press=pin
                />
            </footer>
        </Dialog>
    }
}
