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
///
/// English may be `["{count} turn", "{count} turns"]`, and then agrees with the first argument.
/// Korean and Japanese have no plural.
macro_rules! phrases {
    ($($name:ident $(($($argument:ident),+))? = $ko:literal, $en:tt, $ja:literal;)*) => {
        $(phrases!(@one $name $(($($argument),+))? $ko $en $ja);)*
    };
    (@one $name:ident $ko:literal $en:literal $ja:literal) => {
        pub fn $name() -> &'static str {
            $crate::i18n::pick($ko, $en, $ja)
        }
    };
    (@english [$one:literal, $other:literal] $count:ident $($argument:ident)*) => {
        if $count.to_string() == "1" {
            phrases!(@english $one $count $($argument)*)
        } else {
            phrases!(@english $other $count $($argument)*)
        }
    };
    (@english $en:literal $($argument:ident)+) => {
        format!($en, $($argument = $argument),+)
    };
    (@one $name:ident ($($argument:ident),+) $ko:literal $en:tt $ja:literal) => {
        pub fn $name($($argument: impl std::fmt::Display),+) -> String {
            match $crate::i18n::language() {
                madang_rooms::Language::Korean => format!($ko, $($argument = $argument),+),
                madang_rooms::Language::English => phrases!(@english $en $($argument)+),
                madang_rooms::Language::Japanese => format!($ja, $($argument = $argument),+),
            }
        }
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    phrases! {
        left(count, who) = "{who} {count}번", ["{count} turn for {who}", "{count} turns for {who}"], "{who} {count}回";
    }

    #[test]
    fn english_agrees_with_the_first_argument() {
        assert_eq!(
            [0, 1, 2].map(|count| left(count, 1)),
            ["0 turns for 1", "1 turn for 1", "2 turns for 1"]
        );
        set_language(Language::Korean);
        assert_eq!(left(1, "나"), "나 1번");
    }
}
