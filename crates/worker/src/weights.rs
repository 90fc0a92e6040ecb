//! A rule's weights, which lie beside the worker and are fetched when that rule is played.

use std::cell::RefCell;

use js_sys::Uint8Array;
use madang_omok::Rule;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Response;

thread_local! {
    static FETCHED: RefCell<Vec<Rule>> = const { RefCell::new(Vec::new()) };
}

pub async fn fetch_once(rule: Rule) -> Result<(), JsValue> {
    if FETCHED.with_borrow(|rules| rules.contains(&rule)) {
        return Ok(());
    }
    let address = ["madang-weights-", rule.name(), ".bin"].concat();
    let response: Response = JsFuture::from(crate::scope().fetch_with_str(&address)).await?.into();
    let bytes = Uint8Array::new(&JsFuture::from(response.array_buffer()?).await?).to_vec();
    // A host's page for a missing file is refused here too, by its length.
    madang_engine::supply_weights(rule, &bytes).map_err(JsError::from)?;
    FETCHED.with_borrow_mut(|rules| rules.push(rule));
    Ok(())
}
