//! Model files in the browser's cache storage. Each has a cache of its own, of numbered parts.

use std::{cell::RefCell, collections::HashMap};

use js_sys::{Array, Promise, Uint8Array};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Cache, CacheStorage, Response};

use super::download::{DownloadError, MAGIC, Parts};

const PREFIX: &str = "madang-model:";
/// This entry marks a file as complete.
const WHOLE: &str = "whole";
/// The most that a browser's runtime can address.
pub const MAX_FILE_BYTES: u64 = 2 << 30;

thread_local! {
    /// Files picked from disk in this visit. They work even when no copy could be kept.
    static PICKED: RefCell<HashMap<String, Blob>> = RefCell::default();
}

/// A file, or the start of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stock {
    pub name: String,
    pub bytes: u64,
    pub is_whole: bool,
}

pub struct ModelCache(Cache);

impl ModelCache {
    pub async fn open(name: &str) -> Option<Self> {
        settled(caches()?.open(&format!("{PREFIX}{name}"))).await.map(Self)
    }

    async fn get(&self, key: &str) -> Option<Blob> {
        let response: Response = settled(self.0.match_with_str(key)).await?;
        settled(response.blob().ok()?).await
    }

    async fn put(&self, key: &str, content: Result<Blob, JsValue>) -> Result<(), DownloadError> {
        let response =
            Response::new_with_opt_blob(Some(&content.map_err(refused)?)).map_err(refused)?;
        JsFuture::from(self.0.put_with_str(key, &response)).await.map(drop).map_err(refused)
    }

    /// Joining blobs copies nothing.
    async fn joined(&self) -> Option<Blob> {
        let parts = Array::new();
        while let Some(part) = self.get(&format!("part-{}", parts.length())).await {
            parts.push(&part);
        }
        Blob::new_with_blob_sequence(&parts).ok()
    }

    async fn add(&self, part: Result<Blob, JsValue>) -> Result<(), DownloadError> {
        let keys: Array = JsFuture::from(self.0.keys()).await.map_err(refused)?.unchecked_into();
        self.put(&format!("part-{}", keys.length()), part).await
    }
}

#[expect(clippy::needless_pass_by_value, reason = "it is given to `map_err`")]
fn refused(cause: JsValue) -> DownloadError {
    leptos::logging::error!("a model was not stored: {cause:?}");
    DownloadError::Storage
}

impl Parts for ModelCache {
    async fn bytes(&self) -> u64 {
        self.joined().await.map_or(0, |file| size(&file))
    }

    async fn append(&self, bytes: &[u8]) -> Result<(), DownloadError> {
        self.add(Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))).await
    }

    async fn seal(&self) -> Result<(), DownloadError> {
        self.put(WHOLE, Blob::new()).await
    }
}

pub async fn list() -> Vec<Stock> {
    let mut stocks: Vec<_> = PICKED.with_borrow(|picked| {
        picked
            .iter()
            .map(|(name, file)| Stock { name: name.clone(), bytes: size(file), is_whole: true })
            .collect()
    });
    let keys = async { settled::<Array>(caches()?.keys()).await }.await.unwrap_or_default();
    for key in keys.iter().filter_map(|key| key.as_string()) {
        if let Some(name) =
            key.strip_prefix(PREFIX).filter(|&name| stocks.iter().all(|stock| stock.name != name))
            && let Some(cache) = ModelCache::open(name).await
        {
            let is_whole = cache.get(WHOLE).await.is_some();
            stocks.push(Stock { name: name.into(), bytes: cache.bytes().await, is_whole });
        }
    }
    stocks
}

pub async fn file(name: &str) -> Option<Blob> {
    if let Some(picked) = PICKED.with_borrow(|picked| picked.get(name).cloned()) {
        return Some(picked);
    }
    let cache = ModelCache::open(name).await?;
    cache.get(WHOLE).await?;
    cache.joined().await
}

/// Makes a file from disk usable for this visit.
pub async fn pick(name: &str, file: &Blob) -> Result<(), DownloadError> {
    let start =
        async { settled::<JsValue>(file.slice_with_i32_and_i32(0, 4).ok()?.array_buffer()).await };
    if start.await.is_none_or(|start| Uint8Array::new(&start).to_vec() != MAGIC) {
        return Err(DownloadError::NotGguf);
    }
    if size(file) > MAX_FILE_BYTES {
        return Err(DownloadError::TooLarge);
    }
    remove(name).await;
    PICKED.with_borrow_mut(|picked| picked.insert(name.into(), file.clone()));
    Ok(())
}

/// Copies a picked file, for later visits.
pub async fn keep(name: &str, file: &Blob) -> Result<(), DownloadError> {
    let cache = ModelCache::open(name).await.ok_or(DownloadError::Storage)?;
    cache.add(Ok(file.clone())).await?;
    cache.seal().await
}

pub async fn remove(name: &str) {
    PICKED.with_borrow_mut(|picked| picked.remove(name));
    super::unload().await;
    if let Some(caches) = caches() {
        settled::<JsValue>(caches.delete(&format!("{PREFIX}{name}"))).await;
    }
}

/// Only secure pages have caches.
fn caches() -> Option<CacheStorage> {
    window().caches().ok().filter(|caches| !caches.is_undefined())
}

async fn settled<T: JsCast>(promise: Promise) -> Option<T> {
    JsFuture::from(promise).await.ok()?.dyn_into().ok()
}

#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "a size is a whole number"
)]
fn size(blob: &Blob) -> u64 {
    blob.size() as u64
}
