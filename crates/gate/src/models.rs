//! Which models the gate offers, when the owner has named them and when not.

use std::time::Duration;

use madang_llm::ModelList;
use serde_json::{Value, json};

use crate::{Gate, Platform, Upstream, gate::collect};

const LIST_WAIT: Duration = Duration::from_secs(5);
const MAX_LIST_BYTES: usize = 8 << 20;
/// For how long a list serves the calls that name no model.
const LIST_LIFE: Duration = Duration::from_mins(10);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(5);
/// For how long a model is left out after the upstream has denied having it.
const BAN_LIFE: Duration = Duration::from_hours(6);

/// Stands for the upstream's own choice, when it has no list or is not up yet.
pub const UNLISTED_MODEL: &str = "default";

#[derive(Clone)]
struct Offer {
    name: String,
    context_length: Option<u32>,
}

#[derive(Default)]
pub struct KnownModels {
    /// The upstream's last list, best first, and until when it serves.
    listed: Option<(Vec<Offer>, Duration)>,
    /// Listed models that the upstream does not have, and when it said so.
    gone: Vec<(String, Duration)>,
}

impl<P: Platform> Gate<P> {
    /// The answer to `GET /api/v1/models`, the default first.
    pub(crate) async fn models(&self) -> Value {
        let Some(upstream) = &self.policy.upstream else {
            return json!({ "object": "list", "data": [] });
        };
        let named = |name: &str| Offer { name: name.into(), context_length: None };
        let mut offers: Vec<Offer> = self.policy.models.iter().map(|name| named(name)).collect();
        if offers.is_empty() {
            offers = self.fetch_offers(upstream).await;
        }
        if offers.is_empty() {
            offers.push(named(UNLISTED_MODEL));
        }
        let entries = offers.into_iter().map(|offer| {
            let mut entry = json!({ "id": offer.name, "object": "model" });
            let stated = self.policy.context_length.or(offer.context_length);
            if let Some(tokens) = stated.or(upstream.service().usual_context_length()) {
                entry["context_length"] = json!(tokens);
            }
            if upstream.service().is_local_runtime() {
                entry["local_runtime"] = json!(true);
            }
            entry
        });
        json!({ "object": "list", "data": entries.collect::<Value>() })
    }

    /// The best of the upstream's list, if it has one.
    pub(crate) async fn default_model(&self, upstream: &Upstream) -> Option<String> {
        let now = self.platform.now();
        let fresh = match &self.learned().models.listed {
            Some((offers, until)) if now < *until => Some(offers.first().cloned()),
            _ => None,
        };
        let first = match fresh {
            Some(first) => first,
            None => self.fetch_offers(upstream).await.into_iter().next(),
        };
        first.map(|offer| offer.name)
    }

    /// Stops offering a model. Returns whether it was on offer.
    pub(crate) fn withdraw_model(&self, name: &str) -> bool {
        let known = &mut self.learned().models;
        let is_listed = |(offers, _): &mut (Vec<Offer>, _)| offers.iter().any(|it| it.name == name);
        let was_listed = known.listed.take_if(is_listed).is_some();
        if was_listed {
            known.gone.push((name.into(), self.platform.now()));
        }
        was_listed
    }

    async fn fetch_offers(&self, upstream: &Upstream) -> Vec<Offer> {
        let list = self.fetch_list(upstream).await;
        let now = self.platform.now();
        let known = &mut self.learned().models;
        let Some(list) = list else {
            let (offers, until) = known.listed.get_or_insert_default();
            *until = now + PAUSE_AFTER_FAILURE;
            return offers.clone();
        };
        known.gone.retain(|&(_, since)| now < since + BAN_LIFE);
        let ranked = list.ranked(upstream.service()).into_iter();
        let offers: Vec<Offer> = ranked
            .filter(|model| known.gone.iter().all(|(name, _)| *name != model.name))
            .map(|model| Offer { name: model.name.clone(), context_length: model.context_length })
            .collect();
        known.listed = Some((offers.clone(), now + LIST_LIFE));
        offers
    }

    async fn fetch_list(&self, upstream: &Upstream) -> Option<ModelList> {
        let body = self.call(upstream, "models", None, LIST_WAIT).await.ok()?.into_body();
        let bytes = self.within(LIST_WAIT, collect(body, MAX_LIST_BYTES)).await?.ok()?;
        ModelList::read(&serde_json::from_slice(&bytes).ok()?, self.platform.now())
    }
}
