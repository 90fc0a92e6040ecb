//! Files that come with the page, and files that leave it.

use std::time::Duration;

use js_sys::Array;
use leptos::prelude::{document, set_timeout};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, HtmlAnchorElement, Url};

/// Safari reads the address some time after the click.
const ADDRESS_LIFE: Duration = Duration::from_mins(1);

/// The versioned address that the build wrote into a `<meta>` of this name.
pub fn asset(name: &str) -> Option<String> {
    let meta = document().query_selector(&format!("meta[name={name}]")).ok()??;
    let base = document().base_uri().ok()??;
    Some(Url::new_with_base(&meta.get_attribute("content")?, &base).ok()?.href())
}

/// Hands a text to the browser's downloads, which report their own failures.
pub fn download(name: &str, text: &str) {
    let start = || -> Result<(), JsValue> {
        let blob = Blob::new_with_str_sequence(&Array::of1(&text.into()))?;
        let address = Url::create_object_url_with_blob(&blob)?;
        let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
        link.set_href(&address);
        link.set_download(name);
        link.click();
        set_timeout(move || _ = Url::revoke_object_url(&address), ADDRESS_LIFE);
        Ok(())
    };
    _ = start();
}
