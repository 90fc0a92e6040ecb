use serde::{Deserialize, Serialize};

/// A language that Madang speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    /// 한국어.
    #[serde(rename = "ko")]
    Korean,
    /// English, also for everyone whose language is not here.
    #[default]
    #[serde(rename = "en")]
    English,
    /// 日本語.
    #[serde(rename = "ja")]
    Japanese,
}

impl Language {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Korean, Self::English, Self::Japanese];

    /// The language of a tag such as `ko-KR`.
    pub fn of_tag(tag: &str) -> Option<Self> {
        let primary = tag.split(['-', '_']).next()?;
        Self::ALL.into_iter().find(|language| language.tag().eq_ignore_ascii_case(primary))
    }

    /// The language that a text's letters point to, if it has any. Latin ones count as English.
    pub fn of_text(text: &str) -> Option<Self> {
        let count = |is_own: fn(&char) -> bool| text.chars().filter(is_own).count();
        // A syllable or a character says as much as several Latin letters.
        let weights = [
            4 * count(|c| ('가'..='힣').contains(c)),
            count(char::is_ascii_alphabetic),
            4 * count(|c| matches!(c, 'ぁ'..='ヺ' | '一'..='鿿')),
        ];
        let weighed = Self::ALL.into_iter().zip(weights).filter(|&(_, weight)| weight > 0);
        weighed.max_by_key(|&(_, weight)| weight).map(|(language, _)| language)
    }

    /// Its BCP 47 tag.
    pub const fn tag(self) -> &'static str {
        self.pick(["ko", "en", "ja"])
    }

    /// Its name, in itself.
    pub const fn own_name(self) -> &'static str {
        self.pick(["한국어", "English", "日本語"])
    }

    /// Its name in a prompt.
    pub(crate) const fn english_name(self) -> &'static str {
        self.pick(["Korean", "English", "Japanese"])
    }

    pub(crate) const fn pick<T: Copy>(self, in_order: [T; 3]) -> T {
        in_order[self as usize]
    }
}
