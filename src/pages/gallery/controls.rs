//! Buttons, fields and dialogs.

use leptos::prelude::*;
use madang_rooms::tone::Tone;

use super::{Story, words::short_sample};
use crate::ui::{Button, Dialog, Field, FileButton, Icon, Switch, TextBox, ToneFields, words};

pub fn stories() -> Vec<Story> {
    let row = |enabled: bool| {
        let button = |class| {
            view! { <Button label=short_sample() icon=Icon::PLUS class enabled on_press=|| {} /> }
        };
        view! { <div class="actions">{["", "primary", "quiet", "round", "tool"].map(button)}</div> }
    };
    let text = RwSignal::new(String::new());
    let is_open = RwSignal::new(false);
    let fields = view! {
        <Field label=short_sample() value=text placeholder=short_sample() />
        <Field label=short_sample() value=RwSignal::new("secret".into()) kind="password" />
        <TextBox
            label=short_sample()
            text=short_sample().into()
            rows=2
            on_input=Callback::new(drop)
        />
        {[true, false]
            .map(|is_on| {
                view! {
                    <Switch label=short_sample() is_on=is_on.into() on_change=Callback::new(drop) />
                }
            })}
        <FileButton label=short_sample() accept="" on_pick=Callback::new(drop) />
    };
    let dialog = view! {
        <Button label=words::details() on_press=move || is_open.set(true) />
        <Show when=move || is_open.get()>
            <Dialog title=words::details() on_close=move || is_open.set(false)>
                <p>{short_sample()}</p>
            </Dialog>
        </Show>
    };
    vec![
        ("Button", [true, false].map(row).into_any()),
        ("Icon", view! { <div class="actions">{Icon::ALL.map(Icon::draw)}</div> }.into_any()),
        ("Field, TextBox, Switch, FileButton", fields.into_any()),
        (
            "Choice, ToneFields",
            view! { <ToneFields tone=Tone::default() on_change=Callback::new(drop) /> }.into_any(),
        ),
        ("Dialog", dialog.into_any()),
    ]
}
