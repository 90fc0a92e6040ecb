//! The browser, as the driver's host.

use std::{error::Error, time::Duration};

use leptos::{prelude::*, task::spawn_local};
use madang_driver::ports::{AnyModel, Host, Memory, Pending};
use madang_games::{Fault, Inquiry, Response};
use madang_omok::Point;
use madang_rooms::{
    Id, Language,
    item::Day,
    omok::Speech,
    protocol::{ModelChoice, WorkerError},
};
use madang_tutor::{Finding, Query};

use super::parts;
use crate::{
    connection::Connections,
    i18n,
    platform::{self, clock, http, local::WebStorage, quota, tabs::Channel, worker},
};

pub struct Browser {
    pub connections: &'static Connections,
    pub channel: Option<Channel>,
    pub shared_memory: WebStorage,
    pub tab_memory: WebStorage,
    pub library_changed: Trigger,
    /// Set when the browser has refused to promise that it keeps the database.
    pub may_evict: RwSignal<bool>,
}

impl Host for Browser {
    fn fresh_id(&self) -> Id {
        clock::fresh_id()
    }

    fn today(&self) -> Day {
        clock::date(clock::fresh_id())
    }

    fn sleep(&self, time: Duration) -> Pending<()> {
        Box::pin(clock::sleep(time))
    }

    fn spawn(&self, work: Pending<()>) {
        spawn_local(work);
    }

    fn language(&self) -> Language {
        i18n::language()
    }

    fn model_choice(&self, user: &str) -> Option<ModelChoice> {
        untrack(|| self.connections.choice(user))
    }

    fn prompt_budget(&self, user: &str, reply_tokens: u32) -> Option<usize> {
        self.connections.prompt_budget(user, reply_tokens)
    }

    fn model(&self, user: &str) -> Option<Box<dyn AnyModel>> {
        Some(Box::new(self.connections.model(user)?))
    }

    fn cores(&self) -> usize {
        worker::cores()
    }

    fn search(&self, job: madang_engine::Job) -> Pending<Result<Vec<Point>, WorkerError>> {
        Box::pin(async move { worker::run(worker::ENGINE, &job).await })
    }

    fn consult(&self, query: Query) -> Pending<Result<Finding, WorkerError>> {
        Box::pin(parts::consult(query))
    }

    fn referee(&self, inquiry: Inquiry) -> Pending<Result<Response, Fault>> {
        Box::pin(parts::referee(inquiry))
    }

    fn speech(&self) -> Pending<Option<Speech>> {
        Box::pin(parts::speech())
    }

    fn fetch_json(&self, url: String) -> Pending<Option<serde_json::Value>> {
        Box::pin(async move { http::public_json(&url).await })
    }

    fn shared_memory(&self) -> &dyn Memory {
        &self.shared_memory
    }

    fn tab_memory(&self) -> &dyn Memory {
        &self.tab_memory
    }

    fn broadcast(&self, message: &str) {
        if let Some(channel) = &self.channel {
            channel.send(message);
        }
    }

    fn request_persistence(&self) {
        let may_evict = self.may_evict;
        spawn_local(async move { may_evict.set(!quota::request_persistence().await) });
    }

    fn library_changed(&self) {
        self.library_changed.notify();
    }

    fn restart(&self) {
        _ = location().reload();
    }

    fn report(&self, error: &dyn Error) {
        platform::report(error);
    }
}
