use leptos::{prelude::*, task::spawn_local};
use madang_rooms::chat::Picture;
use web_sys::File;

use super::words;
use crate::{
    platform::pictures::Image,
    ui::{Button, FileButton, Icon, alert},
};

/// A picture, with the ways to change it and to remove it.
#[component]
pub fn PictureButtons(
    picture: Signal<Option<Picture>>,
    on_change: Callback<Option<Image>>,
) -> impl IntoView {
    let has_failed = RwSignal::new(false);
    let pick = Callback::new(move |file: File| {
        spawn_local(async move {
            let image = Image::of_file(&file).await;
            has_failed.try_set(image.is_err());
            if let Ok(image) = image {
                on_change.try_run(Some(image));
            }
        });
    });
    view! {
        <div class="picture">
            {move || picture.get().map(|it| view! { <img src=it.address().to_owned() alt="" /> })}
            <FileButton label=words::choose_picture() accept="image/*" on_pick=pick />
            <Show when=move || picture.read().is_some()>
                <Button
                    label=words::remove_picture()
                    icon=Icon::TRASH
                    class="quiet round"
                    on_press=move || on_change.run(None)
                />
            </Show> {move || has_failed.get().then(|| alert(words::bad_picture()))}
        </div>
    }
}
