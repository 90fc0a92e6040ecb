//! What this browser will and will not do.

use js_sys::{Reflect, Uint8Array, WebAssembly};
use leptos::prelude::{location, window};

/// A module with nothing in it but a 64-bit memory.
const MEMORY64_MODULE: [u8; 13] = *b"\0asm\x01\0\0\0\x05\x03\x01\x04\0";

pub fn has_memory64() -> bool {
    WebAssembly::validate(&Uint8Array::from(&MEMORY64_MODULE[..])).unwrap_or(false)
}

/// Safari, and every browser on an iPhone.
pub fn is_webkit() -> bool {
    let vendor = Reflect::get(&window().navigator(), &"vendor".into());
    vendor.ok().and_then(|vendor| vendor.as_string()).is_some_and(|it| it.starts_with("Apple"))
}

pub fn is_page_on_https() -> bool {
    location().protocol().is_ok_and(|protocol| protocol == "https:")
}

/// Bytes that are fit for a secret.
pub fn random_bytes<const N: usize>() -> Result<[u8; N], wasm_bindgen::JsValue> {
    let mut bytes = [0; N];
    window().crypto()?.get_random_values_with_u8_array(&mut bytes)?;
    Ok(bytes)
}
