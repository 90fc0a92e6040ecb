//! What the owner can change. Each change holds from the next call on.

use gloo_net::http::Method;
use leptos::prelude::*;
use madang_catalog::RoomKind;
use madang_driver::DraftKey;
use serde_json::json;

use super::{
    Desk,
    api::{Invite, Problem},
    words,
};
use crate::{
    pages::{Shell, draft::Draft, title},
    platform::files,
    route::Route,
    ui::{self, Button, Choice, Field, Icon, TextBox},
};

#[component]
pub fn Invites(desk: Desk) -> impl IntoView {
    let invites = desk.part(|it| it.invites);
    let label = RwSignal::new(String::new());
    let row = move |Invite { code, label }: Invite| {
        let address = location().href().unwrap_or_default();
        let link = format!("{}#/?invite={code}", address.split('#').next().unwrap_or_default());
        let path = format!("/invites/{code}");
        view! {
            <li>
                <p>{label} " " <code>{code}</code></p>
                <Button
                    label=words::copy_link()
                    icon=Icon::COPY
                    class="quiet round"
                    on_press=move || files::copy(&link)
                />
                <Button
                    label=ui::words::delete()
                    icon=Icon::TRASH
                    class="quiet round"
                    on_press=move || desk.send(Method::DELETE, path.clone(), None)
                />
            </li>
        }
    };
    let add = move || {
        desk.send(
            Method::POST,
            "/invites".into(),
            Some(json!({ "label": std::mem::take(&mut *label.write()) })),
        );
    };
    view! {
        <section>
            <h2>{words::invites()}</h2>
            <ul class="models">{move || invites.get().into_iter().map(row).collect_view()}</ul>
            <Field label=words::label() value=label />
            <div class="actions">
                <Button label=words::new_invite() icon=Icon::PLUS on_press=add />
            </div>
        </section>
    }
}

#[component]
pub fn Rooms(shell: Shell, desk: Desk) -> impl IntoView {
    let chosen = RwSignal::new(RoomKind::Counsel);
    let rooms = desk.part(|it| it.rooms);
    let form = move || {
        let name = chosen.get().name();
        let saved = rooms.get().into_iter().find(|room| room.name == name).unwrap_or_default();
        let persona = saved.persona;
        let turns = saved.turns.map(|turns| turns.to_string()).unwrap_or_default();
        let draft = Draft::new(shell, DraftKey::named(&format!("admin.{name}")), persona.clone());
        let new_persona = draft.value;
        let new_turns = RwSignal::new(turns.clone());
        let text = new_persona.get_untracked();
        // The server trims a persona. Once it has the one that was typed, the draft has served.
        if text.trim() == persona {
            draft.discard();
        }
        let is_changed = Signal::derive(move || {
            new_persona.read().trim() != persona || new_turns.read().trim() != turns
        });
        let save = move || {
            let turns = Some(new_turns.get())
                .filter(|turns| !turns.trim().is_empty())
                .map(|turns| turns.trim().parse::<u32>());
            match turns.transpose() {
                Ok(turns) => desk.send(
                    Method::PUT,
                    format!("/rooms/{name}"),
                    Some(json!({ "turns": turns, "persona": new_persona.get() })),
                ),
                Err(_) => desk.problem.set(Some(Problem::Refused)),
            }
        };
        view! {
            <TextBox
                label=words::persona()
                text
                rows=4
                on_input=Callback::new(move |text| new_persona.set(text))
            />
            <Field label=words::turns() value=new_turns />
            <div class="actions">
                <Button label=ui::words::save() class="primary" enabled=is_changed on_press=save />
            </div>
        }
    };
    view! {
        <section>
            <h2>{words::rooms()}</h2>
            <Choice
                legend=words::room()
                options=RoomKind::ALL
                    .iter()
                    .map(|&room| (room, title(Route::Room(room)).into()))
                    .collect()
                value=chosen
                on_choose=move |room| chosen.set(room)
            />
            {form}
        </section>
    }
}

#[component]
pub fn Logging(desk: Desk) -> impl IntoView {
    let spans = [0, 1, 7, 30]
        .map(|days| (days, if days == 0 { words::off().into() } else { words::days(days) }));
    let keep =
        move |days: u32| desk.send(Method::PUT, "/logging".into(), Some(json!({ "days": days })));
    view! {
        <h2>{words::logs()}</h2>
        <Choice
            legend=words::keep()
            options=spans.into()
            value=desk.part(|it| it.log_days)
            on_choose=keep
        />
        <div class="actions">
            <Button
                label=words::clear()
                on_press=move || desk.send(Method::DELETE, "/logs".into(), None)
            />
        </div>
    }
}
