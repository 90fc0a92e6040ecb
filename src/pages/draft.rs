//! Typed text that survives a reload, and the closing of its dialog.

use leptos::prelude::*;
use madang_driver::DraftKey;
use serde::{Serialize, de::DeserializeOwned};

use super::Shell;
use crate::ui::{Button, Note};

mod words {
    phrases! {
        restored = "저장하지 않은 내용을 그대로 두었습니다.", "Your unsaved changes are still here.", "保存していない変更が残っています。";
        discard = "버리기", "Discard them", "破棄する";
    }
}

/// What is being typed. It is kept for as long as it differs from what it started as.
pub struct Draft<T: 'static> {
    pub value: RwSignal<T>,
    /// The text that this draft last put in the library, or found there.
    kept: StoredValue<Option<String>>,
    key: StoredValue<DraftKey>,
    was_restored: bool,
    shell: Shell,
}

impl<T> Clone for Draft<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Draft<T> {}

impl<T: PartialEq + Serialize + DeserializeOwned + Clone + Send + Sync + 'static> Draft<T> {
    pub fn new(shell: Shell, key: DraftKey, original: T) -> Self {
        let kept = shell.library.draft(&key);
        let restored: Option<T> = kept.as_ref().and_then(|json| serde_json::from_str(json).ok());
        let draft = Self {
            was_restored: restored.as_ref().is_some_and(|restored| *restored != original),
            value: RwSignal::new(restored.unwrap_or_else(|| original.clone())),
            kept: StoredValue::new(kept),
            key: StoredValue::new(key),
            shell,
        };
        let keep = move |value: &T, _: Option<&T>, _| match serde_json::to_string(value) {
            Ok(json) if *value != original => {
                shell.library.keep_draft(&draft.key.read_value(), &json);
                draft.kept.set_value(Some(json));
            }
            _ => draft.discard(),
        };
        Effect::watch(move || draft.value.get(), keep, false);
        draft
    }

    /// Call it when the draft has been saved, or thrown away.
    pub fn discard(self) {
        if let Some(json) = self.kept.try_update_value(Option::take).flatten() {
            self.shell.library.discard_draft(&self.key.read_value(), &json);
        }
    }

    /// Tells an editor's user that what they see is not what is saved.
    pub fn reminder(self, on_discard: Callback<()>) -> impl IntoView + use<T> {
        let discard = move || {
            self.discard();
            on_discard.run(());
        };
        self.was_restored.then(|| {
            view! {
                <Note>
                    <p>{words::restored()}</p>
                    <Button label=words::discard() on_press=discard />
                </Note>
            }
        })
    }
}
