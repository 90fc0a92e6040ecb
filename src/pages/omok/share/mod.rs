//! Sending a game or a problem to someone, as a link or as a picture.
#![expect(clippy::unnecessary_wraps, reason = "the macro adds the failure to load")]

mod diagram;

use leptos::{ev, prelude::*};
use madang_omok::Game;
use send_wrapper::SendWrapper;
use wasm_split_helpers::{SplitLoaderError, wasm_split};
use web_sys::HtmlInputElement;

use crate::{
    platform::{files, share::Parcel},
    route,
    ui::{self, Button, CopyButton, Dialog, Icon},
};

const PICTURE_NAME: &str = "omok.png";

mod words {
    phrases! {
        link = "링크", "Link", "リンク";
        copy = "링크 복사", "Copy the link", "リンクをコピー";
        send_link = "링크 보내기", "Send the link", "リンクを送る";
        send_picture = "그림 보내기", "Send the picture", "画像を送る";
        save_picture = "그림 저장", "Save the picture", "画像を保存";
        picture = "판의 그림", "A picture of the board", "盤の画像";
    }
}

/// Names the players under a picture.
pub fn caption([black, white]: &[String; 2]) -> String {
    format!("● {black}   ○ {white}")
}

#[derive(Clone)]
struct Shared {
    hash: String,
    game: Game,
    caption: String,
}

#[component]
pub fn Share(
    /// Where the link leads.
    hash: String,
    /// What the picture shows.
    game: Game,
    /// It stands under the board.
    caption: String,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    view! {
        <Dialog title=super::words::share() on_close>
            {ui::deferred(fetch(), Shared { hash, game, caption })}
        </Dialog>
    }
}

#[wasm_split(extras, fallible)]
fn fetch() -> Result<fn(Shared) -> AnyView, SplitLoaderError> {
    Ok(|shared| {
        let link = route::absolute(&shared.hash);
        (view! { <LinkField label=words::link() link /> }, picture(&shared)).into_any()
    })
}

fn send_button(label: &'static str, parcel: Option<Parcel>) -> impl IntoView {
    parcel.map(SendWrapper::new).map(|parcel| {
        view! { <Button label icon=Icon::SHARE class="primary" on_press=move || parcel.send() /> }
    })
}

/// A link to copy, or to send with the device's own sharing.
#[component]
pub fn LinkField(label: &'static str, link: String) -> impl IntoView {
    let send = send_button(words::send_link(), Parcel::of_link(&link));
    let select = |event: ev::FocusEvent| event_target::<HtmlInputElement>(&event).select();
    view! {
        <label class="field">
            <span>{label}</span>
            <input readonly data-game-link=link.clone() value=link.clone() on:focus=select />
        </label>
        <div class="actions">
            <CopyButton label=words::copy() text=link />
            {send}
        </div>
    }
}

fn picture(Shared { game, caption, .. }: &Shared) -> impl IntoView + use<> {
    let picture = diagram::draw(game, caption).ok()?;
    let png = picture.bytes()?;
    let send = send_button(words::send_picture(), Parcel::of_png(PICTURE_NAME, &png));
    let save = move || files::download_bytes(PICTURE_NAME, &png);
    Some(view! {
        <img class="diagram" src=picture.address().to_owned() alt=words::picture() />
        <div class="actions">
            <Button label=words::save_picture() icon=Icon::DOWN on_press=save />
            {send}
        </div>
    })
}
