use std::sync::Arc;

use leptos::{prelude::*, task::spawn_local};
use madang_rooms::chat::{Bot, CardField};

use super::{Arrival, News, admit, tell, words};
use crate::{
    pages::chat::{Page, words::cast_error},
    ui::{self, Button, Dialog, Field, Icon, alert},
};

/// Says what the latest import brought in, and what it did not.
#[component]
pub fn ImportNews(page: Page) -> impl IntoView {
    move || {
        let News { names, report, creator_notes, errors } = page.news.get()?;
        let has_errors = !errors.is_empty();
        let error = |(file, error): (Option<String>, _)| {
            view! { <p>{file.map(|name| name + ": ")} {words::file_error(&error)}</p> }
        };
        let gains: Vec<String> =
            report.gains.iter().map(|(&gain, &count)| words::gain(gain, count)).collect();
        let gaps =
            report.gaps.iter().map(|(&gap, names)| view! { <li>{words::gap(gap, names)}</li> });
        let success = (!names.is_empty()).then(|| {
            view! {
                <p>
                    <b>{words::came_in(words::some_of(&names))}</b>
                    " "
                    {gains.join(" · ")}
                </p>
                <ul>{gaps.collect_view()}</ul>
            }
        });
        let notes = (!creator_notes.is_empty())
            .then(|| view! { <small>{words::notes(creator_notes)}</small> });
        Some(view! {
            <div
                class="notice import-news"
                class:alert=has_errors
                role=if has_errors { "alert" } else { "status" }
            >
                <div>{errors.into_iter().map(error).collect_view()} {success} {notes}</div>
                <Button
                    label=words::dismiss()
                    icon=Icon::CLOSE
                    class="quiet round"
                    on_press=move || page.news.set(None)
                />
            </div>
        })
    }
}

/// Asks for a name in place of one that a card lacks, or that will not do.
#[component]
pub fn Naming(page: Page, arrival: Arc<Arrival>) -> impl IntoView {
    let old = arrival.character.name();
    let name = RwSignal::new(if old.is_empty() { old } else { Bot::usable_name(&old, &[]) });
    let error = RwSignal::new(arrival.character.check().err());
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let mut arrival = Arrival::clone(&arrival);
        arrival.character.card.set_text(CardField::Name, &name.read_untracked());
        if let Err(refusal) = arrival.character.check() {
            error.set(Some(refusal));
        } else {
            page.close();
            spawn_local(async move { tell(page, admit(page, arrival).await) });
        }
    };
    view! {
        <Dialog title=words::name_it() on_close=page.on_close()>
            <form class="stack" on:submit=submit>
                {move || error.get().map(|error| alert(cast_error(&error)))}
                <Field label=crate::pages::chat::words::name() value=name />
                <button class="button primary">{ui::words::save()}</button>
            </form>
        </Dialog>
    }
}
