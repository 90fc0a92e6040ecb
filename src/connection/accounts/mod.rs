//! The connections that the user has set up, and which room uses which.

mod storage;

use std::collections::HashMap;

use madang_llm::{Endpoint, Key, ModelList, Service};
use serde::{Deserialize, Serialize};

use super::{
    address::{base_address, host},
    presets,
};

pub use storage::remembered_accounts;

const MAX_NAME_CHARS: usize = 60;

/// Where a model runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Proxy,
    Service(Service),
    Browser,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ModelId {
    pub source: Source,
    /// Which account. It is 0 for the other sources.
    #[serde(default)]
    pub number: u32,
    pub name: String,
}

impl ModelId {
    pub fn at(source: Source, name: &str) -> Self {
        Self { source, number: 0, name: name.into() }
    }

    /// Another model at the same place.
    pub fn sibling(&self, name: &str) -> Self {
        Self { name: name.into(), ..self.clone() }
    }
}

/// A key is stored with its address, and is never used with another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    pub service: Service,
    /// No other account has had it. Nothing until it is stored.
    number: Option<u32>,
    /// What the user calls it. It may be empty.
    #[serde(default)]
    pub name: String,
    pub address: String,
    pub key: Key,
    /// The one to start with comes first.
    pub models: Vec<String>,
    /// By model, as the service has stated them.
    #[serde(default)]
    pub context_lengths: HashMap<String, u32>,
}

impl Account {
    pub fn new(service: Service, address: String, key: Key) -> Self {
        Self {
            service,
            number: None,
            name: String::new(),
            address,
            key,
            models: Vec::new(),
            context_lengths: HashMap::new(),
        }
    }

    pub fn title(&self) -> &str {
        match (self.name.as_str(), self.service) {
            ("", Service::Other) => host(&self.address),
            ("", service) => presets::of(service).name,
            (name, _) => name,
        }
    }

    pub fn model(&self, name: &str) -> ModelId {
        let number = self.number.unwrap_or_default();
        ModelId { source: Source::Service(self.service), number, name: name.into() }
    }

    pub fn first_model(&self) -> Option<ModelId> {
        self.models.first().map(|name| self.model(name))
    }

    fn has(&self, model: &ModelId) -> bool {
        model.source == Source::Service(self.service) && Some(model.number) == self.number
    }

    pub fn is(&self, other: &Self) -> bool {
        self.service == other.service && self.number == other.number
    }

    pub fn endpoint(&self, model: &str) -> Endpoint {
        Endpoint {
            service: self.service,
            base_url: self.address.clone(),
            key: self.key.clone(),
            model: model.into(),
        }
    }

    pub fn take_list(&mut self, list: &ModelList) {
        let ranked = list.ranked(self.service);
        self.models = ranked.iter().map(|model| model.name.clone()).collect();
        let stated = ranked.iter().filter_map(|it| Some((it.name.clone(), it.context_length?)));
        self.context_lengths.extend(stated);
    }

    pub fn put_first(&mut self, model: &str) {
        self.models.retain(|name| name != model);
        self.models.insert(0, model.into());
    }
}

