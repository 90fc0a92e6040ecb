//! The language and the theme.

use leptos::prelude::*;
use madang_rooms::Language;
use serde::{Deserialize, Serialize};

use crate::{i18n::pick, platform::local::remembered, ui::Choice};

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

impl Theme {
    pub const fn name(self) -> &'static str {
        match self {
            Self::System => "system",
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Preferences {
    chosen_language: RwSignal<Option<Language>>,
    pub theme: RwSignal<Theme>,
}

impl Preferences {
    pub fn new() -> Self {
        Self { chosen_language: remembered("language"), theme: remembered("theme") }
    }

    pub fn for_backup(self) -> madang_driver::Preferences {
        let language = untrack(|| self.language()).tag().into();
        madang_driver::Preferences { language, theme: self.theme.get_untracked().name().into() }
    }

    /// A language or a theme that this release does not have is left as it is.
    pub fn restore(self, backup: &madang_driver::Preferences) {
        if let Some(language) = Language::of_tag(&backup.language) {
            self.chosen_language.set(Some(language));
        }
        let themes = [Theme::System, Theme::Light, Theme::Dark];
        if let Some(theme) = themes.into_iter().find(|theme| theme.name() == backup.theme) {
            self.theme.set(theme);
        }
    }

    /// The user's choice, else the first of the browser's languages that the page speaks.
    pub fn language(self) -> Language {
        let of_browser = || {
            window()
                .navigator()
                .languages()
                .iter()
                .find_map(|tag| Language::of_tag(&tag.as_string()?))
        };
        self.chosen_language.get().or_else(of_browser).unwrap_or_default()
    }
}

#[component]
pub fn LanguageChoice(preferences: Preferences) -> impl IntoView {
    view! {
        <Choice
            legend=pick("언어", "Language", "言語")
            options=Language::ALL.map(|language| (language, language.own_name().into())).to_vec()
            value=Signal::derive(move || preferences.language())
            on_choose=move |language| preferences.chosen_language.set(Some(language))
        />
    }
}

#[component]
pub fn ThemeChoice(preferences: Preferences) -> impl IntoView {
    let options = vec![
        (Theme::System, pick("기기 설정", "System", "端末の設定").into()),
        (Theme::Light, pick("밝게", "Light", "ライト").into()),
        (Theme::Dark, pick("어둡게", "Dark", "ダーク").into()),
    ];
    view! {
        <Choice
            legend=pick("화면", "Theme", "テーマ")
            options
            value=preferences.theme
            on_choose=move |theme| preferences.theme.set(theme)
        />
    }
}
