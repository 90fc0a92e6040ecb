//! The part of the address after `#`, which a static host never sees.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Route {
    Home,
    Omok,
    Study,
    Chat,
    Counsel,
    Robot,
    Master,
    Score,
    Gallery,
    Settings,
    Admin,
}

impl Route {
    const ALL: [Self; 11] = [
        Self::Home,
        Self::Omok,
        Self::Study,
        Self::Chat,
        Self::Counsel,
        Self::Robot,
        Self::Master,
        Self::Score,
        Self::Gallery,
        Self::Settings,
        Self::Admin,
    ];

    /// An unknown address leads home.
    pub fn of_hash(hash: &str) -> Self {
        let path = hash.split('?').next().unwrap_or_default().trim_matches(['#', '/']);
        let is_named = |route: &Self| route.name().eq_ignore_ascii_case(path);
        Self::ALL.into_iter().find(is_named).unwrap_or(Self::Home)
    }

    pub fn name(self) -> &'static str {
        self.href().trim_matches(['#', '/'])
    }

    /// The entry of the menu that it belongs under.
    pub const fn section(self) -> Self {
        match self {
            Self::Study => Self::Omok,
            Self::Gallery => Self::Settings,
            other => other,
        }
    }

    /// Whether a model is talked to there.
    pub const fn is_room(self) -> bool {
        !matches!(self, Self::Home | Self::Study | Self::Gallery | Self::Settings | Self::Admin)
    }

    pub const fn href(self) -> &'static str {
        match self {
            Self::Home => "#/",
            Self::Omok => "#/omok",
            Self::Chat => "#/chat",
            Self::Counsel => "#/counsel",
            Self::Robot => "#/robot",
            Self::Master => "#/master",
            Self::Score => "#/score",
            Self::Admin => "#/admin",
            Self::Study => "#/study",
            Self::Gallery => "#/gallery",
            Self::Settings => "#/settings",
        }
    }
}

/// The first value of `name` in a hash's query, in lower case.
pub fn parameter(hash: &str, name: &str) -> Option<String> {
    parameters(hash, name).next()
}

/// Each of them.
pub fn parameters(hash: &str, name: &str) -> impl Iterator<Item = String> {
    let (_, query) = hash.split_once('?').unwrap_or_default();
    let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
    pairs.filter(move |(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, it)| it.to_lowercase())
}

/// Changes the address to describe the page as it is. It raises no event, and adds no history.
pub fn describe(hash: &str) {
    _ = leptos::prelude::window().history().and_then(|history| {
        history.replace_state_with_url(&wasm_bindgen::JsValue::NULL, "", Some(hash))
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_loosely() {
        for route in Route::ALL {
            assert_eq!(Route::of_hash(route.href()), route);
        }
        for hash in ["#omok", "#/Omok/", "#/omok?x=1"] {
            assert_eq!(Route::of_hash(hash), Route::Omok);
        }
        assert_eq!(Route::of_hash("#/nowhere"), Route::Home);
    }

    #[test]
    fn a_parameter_may_come_twice() {
        assert_eq!(parameters("#/a?b=1&c=2&B=X", "b").collect::<Vec<_>>(), ["1", "x"]);
    }
}
