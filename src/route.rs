//! The part of the address after `#`, which a static host never sees.

use madang_catalog::RoomKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Route {
    Home,
    Room(RoomKind),
    Study,
    Problems,
    Play,
    Gallery,
    Settings,
    About,
    Admin,
}

impl Route {
    pub const OMOK: Self = Self::Room(RoomKind::Omok);

    fn all() -> impl Iterator<Item = Self> {
        let others = [
            Self::Home,
            Self::Study,
            Self::Problems,
            Self::Play,
            Self::Gallery,
            Self::Settings,
            Self::About,
            Self::Admin,
        ];
        RoomKind::ALL.iter().copied().map(Self::Room).chain(others)
    }

    /// An unknown address leads home.
    pub fn of_hash(hash: &str) -> Self {
        let path = hash.split('?').next().unwrap_or_default().trim_matches(['#', '/']);
        Self::all().find(|route| route.name().eq_ignore_ascii_case(path)).unwrap_or(Self::Home)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Home => "",
            Self::Room(room) => room.name(),
            Self::Study => "study",
            Self::Problems => "problems",
            Self::Play => "play",
            Self::Gallery => "gallery",
            Self::Settings => "settings",
            Self::About => "about",
            Self::Admin => "admin",
        }
    }

    /// The entry of the menu that it belongs under.
    pub const fn section(self) -> Self {
        match self {
            Self::Study | Self::Problems | Self::Play => Self::OMOK,
            Self::Gallery | Self::About | Self::Room(RoomKind::Score) => Self::Settings,
            Self::Home | Self::Room(_) | Self::Settings | Self::Admin => self,
        }
    }

    pub const fn room(self) -> Option<RoomKind> {
        if let Self::Room(room) = self { Some(room) } else { None }
    }

    pub fn href(self) -> String {
        format!("#/{}", self.name())
    }

    /// Whether the address shows it at this moment.
    pub fn is_current(self) -> bool {
        Self::of_hash(&leptos::prelude::location().hash().unwrap_or_default()) == self
    }

    pub fn visit(self) {
        _ = leptos::prelude::location().set_hash(&self.href());
    }
}

/// The part of a hash after its `?`.
pub fn query(hash: &str) -> &str {
    hash.split_once('?').unwrap_or_default().1
}

/// The whole address of a hash, for sending to someone.
pub fn absolute(hash: &str) -> String {
    let address = leptos::prelude::location().href().unwrap_or_default();
    format!("{}{hash}", address.split(['#', '?']).next().unwrap_or_default())
}

/// The first value of `name` in a hash's query, in lower case.
pub fn parameter(hash: &str, name: &str) -> Option<String> {
    parameters(hash, name).next()
}

/// Each of them.
pub fn parameters(hash: &str, name: &str) -> impl Iterator<Item = String> {
    let pairs = query(hash).split('&').filter_map(|pair| pair.split_once('='));
    pairs
        .filter(move |(key, _)| key.eq_ignore_ascii_case(name))
        .map(|(_, it)| it.to_ascii_lowercase())
}

/// The hash without this parameter.
pub fn without(hash: &str, name: &str) -> String {
    let Some((path, query)) = hash.split_once('?') else { return hash.into() };
    let is_other =
        |pair: &&str| pair.split('=').next().is_none_or(|key| !key.eq_ignore_ascii_case(name));
    let others: Vec<&str> = query.split('&').filter(is_other).collect();
    if others.is_empty() { path.into() } else { format!("{path}?{}", others.join("&")) }
}

/// Changes the address to describe the page as it is. It raises no event, and adds no history.
pub fn describe(hash: &str) {
    _ = leptos::prelude::window().history().and_then(|history| {
        history.replace_state_with_url(&wasm_bindgen::JsValue::NULL, "", Some(hash))
    });
}

/// The same, as a step that Back returns from.
pub fn push(hash: &str) {
    _ = leptos::prelude::window().history().and_then(|history| {
        history.push_state_with_url(&wasm_bindgen::JsValue::NULL, "", Some(hash))
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_loosely() {
        for route in Route::all() {
            assert_eq!(Route::of_hash(&route.href()), route);
        }
        for hash in ["#omok", "#/Omok/", "#/omok?x=1"] {
            assert_eq!(Route::of_hash(hash), Route::OMOK);
        }
        assert_eq!(Route::of_hash("#/nowhere"), Route::Home);
    }

    #[test]
    fn a_parameter_may_come_twice() {
        assert_eq!(parameters("#/a?b=1&c=2&B=X", "b").collect::<Vec<_>>(), ["1", "x"]);
        assert_eq!([without("#/a?b=1&c=2&B=X", "b"), without("#/a?b=1", "b")], ["#/a?c=2", "#/a"]);
    }
}
