//! The connections that the user has set up, and which room uses which.

use std::collections::BTreeMap;

use madang_llm::{Endpoint, Key, Service};
use serde::{Deserialize, Serialize};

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
    pub name: String,
}

/// A key is stored with its address, and is never used with another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    pub service: Service,
    pub address: String,
    pub key: Key,
    pub models: Vec<String>,
}

impl Account {
    pub fn endpoint(&self, model: &str) -> Endpoint {
        Endpoint {
            service: self.service,
            base_url: self.address.clone(),
            key: self.key.clone(),
            model: model.into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccountError {
    Address,
    Key,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Accounts {
    accounts: Vec<Account>,
    /// By who uses it. The empty name is everyone's default.
    choices: BTreeMap<String, ModelId>,
}

impl Accounts {
    pub fn all(&self) -> &[Account] {
        &self.accounts
    }

    pub fn get(&self, service: Service) -> Option<&Account> {
        self.accounts.iter().find(|account| account.service == service)
    }

    /// An account from a form. An empty key means the stored one, if the address is unchanged.
    pub fn draft(
        &self,
        service: Service,
        address: &str,
        key: &str,
    ) -> Result<Account, AccountError> {
        let address = base_address(service, address).ok_or(AccountError::Address)?;
        let typed = Key::new(key);
        let stored =
            self.get(service).filter(|account| typed.is_empty() && account.address == address);
        let key = stored.map_or(typed, |account| account.key.clone());
        key.is_sendable()
            .then_some(Account { service, address, key, models: Vec::new() })
            .ok_or(AccountError::Key)
    }

    /// Stores an account, and makes this model of it the default.
    pub fn add(&mut self, mut account: Account, model: String) {
        if !account.models.contains(&model) {
            account.models.insert(0, model.clone());
        }
        self.choose("", Some(ModelId { source: Source::Service(account.service), name: model }));
        self.accounts.retain(|known| known.service != account.service);
        self.accounts.push(account);
    }

    pub fn forget(&mut self, service: Service) {
        self.accounts.retain(|account| account.service != service);
        self.unchoose(|model| model.source == Source::Service(service));
    }

    pub fn choice(&self, user: &str) -> Option<&ModelId> {
        self.choices.get(user)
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
}

/// Takes an address as people paste it: with no scheme, no path, or the whole endpoint.
fn base_address(service: Service, typed: &str) -> Option<String> {
    let typed = typed.trim().split(['?', '#']).next()?.trim_end_matches('/');
    let (scheme, rest) = typed.split_once("://").unwrap_or(("", typed));
    let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    let host = host.to_lowercase();
    let is_local =
        host.starts_with("localhost") || host.starts_with(|c: char| c.is_ascii_digit() || c == '[');
    let scheme = match scheme.to_lowercase().as_str() {
        "http" => "http",
        "" if is_local => "http",
        "https" | "" => "https",
        _ => return None,
    };
    let path = match (service, path.trim_end_matches("/chat/completions")) {
        (Service::Azure, path) if !path.ends_with("/v1") => "/openai/v1",
        (_, "") => "/v1",
        (_, path) => path,
    };
    let is_host = host.contains(char::is_alphanumeric)
        && host.chars().all(|c| c.is_alphanumeric() || "-._:[]".contains(c));
    is_host.then(|| format!("{scheme}://{host}{path}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_taken_as_people_paste_them() {
        for (service, typed, expected) in [
            (Service::Other, " LOCALHOST:8080 ", Some("http://localhost:8080/v1")),
            (Service::Other, "a.example/api/v2/", Some("https://a.example/api/v2")),
            (Service::Other, "HTTPS://a.example/v1/chat/completions", Some("https://a.example/v1")),
            (
                Service::Azure,
                "https://me.example/openai/deployments/x/chat/completions?api-version=1",
                Some("https://me.example/openai/v1"),
            ),
            (Service::Other, "", None),
            (Service::Other, "ftp://a.example", None),
            (Service::Other, "https://me:secret@a.example", None),
        ] {
            assert_eq!(base_address(service, typed).as_deref(), expected, "{typed}");
        }
    }

    #[test]
    fn a_key_goes_to_its_own_address_only_and_can_be_forgotten() {
        let mut accounts = Accounts::default();
        accounts.add(
            accounts.draft(Service::Other, "a.example", " Bearer sk-secret\n").unwrap(),
            "m".into(),
        );
        let key_for = |service, address| accounts.draft(service, address, "").unwrap().key;
        assert_eq!(key_for(Service::Other, "https://a.example/v1"), Key::new("sk-secret"));
        assert!(key_for(Service::Other, "b.example").is_empty());
        assert!(key_for(Service::Groq, "a.example").is_empty());
        assert_eq!(accounts.draft(Service::Other, "a.example", "“sk”"), Err(AccountError::Key));

        accounts.choose("room", accounts.choice("").cloned());
        accounts.forget(Service::Other);
        assert_eq!(accounts, Accounts::default());
    }
}
