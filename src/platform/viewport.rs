//! Sizes on the screen.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};

/// Calls back after layout whenever one of the elements changes size, while the owner lives.
pub fn on_resize(elements: &[&Element], callback: impl Fn() + 'static) {
    struct Watch(ResizeObserver, #[expect(dead_code, reason = "kept alive")] Closure<dyn Fn()>);

    impl Drop for Watch {
        fn drop(&mut self) {
            self.0.disconnect();
        }
    }

    let callback = Closure::<dyn Fn()>::new(callback);
    if let Ok(observer) = ResizeObserver::new(callback.as_ref().unchecked_ref()) {
        for element in elements {
            observer.observe(element);
        }
        StoredValue::new_local(Watch(observer, callback));
    }
}
