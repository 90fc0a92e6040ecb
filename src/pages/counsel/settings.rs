//! The counsellor's settings.

use leptos::prelude::*;
use madang_driver::DraftKey;
use madang_rooms::counsel::{Settings, Source};

use super::{Session, words};
use crate::{
    i18n,
    pages::draft::Draft,
    ui::{self, Button, Choice, Dialog, Switch, TextBox, ToneFields},
};

#[component]
pub fn SettingsEditor(
    session: &'static Session,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    let draft = Draft::new(
        session.live.shell,
        DraftKey::named("counsel.settings"),
        session.settings.get_untracked(),
    );
    let settings = draft.value;
    let original = settings.get_untracked();
    let persona = if original.persona.is_empty() {
        Settings::default_persona(i18n::language()).into()
    } else {
        original.persona
    };
    let text = move |field: fn(&mut Settings) -> &mut String| {
        Callback::new(move |text| *field(&mut settings.write()) = text)
    };
    let count = move |legend, options: [usize; 5], field: fn(&mut Settings) -> &mut usize| {
        let options = options.map(|count| (count, count.to_string())).to_vec();
        let value = Signal::derive(move || *field(&mut settings.get()));
        view! {
            <Choice
                legend
                options
                value
                on_choose=move |count| *field(&mut settings.write()) = count
            />
        }
    };
    let source = move |label, source: Source| {
        let is_on = Signal::derive(move || settings.read().sources.contains(&source));
        let on_change = Callback::new(move |is_on| {
            let sources = &mut settings.write().sources;
            _ = if is_on { sources.insert(source) } else { sources.remove(&source) };
        });
        view! { <Switch label is_on on_change /> }
    };
    let save = move || {
        session
            .live
            .change(|state, context| state.save_settings(settings.get_untracked(), context));
        draft.discard();
        on_close.run(());
    };
    view! {
        <Dialog title=words::settings() on_close>
            {draft.reminder(on_close)}
            <ToneFields
                tone=original.tone
                on_change=Callback::new(move |tone| settings.write().tone = tone)
            />
            <TextBox
                label=words::concern()
                text=original.concern
                on_input=text(|settings| &mut settings.concern)
            />
            <TextBox
                label=words::persona()
                text=persona
                rows=3
                on_input=text(|settings| &mut settings.persona)
            />
            {count(words::context(), [0, 4, 8, 16, 40], |settings| &mut settings.context)}
            {count(
                words::daily_turns(),
                [5, 10, 20, 50, 100],
                |settings| &mut settings.daily_turns,
            )}
            {source(words::look_up_weather(), Source::Weather)}
            {source(words::search_encyclopedia(), Source::Encyclopedia)}
            <small class="muted">{words::what_is_sent()}</small>
            <footer>
                <Button label=ui::words::save() class="primary" on_press=save />
            </footer>
        </Dialog>
    }
}
