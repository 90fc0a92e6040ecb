//! Hands each room its model.

use std::{collections::HashMap, rc::Rc};

use leptos::prelude::*;
use madang_catalog::RoomKind;
use madang_llm::{Client, Endpoint, ListedModel, Service, Structure};
use madang_rooms::{Id, protocol::ModelChoice};

use super::{
    Allowance, Model,
    accounts::{Account, Accounts, ModelId, Source, remembered_accounts},
    downloads::Downloads,
    retirement::Retirements,
    sign_in::SignIn,
    site::{self, Site},
    transport::Transport,
    verify::{Problem, verify},
    words,
};
use crate::platform::runtime;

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
    pub(super) retirements: Retirements,
    pub(super) sign_in: SignIn,
    /// Whether a model is being read into this browser's memory.
    pub is_loading: RwSignal<bool>,
    /// A client lasts for the visit, and so does what it learns of its service.
    clients: StoredValue<Clients, LocalStorage>,
}

/// Stores an account once its service has accepted it, and makes its model the default.
pub(super) async fn connect(
    accounts: RwSignal<Accounts>,
    account: Account,
    typed_model: &str,
) -> Result<String, Problem> {
    let account = verify(|| Transport::Network, account, typed_model).await?;
    let mut accounts = accounts.write();
    let model = accounts.store(account).ok_or(Problem::NoModel)?;
    accounts.choose("", Some(model.clone()));
    Ok(model.name)
}

impl Connections {
    pub fn new() -> Self {
        let accounts = remembered_accounts();
        // First, because it puts back the address that the user left from.
        let sign_in = SignIn::resume(accounts);
        let site = Site::new();
        Self {
            accounts,
            downloads: Downloads::new(accounts),
            site,
            retirements: Retirements::new(accounts, site),
            sign_in,
            is_loading: RwSignal::new(false),
            clients: StoredValue::new_local(HashMap::new()),
        }
    }

    /// The model of a room, or of a bot if `user` is `ROOM/BOT`: its own, else the one above it.
    pub fn chosen(&self, user: &str) -> Option<ModelId> {
        let accounts = self.accounts.read();
        let is_searching = self.site.models.read().is_none();
        let at_site = self.site.offered();
        let is_there = |model: &&ModelId| match model.source {
            Source::Proxy => is_searching || at_site.iter().any(|it| it.name == model.name),
            Source::Service(_) => accounts.owner(model).is_some(),
            Source::Browser => true,
        };
        let users = [user, user.split('/').next().unwrap_or_default(), ""];
        let chosen = users.into_iter().filter_map(|user| accounts.choice(user)).find(is_there);
        if chosen.is_some() || is_searching {
            return chosen.cloned();
        }
        let sites_default = at_site.first().map(|it| ModelId::at(Source::Proxy, &it.name));
        sites_default
            .or_else(|| accounts.latest_model())
            .or_else(|| Some(ModelId::at(Source::Browser, self.downloads.whole().first()?)))
    }

    pub fn readiness(&self, user: &str) -> Readiness {
        match self.chosen(user) {
            Some(_) => Readiness::Ready,
            None if self.site.models.read().is_none() => Readiness::Searching,
            None => Readiness::NoModel,
        }
    }

    pub fn has_model(&self, user: &str) -> bool {
        self.chosen(user).is_some()
    }

    /// What a room may know of its model.
    pub fn choice(&self, user: &str) -> Option<ModelChoice> {
        use Service::{LlamaCpp, LmStudio, Ollama};
        let model = self.chosen(user)?;
        let accounts = self.accounts.read();
        let mut siblings =
            accounts.all().iter().filter(|it| Source::Service(it.service) == model.source);
        // A service's first account goes by the service alone, as stored scorecards have it.
        let is_first = siblings.next().is_none_or(|first| first.model(&model.name) == model);
        let ModelId { source, number, name } = model;
        let kind = serde_json::to_string(&source).ok()?;
        Some(ModelChoice {
            name,
            source: if is_first { kind } else { format!("{kind} {number}") },
            // On this machine, one request waits for another.
            is_serial: matches!(
                source,
                Source::Browser | Source::Service(Ollama | LmStudio | LlamaCpp)
            ),
        })
    }

    /// Makes the running effect follow every change to the models on offer, or to the choices.
    pub fn track(&self) {
        self.accounts.track();
        self.site.models.track();
        self.downloads.stocks.track();
    }

    /// Each call is a new turn, for the proxy's count.
    pub fn model(&'static self, user: &str) -> Option<Model> {
        let id = untrack(|| self.chosen(user))?;
        let client = self.client(&id)?;
        client.set_context_length(untrack(|| self.context_length(&id)));
        let is_local = |it: &ListedModel| it.name == id.name && it.is_local;
        if id.source == Source::Proxy && untrack(|| self.site.offered()).iter().any(is_local) {
            client.expect_local_runtime();
        }
        let headers =
            if id.source == Source::Proxy { self.site.headers(room_of(user)) } else { Vec::new() };
        Some(Model { connections: self, id, client, headers })
    }

