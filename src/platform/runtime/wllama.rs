//! Bindings to `@wllama/wllama`, whose files are fetched only when a model is first used.

use js_sys::{Array, Function, JSON, Reflect};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use web_sys::{AbortSignal, Blob};

use super::CONTEXT_TOKENS;
use crate::platform::{browser, files::asset};

/// A stop takes effect between batches, so they are small.
const BATCH_TOKENS: u32 = 64;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn import(address: &str) -> Result<JsValue, JsValue>;

    pub type Wllama;

    #[wasm_bindgen(method, js_name = setCompat)]
    fn set_compat(this: &Wllama, files: &JsValue, mode: &str);

    #[wasm_bindgen(method, catch, js_name = loadModel)]
    async fn load_model(this: &Wllama, files: &Array, options: &JsValue) -> Result<(), JsValue>;

    #[wasm_bindgen(method, catch, js_name = createChatCompletion)]
    async fn create_chat_completion(this: &Wllama, request: &JsValue) -> Result<(), JsValue>;

    #[wasm_bindgen(method)]
    pub fn exit(this: &Wllama);
}

impl Wllama {
    pub async fn load(file: &Blob) -> Result<Self, JsValue> {
        let folder = asset("madang-runtime").ok_or("This build has no runtime.")?;
        let module = import(&format!("{folder}index.min.js")).await?;
        let class: Function = Reflect::get(&module, &"Wllama".into())?.dyn_into()?;
        let paths = object(&json!({ "default": format!("{folder}wllama.wasm") }))?;
        let config = object(&json!({ "suppressNativeLog": true }))?;
        let wllama: Self =
            Reflect::construct(&class, &Array::of2(&paths, &config))?.unchecked_into();
        // Safari needs this other build, which would otherwise come from a CDN.
        let compat = json!({
            "worker": format!("{folder}compat.js"),
            "wasm": format!("{folder}compat.wasm"),
        });
        // It is far slower, so Firefox gets it only where the main build cannot load: before 134.
        let mode = if browser::has_memory64() { "safari" } else { "firefox_safari" };
        wllama.set_compat(&object(&compat)?, mode);
        let options = json!({
            "n_ctx": CONTEXT_TOKENS,
            "n_batch": BATCH_TOKENS,
            "n_parallel": 1,
            "jinja": true,
            // At a few tokens a second, nobody would wait for reasoning.
            "default_template_kwargs": { "enable_thinking": false },
        });
        wllama
            .load_model(&Array::of1(file), &object(&options)?)
            .await
            .inspect_err(|_| wllama.exit())?;
        Ok(wllama)
    }

    /// Takes a request in JSON, and emits each chunk in JSON.
    pub async fn complete(
        &self,
        request: &str,
        abort: &AbortSignal,
        emit: impl Fn(&str) + 'static,
    ) -> Result<(), JsValue> {
        let on_data = Closure::<dyn Fn(_)>::new(move |chunk: JsValue| {
            emit(&JSON::stringify(&chunk).map(String::from).unwrap_or_default());
        });
        let request = JSON::parse(request)?;
        Reflect::set(&request, &"abortSignal".into(), abort)?;
        Reflect::set(&request, &"onData".into(), on_data.as_ref())?;
        self.create_chat_completion(&request).await
    }
}

fn object(json: &Value) -> Result<JsValue, JsValue> {
    JSON::parse(&json.to_string())
}
