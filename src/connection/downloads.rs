//! The models kept in this browser, and the download under way.

use std::time::Duration;

use leptos::{prelude::*, task::spawn_local};
use web_sys::File;

use super::{
    accounts::{Accounts, ModelId, Source},
    presets::Download,
};
use crate::platform::{
    http::Fetch,
    runtime::{
        DownloadError, download,
        library::{self, ModelCache, Stock},
    },
    task::{Spawned, throttled},
};

const PROGRESS_PERIOD: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
pub struct Downloads {
    pub stocks: RwSignal<Vec<Stock>>,
    /// The name of the download under way, and the bytes that it has.
    pub progress: RwSignal<Option<(&'static str, u64)>>,
    pub error: RwSignal<Option<DownloadError>>,
    task: StoredValue<Option<Spawned>>,
    accounts: RwSignal<Accounts>,
}

impl Downloads {
    pub fn new(accounts: RwSignal<Accounts>) -> Self {
        let stocks = RwSignal::default();
        let progress = RwSignal::default();
        let error = RwSignal::default();
        let task = StoredValue::default();
        let downloads = Self { stocks, progress, error, task, accounts };
        spawn_local(downloads.unchoose_missing());
        downloads
    }

    /// The browser may have cleared a file, or never have had room for it.
    async fn unchoose_missing(self) {
        self.stocks.set(library::list().await);
        let kept = untrack(|| self.whole());
        self.accounts.maybe_update(|accounts| {
            accounts
                .unchoose(|model| model.source == Source::Browser && !kept.contains(&model.name))
        });
    }

    pub fn refresh(self) {
        spawn_local(async move { self.stocks.set(library::list().await) });
    }

    pub fn whole(self) -> Vec<String> {
        self.stocks
            .get()
            .into_iter()
            .filter(|stock| stock.is_whole)
            .map(|stock| stock.name)
            .collect()
    }

    pub fn start(self, model: &'static Download) {
        self.error.set(None);
        self.progress.set(Some((model.name, 0)));
        let report = throttled(PROGRESS_PERIOD, move |bytes| {
            self.progress.update(|progress| _ = progress.as_mut().map(|(_, shown)| *shown = bytes));
        });
        self.task.set_value(Some(Spawned::spawn(async move {
            let fetch = async {
                let shelf = ModelCache::open(model.name).await.ok_or(DownloadError::Storage)?;
                download(&Fetch, model.url, &shelf, report).await
            };
            self.finish(model.name, fetch.await);
        })));
    }

    pub fn cancel(self) {
        self.task.set_value(None);
        self.progress.set(None);
        self.refresh();
    }

    pub async fn open(self, file: File) {
        let result = library::pick(&file.name(), &file).await;
        self.finish(&file.name(), result);
        if result.is_ok()
            && let Err(error) = library::keep(&file.name(), &file).await
        {
            self.error.set(Some(error));
        }
    }

    pub fn choose(self, name: &str) {
        self.accounts.write().choose("", Some(ModelId::at(Source::Browser, name)));
    }

    pub async fn delete(self, name: String) {
        self.accounts
            .write()
            .unchoose(|model| model.source == Source::Browser && model.name == name);
        library::remove(&name).await;
        self.refresh();
    }

    fn finish(self, name: &str, result: Result<(), DownloadError>) {
        self.error.set(result.err());
        self.cancel();
        if result.is_ok() {
            self.choose(name);
        }
    }
}