    /// The most that a user's model reads beside a reply of this length, in estimated tokens.
    pub fn prompt_budget(&self, user: &str, reply_tokens: u32) -> Option<usize> {
        let id = untrack(|| self.chosen(user))?;
        let client = self.client(&id)?;
        client.set_context_length(untrack(|| self.context_length(&id)));
        Some(client.prompt_budget(reply_tokens))
    }

    /// Gives the copy of a room the models that the room and its bots have of their own.
    pub fn copy_choices(&self, room: &str, copy: &str) {
        let of_copy = |(user, model): (&str, &ModelId)| {
            Some((format!("{copy}{}", user.strip_prefix(room)?), model.clone()))
        };
        let choices: Vec<_> =
            self.accounts.read_untracked().choices().filter_map(of_copy).collect();
        for (user, model) in choices {
            self.accounts.write().choose(&user, Some(model));
        }
    }

    fn client(&self, id: &ModelId) -> Option<Rc<Client<Transport>>> {
        let (transport, endpoint) = match id.source {
            Source::Proxy => (Transport::Network, site::endpoint(Service::Other, &id.name)),
            Source::Service(_) => {
                (Transport::Network, self.accounts.read_untracked().owner(id)?.endpoint(&id.name))
            }
            Source::Browser => (
                Transport::Browser { model: id.name.clone(), is_loading: self.is_loading },
                site::endpoint(Service::LlamaCpp, ""),
            ),
        };
        let mut clients = self.clients.write_value();
        clients.retain(|known, (old, _)| known != id || *old == endpoint);
        // The browser's runtime holds a reply to a schema by a grammar, but cannot force a call.
        let structure =
            if id.source == Source::Browser { Structure::Schema } else { Structure::ToolCall };
        let connect =
            || (endpoint.clone(), Client::new(transport, endpoint).starting_from(structure).into());
        let (_, client) = clients.entry(id.clone()).or_insert_with(connect);
        Some(Rc::clone(client))
    }

    /// The user's figure, else the service's.
    pub(super) fn context_length(&self, model: &ModelId) -> Option<u32> {
        self.accounts.read().own_context_length(model).or_else(|| self.stated_context_length(model))
    }

    pub(super) fn stated_context_length(&self, model: &ModelId) -> Option<u32> {
        match model.source {
            Source::Proxy => {
                self.site.offered().into_iter().find(|it| it.name == model.name)?.context_length
            }
            Source::Service(service) => {
                let accounts = self.accounts.read();
                let stated = accounts.owner(model)?.context_lengths.get(&model.name).copied();
                stated.or(service.usual_context_length())
            }
            Source::Browser => Some(runtime::CONTEXT_TOKENS),
        }
    }

    /// Whether the room, or any of its chats or bots, may be using the site's model.
    pub(super) fn uses_site(&self, room: RoomKind) -> bool {
        let is_sites = |model: &ModelId| model.source == Source::Proxy;
        let accounts = self.accounts.read();
        self.chosen(room.name()).as_ref().is_some_and(is_sites)
            || accounts
                .choices()
                .any(|(user, model)| is_sites(model) && room_of(user) == Some(room))
    }

    /// What the site still allows in a room that uses its model.
    pub fn allowance(&self, room: RoomKind) -> Option<Allowance> {
        if self.uses_site(room) { self.site.terms.read().allowance(room) } else { None }
    }

    /// Asks the proxy for its terms again, if there is one.
    pub fn refresh_terms(&self) {
        self.site.refresh_terms();
    }

    /// Every model that can be chosen, under the name of its place.
    pub(super) fn on_offer(&self) -> Vec<(String, Vec<ModelId>)> {
        let at_site =
            self.site.offered().into_iter().map(|it| ModelId::at(Source::Proxy, &it.name));
        let mut groups = vec![(words::this_site().to_owned(), at_site.collect::<Vec<_>>())];
        for account in self.accounts.read().all() {
            let models = account.models.iter().map(|name| account.model(name));
            groups.push((account.title().into(), models.collect()));
        }
        let kept =
            self.downloads.whole().into_iter().map(|name| ModelId::at(Source::Browser, &name));
        groups.push((words::in_browser().into(), kept.collect()));
        groups.retain(|(_, models)| !models.is_empty());
        groups
    }
}

/// A chat chooses its model under its own id.
fn room_of(user: &str) -> Option<RoomKind> {
    let name = user.split('/').next().unwrap_or_default();
    if name.parse::<Id>().is_ok() { Some(RoomKind::Chat) } else { RoomKind::named(name) }
}
