//! The site's proxy: where it is, and the terms on which its owner lends a model.

use leptos::{prelude::*, task::spawn_local};
use serde::Deserialize;

use super::{Connections, accounts::Source, words};
use crate::{
    platform::{files::asset, local::remembered},
    route,
    ui::{Field, Note},
};

/// The address of the proxy's routes, with a closing slash. The build may point it elsewhere.
pub fn api() -> String {
    asset("madang-api").unwrap_or_default()
}

#[derive(Clone, Default, PartialEq, Deserialize)]
struct Terms {
    invite_only: bool,
    log_days: u32,
    rooms: Vec<RoomTerms>,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
pub struct RoomTerms {
    name: String,
    pub turns: Option<usize>,
    persona_length: usize,
}

#[derive(Clone, Copy)]
pub struct Site {
    terms: RwSignal<Terms>,
    pub invite: RwSignal<String>,
}

impl Site {
    pub fn new() -> Self {
        let invite: RwSignal<String> = remembered("invite");
        // In an effect, so that the code is remembered like one that was typed.
        Effect::new(move || {
            if let Some(code) = route::parameter(&location().hash().unwrap_or_default(), "invite") {
                invite.set(code);
            }
        });
        Self { terms: RwSignal::default(), invite }
    }

    /// The owner can change the terms at any time.
    pub fn refresh(self) {
        spawn_local(async move {
            if let Ok(response) =
                gloo_net::http::Request::get(&format!("{}v1/terms", api())).send().await
                && let Ok(terms) = serde_json::from_str(&response.text().await.unwrap_or_default())
            {
                self.terms.maybe_update(|known| std::mem::replace(known, terms) != *known);
            }
        });
    }
}

impl Connections {
    /// The owner's terms for a room, if it uses the proxy.
    pub fn room_terms(&self, room: &str) -> Option<RoomTerms> {
        self.chosen(room).filter(|model| model.source == Source::Proxy)?;
        self.site.terms.read().rooms.iter().find(|terms| terms.name == room).cloned()
    }
}

/// What a visitor has to know before they write anything in this room.
#[component]
pub fn SiteNotices(
    connections: &'static Connections,
    room: Signal<Option<&'static str>>,
) -> impl IntoView {
    let Site { terms, invite } = connections.site;
    let log_days =
        move || Some(terms.read().log_days).filter(|&days| days > 0 && room.get().is_some());
    let has_persona = move || {
        room.get()
            .and_then(|room| connections.room_terms(room))
            .is_some_and(|terms| terms.persona_length > 0)
    };
    // It stays while the code is being typed.
    let needs_invite = move || {
        room.get().is_some() && terms.read().invite_only && invite.read_untracked().is_empty()
    };
    view! {
        <aside class="banners" aria-label=words::site_terms()>
            {move || {
                log_days()
                    .map(|days| {
                        view! {
                            <Note>
                                <p>{words::logged(days)}</p>
                            </Note>
                        }
                    })
            }}
            <Show when=has_persona>
                <Note>
                    <p>{words::owners_persona()}</p>
                </Note>
            </Show>
            <Show when=needs_invite>
                <Note>
                    <p>{words::invite_only()}</p>
                    <Field label=words::invite() value=invite />
                </Note>
            </Show>
        </aside>
    }
}

#[component]
pub fn InviteField(connections: &'static Connections) -> impl IntoView {
    let has_proxy =
        move || connections.proxy_models.read().as_ref().is_some_and(|models| !models.is_empty());
    view! {
        <Show when=has_proxy>
            <Field label=words::invite() value=connections.site.invite />
        </Show>
    }
}