/// What the user has typed for an account.
pub struct AccountForm {
    pub service: Service,
    pub name: String,
    pub address: String,
    pub key: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccountError {
    Address,
    Key,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Accounts {
    #[expect(clippy::struct_field_names, reason = "it is the stored name")]
    accounts: Vec<Account>,
    /// By who uses it. The empty name is everyone's default.
    choices: HashMap<String, ModelId>,
    /// Those that the user has set.
    context_lengths: Vec<(ModelId, u32)>,
    next_number: u32,
}

impl Accounts {
    pub fn all(&self) -> &[Account] {
        &self.accounts
    }

    pub fn owner(&self, model: &ModelId) -> Option<&Account> {
        self.accounts.iter().find(|account| account.has(model))
    }

    pub fn owner_mut(&mut self, model: &ModelId) -> Option<&mut Account> {
        self.accounts.iter_mut().find(|account| account.has(model))
    }

    /// An account from a form, which may be for an `edited` one. It is not stored yet.
    ///
    /// A form with the address of a stored account, and its key or none, means that account, unless
    /// it gives another name.
    pub fn draft(
        &self,
        form: &AccountForm,
        edited: Option<&Account>,
    ) -> Result<Account, AccountError> {
        let address = base_address(form.service, &form.address).ok_or(AccountError::Address)?;
        let key = Key::new(&form.key);
        if !key.is_sendable() {
            return Err(AccountError::Key);
        }
        let name: String = form.name.trim().chars().take(MAX_NAME_CHARS).collect();
        let is_meant = |it: &&Account| {
            it.service == form.service
                && (key.is_empty() || it.key == key)
                && (name.is_empty() || name == it.title())
        };
        let stored = match edited {
            Some(edited) => Some(edited).filter(|it| it.address == address),
            None => self.accounts.iter().filter(is_meant).find(|it| it.address == address),
        };
        let mut account =
            stored.cloned().unwrap_or_else(|| Account::new(form.service, address, Key::default()));
        if !key.is_empty() {
            account.key = key;
        }
        if let Some(edited) = edited {
            account.number = edited.number;
        }
        if edited.is_some() || !name.is_empty() {
            account.name = name;
        }
        Ok(account)
    }

    /// Stores an account, in the place of the one that it was drafted from. Returns its first model.
    pub fn store(&mut self, mut account: Account) -> Option<ModelId> {
        let model = account.models.first()?.clone();
        let place = self.accounts.iter().position(|known| known.is(&account));
        if let Some(place) = place {
            self.accounts.remove(place);
        }
        if account.number.is_none() {
            account.number = Some(self.next_number);
            self.next_number = self.next_number.saturating_add(1);
        }
        let title = account.title().to_owned();
        let mut count = 1;
        while self.accounts.iter().any(|known| known.title() == account.title()) {
            count += 1;
            account.name = format!("{title} {count}");
        }
        // At a new address, it may have other models.
        let first = account.model(&model);
        for chosen in self.choices.values_mut() {
            if account.has(chosen) && !account.models.contains(&chosen.name) {
                *chosen = first.clone();
            }
        }
        self.accounts.insert(place.unwrap_or(self.accounts.len()), account);
        Some(first)
    }

    /// If it held the default model, the latest of the others takes over.
    pub fn forget(&mut self, account: &Account) {
        let was_default = self.choice("").is_some_and(|model| account.has(model));
        self.accounts.retain(|known| !known.is(account));
        self.context_lengths.retain(|(model, _)| !account.has(model));
        self.unchoose(|model| account.has(model));
        if was_default {
            self.choose("", self.latest_model());
        }
    }

    pub fn latest_model(&self) -> Option<ModelId> {
        self.accounts.last()?.first_model()
    }

    pub fn choice(&self, user: &str) -> Option<&ModelId> {
        self.choices.get(user)
    }

    pub fn choices(&self) -> impl Iterator<Item = (&str, &ModelId)> {
        self.choices.iter().map(|(user, model)| (user.as_str(), model))
    }

    pub fn choose(&mut self, user: &str, model: Option<ModelId>) {
        match model {
            Some(model) => self.choices.insert(user.into(), model),
            None => self.choices.remove(user),
        };
    }

    /// Returns whether any was chosen.
    pub fn unchoose(&mut self, is_gone: impl Fn(&ModelId) -> bool) -> bool {
        let before = self.choices.len();
        self.choices.retain(|_, model| !is_gone(model));
        self.choices.len() < before
    }

    /// Gives the successor to everyone who had a model that is gone.
    pub fn replace(&mut self, gone: &ModelId, successor: &ModelId) {
        for chosen in self.choices.values_mut().filter(|chosen| *chosen == gone) {
            chosen.clone_from(successor);
        }
        if let Some(account) = self.owner_mut(gone) {
            account.models.retain(|name| *name != gone.name);
        }
    }

    pub fn own_context_length(&self, model: &ModelId) -> Option<u32> {
        self.context_lengths.iter().find(|(known, _)| known == model).map(|&(_, tokens)| tokens)
    }

    pub fn set_context_length(&mut self, model: &ModelId, tokens: Option<u32>) {
        self.context_lengths.retain(|(known, _)| known != model);
        self.context_lengths.extend(tokens.map(|tokens| (model.clone(), tokens)));
    }
}

#[cfg(test)]
mod tests;
