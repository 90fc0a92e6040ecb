//! When a service no longer has a model, another is found, and offered to the user.

use leptos::prelude::*;
use madang_llm::{Client, Service};

use super::{
    accounts::{Accounts, ModelId, Source},
    site::Site,
    transport::Transport,
};

#[derive(Clone, PartialEq, Eq)]
pub struct Succession {
    pub gone: ModelId,
    pub successor: ModelId,
}

#[derive(Clone, Copy)]
pub struct Retirements {
    pub offer: RwSignal<Option<Succession>>,
    /// Retired models can stay listed, so each one that has failed on this visit is remembered.
    gone: StoredValue<Vec<ModelId>>,
    accounts: RwSignal<Accounts>,
    site: Site,
}

impl Retirements {
    pub fn new(accounts: RwSignal<Accounts>, site: Site) -> Self {
        Self { offer: RwSignal::default(), gone: StoredValue::default(), accounts, site }
    }

    /// Fetches the list again. Returns whether there is another model to offer.
    pub async fn report(self, gone: &ModelId) -> bool {
        self.gone.write_value().push(gone.clone());
        let names = if gone.source == Source::Proxy {
            self.site.fetch_models().await;
            untrack(|| self.site.offered()).into_iter().map(|model| model.name).collect()
        } else {
            self.refetch(gone).await.unwrap_or_default()
        };
        let mut others = names.iter().map(|name| gone.sibling(name));
        let successor = others.find(|model| !self.gone.read_value().contains(model));
        self.offer.set(successor.map(|successor| Succession { gone: gone.clone(), successor }));
        self.offer.read_untracked().is_some()
    }

    async fn refetch(self, gone: &ModelId) -> Option<Vec<String>> {
        let endpoint = self.accounts.read_untracked().owner(gone)?.endpoint("");
        // Azure lists what could be deployed, and not what is.
        if endpoint.service == Service::Azure {
            return None;
        }
        let list = Client::new(Transport::Network, endpoint).model_list().await.ok()?;
        let mut accounts = self.accounts.write();
        let chosen: Vec<ModelId> = accounts.choices().map(|(_, model)| model.clone()).collect();
        let account = accounts.owner_mut(gone)?;
        account.take_list(&list);
        let listed = account.models.clone();
        // What is chosen stays in the picker until the user has chosen again.
        for model in chosen {
            if account.model(&model.name) == model && !account.models.contains(&model.name) {
                account.models.push(model.name);
            }
        }
        Some(listed)
    }

    pub fn accept(self) {
        let Some(Succession { gone, successor }) = self.offer.write().take() else { return };
        let mut accounts = self.accounts.write();
        // The site's first model is the default without having been chosen.
        if accounts.choice("").is_none() {
            accounts.choose("", Some(gone.clone()));
        }
        accounts.replace(&gone, &successor);
    }
}
