//! The page's words, in Korean, English and Japanese.
//!
//! A phrase is a function. One that lacks a language, or drops an argument, does not compile.
//! Phrases are not reactive: the app draws itself anew when the language changes.

use std::cell::Cell;

use madang_rooms::Language;

thread_local! {
    static LANGUAGE: Cell<Language> = Cell::default();
}

pub fn language() -> Language {
    LANGUAGE.get()
}

pub fn set_language(language: Language) {
    LANGUAGE.set(language);
}

pub fn pick(korean: &'static str, english: &'static str, japanese: &'static str) -> &'static str {
    match language() {
        Language::Korean => korean,
        Language::English => english,
        Language::Japanese => japanese,
    }
}

/// `name = "한국어", "English", "日本語";` or `name(argument) = "{argument}…", …;`
macro_rules! phrases {
    ($($name:ident $(($($argument:ident),+))? = $ko:literal, $en:literal, $ja:literal;)*) => {
        $(phrases!(@one $name $(($($argument),+))? $ko $en $ja);)*
    };
    (@one $name:ident $ko:literal $en:literal $ja:literal) => {
        pub fn $name() -> &'static str {
            $crate::i18n::pick($ko, $en, $ja)
        }
    };
    (@one $name:ident ($($argument:ident),+) $ko:literal $en:literal $ja:literal) => {
        pub fn $name($($argument: impl std::fmt::Display),+) -> String {
            match $crate::i18n::language() {
                madang_rooms::Language::Korean => format!($ko, $($argument = $argument),+),
                madang_rooms::Language::English => format!($en, $($argument = $argument),+),
                madang_rooms::Language::Japanese => format!($ja, $($argument = $argument),+),
            }
        }
    };
}
