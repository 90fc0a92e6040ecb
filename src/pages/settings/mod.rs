//! `#/settings`.

mod preferences;

use leptos::prelude::*;

pub use preferences::{LanguageChoice, Preferences, ThemeChoice};

#[component]
pub fn SettingsPage(preferences: Preferences) -> impl IntoView {
    view! {
        <div class="settings">
            <section><LanguageChoice preferences /><ThemeChoice preferences /></section>
        </div>
    }
}
