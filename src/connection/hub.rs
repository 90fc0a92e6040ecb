//! Hands each room its model.

use std::{collections::HashMap, rc::Rc};

use leptos::{prelude::*, task::spawn_local};
use madang_catalog::RoomKind;
use madang_llm::{Client, Endpoint, Key, Service, Structure};
use madang_rooms::{Id, protocol::ModelChoice};

use super::{
    Model,
    accounts::{Accounts, ModelId, Source},
    downloads::Downloads,
    presets,
    site::{self, Site},
    transport::Transport,
};
use crate::platform::{clock, local::remembered};

type Clients = HashMap<ModelId, (Endpoint, Rc<Client<Transport>>)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readiness {
    Searching,
    NoModel,
    Ready,
}

pub struct Connections {
    pub(super) accounts: RwSignal<Accounts>,
    pub(super) downloads: Downloads,
    pub(super) site: Site,
    /// Nothing while the proxy is still being looked for.
    pub(super) proxy_models: RwSignal<Option<Vec<String>>>,
    /// Whether a model is being read into this browser's memory.
    pub is_loading: RwSignal<bool>,
    /// A client lasts for the visit, and so does what it learns of its service.
    clients: StoredValue<Clients, LocalStorage>,
}

impl Connections {
    pub fn new() -> Self {
        let accounts = remembered("connections");
        let proxy_models = RwSignal::new(None);
        let site = Site::new();
        spawn_local(async move {
            let proxy = Client::new(Transport::Network, keyless(Service::Other, ""));
            let models = proxy.models().await.unwrap_or_default();
            if !models.is_empty() {
                site.refresh();
            }
            proxy_models.set(Some(models));
        });
        let is_loading = RwSignal::new(false);
        let clients = StoredValue::new_local(HashMap::new());
        Self {
            accounts,
            downloads: Downloads::new(accounts),
            site,
            proxy_models,
            is_loading,
            clients,
        }
    }

    /// The model of a room, or of a bot if `user` is `ROOM/BOT`: its own, else the one above it.
    pub fn chosen(&self, user: &str) -> Option<ModelId> {
        let accounts = self.accounts.read();
        let proxy = self.proxy_models.read();
        let is_there = |model: &&ModelId| {
            model.source != Source::Proxy
                || proxy.as_ref().is_none_or(|names| names.contains(&model.name))
        };
        let users = [user, user.split('/').next().unwrap_or_default(), ""];
        let chosen =
            users.into_iter().filter_map(|user| accounts.choice(user)).find(is_there).cloned();
        chosen.or_else(|| {
            Some(ModelId {
                source: Source::Proxy,
                name: presets::of(Service::Other).suggest(proxy.as_ref()?)?.clone(),
            })
        })
    }

    pub fn readiness(&self, user: &str) -> Readiness {
        match self.chosen(user) {
            Some(_) => Readiness::Ready,
            None if self.proxy_models.read().is_none() => Readiness::Searching,
            None => Readiness::NoModel,
        }
    }

    /// What a room may know of its model.
    pub fn choice(&self, user: &str) -> Option<ModelChoice> {
        use Service::{LlamaCpp, LmStudio, Ollama};
        let ModelId { source, name } = self.chosen(user)?;
        Some(ModelChoice {
            name,
            source: serde_json::to_string(&source).ok()?,
            // On this machine, one request waits for another.
            is_serial: matches!(
                source,
                Source::Browser | Source::Service(Ollama | LmStudio | LlamaCpp)
            ),
            turn_limit: self.room_terms(user).and_then(|terms| terms.turns),
        })
    }

    /// Makes the running effect follow every change to the models on offer, or to the choices.
    pub fn track(&self) {
        self.accounts.track();
        self.proxy_models.track();
    }

    /// Each call is a new turn, for the proxy's count.
    pub fn model(&self, user: &str) -> Option<Model> {
        let id = untrack(|| self.chosen(user))?;
        let (transport, endpoint) = match id.source {
            Source::Proxy => (Transport::Network, keyless(Service::Other, &id.name)),
            Source::Service(service) => (
                Transport::Network,
                self.accounts.read_untracked().get(service)?.endpoint(&id.name),
            ),
            Source::Browser => (
                Transport::Browser { model: id.name.clone(), is_loading: self.is_loading },
                keyless(Service::LlamaCpp, ""),
            ),
        };
        let mut clients = self.clients.write_value();
        clients.retain(|known, (old, _)| *known != id || *old == endpoint);
        // The browser's runtime holds a reply to a schema by a grammar, but cannot force a call.
        let structure =
            if id.source == Source::Browser { Structure::Schema } else { Structure::ToolCall };
        let connect =
            || (endpoint.clone(), Client::new(transport, endpoint).starting_from(structure).into());
        let headers =
            if id.source == Source::Proxy { self.proxy_headers(user) } else { Vec::new() };
        let (_, client) = clients.entry(id).or_insert_with(connect);
        Some(Model { client: Rc::clone(client), headers })
    }

    fn proxy_headers(&self, user: &str) -> Vec<(&'static str, String)> {
        let room = user.split('/').next().unwrap_or_default();
        let room = if room.parse::<Id>().is_ok() { RoomKind::Chat.name() } else { room };
        // A header cannot carry what a bad paste may bring along.
        let invite = self
            .site
            .invite
            .read_untracked()
            .chars()
            .filter(char::is_ascii_graphic)
            .take(64)
            .collect();
        vec![
            ("x-madang-room", room.into()),
            ("x-madang-turn", clock::fresh_id().to_string()),
            ("x-madang-invite", invite),
        ]
    }

    /// Asks the proxy for its terms again, if there is one.
    pub fn refresh_terms(&self) {
        if self.proxy_models.read_untracked().as_ref().is_some_and(|models| !models.is_empty()) {
            self.site.refresh();
        }
    }

    /// Every model that can be chosen, by where it runs.
    pub(super) fn on_offer(&self) -> Vec<(Source, Vec<String>)> {
        let accounts = self.accounts.read();
        let services = accounts
            .all()
            .iter()
            .map(|account| (Source::Service(account.service), account.models.clone()));
        let proxy = (Source::Proxy, self.proxy_models.get().unwrap_or_default());
        let all =
            [proxy].into_iter().chain(services).chain([(Source::Browser, self.downloads.whole())]);
        all.filter(|(_, names)| !names.is_empty()).collect()
    }
}

fn keyless(service: Service, model: &str) -> Endpoint {
    Endpoint { service, base_url: site::api() + "v1", key: Key::default(), model: model.into() }
}
