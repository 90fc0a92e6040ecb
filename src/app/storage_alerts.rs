//! Tells the user what the store could not read or write.

use leptos::{prelude::*, task::spawn_local};

use crate::{
    platform::{files, store::Store},
    ui::{self, Alert, Button},
};

mod words {
    phrases! {
        cannot_save = "브라우저 저장 공간이 가득 찼거나 막혀 있어 저장하지 못했습니다. 페이지를 닫으면 새 내용이 사라집니다.",
            "Not saved: this browser's storage is full or blocked. New moves and messages are lost if you close the page.",
            "ブラウザの保存領域がいっぱいか使えないため、保存できません。ページを閉じると新しい内容は失われます。";
        unreadable(count) = "저장된 기록 {count}개를 읽지 못했습니다. 지우지 않고 그대로 두었습니다.",
            "Saved records that cannot be read: {count}. They are kept as they are.",
            "保存された記録{count}件を読み込めませんでした。消さずに残してあります。";
        download = "사본 내려받기", "Download a copy", "コピーを保存";
    }
}

#[component]
pub fn StorageAlerts(store: &'static Store) -> impl IntoView {
    let rescue =
        move || spawn_local(async { files::download("madang-rescue.json", &store.rescue().await) });
    let download = move || {
        view! { <Button label=words::download() on_press=rescue /> }
    };
    let dismissed = RwSignal::new(0);
    let has_news = move || store.unreadable_count() > dismissed.get();
    view! {
        <div class="banners">
            <Show when=move || store.is_failing()>
                <Alert>
                    <p>{words::cannot_save()}</p>
                    {download()}
                    <Button label=ui::words::retry() on_press=move || store.commit() />
                </Alert>
            </Show>
            <Show when=has_news>
                <Alert>
                    <p>{move || words::unreadable(store.unreadable_count())}</p>
                    {download()}
                    <Button
                        label=ui::words::close()
                        on_press=move || dismissed.set(store.unreadable_count())
                    />
                </Alert>
            </Show>
        </div>
    }
}
