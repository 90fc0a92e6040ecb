//! `#/settings`.

mod preferences;

use leptos::prelude::*;

pub use preferences::{LanguageChoice, Preferences, ThemeChoice};

use super::words::title;
use crate::{
    connection::{ConnectionForms, Connections, InviteField, ModelPicker, Test},
    route::Route,
};

#[component]
pub fn SettingsPage(preferences: Preferences, connections: &'static Connections) -> impl IntoView {
    view! {
        <div class="settings">
            <section>
                <ModelPicker connections user=String::new() />
                <Test connections user=String::new() />
            </section>
            <section>
                <ConnectionForms connections />
                <InviteField connections />
            </section>
            <section>
                <LanguageChoice preferences />
                <ThemeChoice preferences />
            </section>
            <p>
                <a href=Route::Gallery.href()>{title(Route::Gallery)}</a>
            </p>
        </div>
    }
}
