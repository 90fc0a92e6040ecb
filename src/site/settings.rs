//! Reads `site.json`. A mistake costs only the setting that it is in.

use madang_catalog::RoomKind;
use serde_json::Value;

const MAX_BYTES: usize = 200_000;
const MAX_TITLE_CHARS: usize = 40;

/// A bot of the room that a first visit meets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Member {
    pub name: String,
    pub avatar: String,
    pub personality: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// The file is over this many bytes.
    TooLarge(usize),
    /// It stops being a JSON object on this line.
    Syntax(usize),
    /// There is no such setting.
    UnknownName(String),
    UnknownRoom(String),
    /// The title is not a text of up to this many characters.
    Title(usize),
    Rooms,
    Cast,
    Server,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub title: Option<String>,
    /// In the order of the menu.
    pub rooms: Vec<RoomKind>,
    pub cast: Vec<Member>,
    /// Without a closing slash.
    pub server: Option<String>,
    pub mistakes: Vec<Mistake>,
}

impl Default for Settings {
    fn default() -> Self {
        let mut rooms = vec![RoomKind::Omok, RoomKind::Chat, RoomKind::Master];
        let others: Vec<_> = RoomKind::ALL.iter().filter(|room| !rooms.contains(room)).collect();
        rooms.extend(others);
        Self { title: None, rooms, cast: Vec::new(), server: None, mistakes: Vec::new() }
    }
}

impl Settings {
    pub fn read(text: &str) -> Self {
        let refused = |mistake| Self { mistakes: vec![mistake], ..Self::default() };
        let mut settings = Self::default();
        if text.len() > MAX_BYTES {
            return refused(Mistake::TooLarge(MAX_BYTES));
        }
        let entries = match serde_json::from_str(text.trim_start_matches('\u{feff}')) {
            Ok(Value::Object(entries)) => entries,
            _ if text.trim().is_empty() => return settings,
            other => return refused(Mistake::Syntax(other.err().map_or(1, |error| error.line()))),
        };
        for (name, value) in entries {
            let result = match name.trim().to_ascii_lowercase().as_str() {
                "title" => title(&value).map(|title| settings.title = Some(title)),
                "rooms" => rooms(&value).map(|rooms| settings.rooms = rooms),
                "cast" => cast(&value).map(|cast| settings.cast = cast),
                "server" => server(&value).map(|server| settings.server = Some(server)),
                _ => Err(Mistake::UnknownName(name)),
            };
            settings.mistakes.extend(result.err());
        }
        settings
    }

    pub fn shows(&self, room: RoomKind) -> bool {
        self.rooms.contains(&room)
    }
}

fn title(value: &Value) -> Result<String, Mistake> {
    let fits = |title: &&str| (1..=MAX_TITLE_CHARS).contains(&title.chars().count());
    value
        .as_str()
        .map(str::trim)
        .filter(fits)
        .map(Into::into)
        .ok_or(Mistake::Title(MAX_TITLE_CHARS))
}

fn rooms(value: &Value) -> Result<Vec<RoomKind>, Mistake> {
    let mut rooms = Vec::new();
    for name in value.as_array().filter(|names| !names.is_empty()).ok_or(Mistake::Rooms)? {
        let name = name.as_str().ok_or(Mistake::Rooms)?;
        let room = RoomKind::named(&name.trim().to_ascii_lowercase());
        let room = room.ok_or_else(|| Mistake::UnknownRoom(name.into()))?;
        if !rooms.contains(&room) {
            rooms.push(room);
        }
    }
    Ok(rooms)
}

/// The chat holds it to its own limits, as it does any cast.
fn cast(value: &Value) -> Result<Vec<Member>, Mistake> {
    let member = |value: &Value| {
        let mut member = Member::default();
        for (name, value) in value.as_object().ok_or(Mistake::Cast)? {
            let field = match name.trim().to_ascii_lowercase().as_str() {
                "name" => &mut member.name,
                "avatar" => &mut member.avatar,
                "personality" => &mut member.personality,
                _ => return Err(Mistake::UnknownName(format!("cast.{name}"))),
            };
            *field = value.as_str().ok_or(Mistake::Cast)?.trim().into();
        }
        if member.name.is_empty() { Err(Mistake::Cast) } else { Ok(member) }
    };
    value.as_array().ok_or(Mistake::Cast)?.iter().map(member).collect()
}

fn server(value: &Value) -> Result<String, Mistake> {
    let address = value.as_str().ok_or(Mistake::Server)?.trim().trim_end_matches('/');
    let (scheme, rest) = address.split_once("://").ok_or(Mistake::Server)?;
    let is_web = ["http", "https"].iter().any(|known| scheme.eq_ignore_ascii_case(known));
    let is_plain = !rest.contains(|sign: char| sign.is_whitespace() || "?#@".contains(sign));
    if is_web && is_plain { Ok(address.into()) } else { Err(Mistake::Server) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_file_is_read_however_it_was_saved() {
        let clean = r#"{"title": "Club", "rooms": ["chat", "omok"], "server": "https://a.example", "cast": [{"name": "Jo"}]}"#;
        let saved = "\u{feff}\r\n{\r\n\"Title\": \" Club \", \"ROOMS\": [\"Chat\", \"omok\", \"chat\"],\r\n\r\n\
            \"server\": \"https://a.example/\", \"cast\": [{\"Name\": \"Jo\"}]}\r\n";
        let settings = Settings::read(clean);
        assert_eq!(Settings::read(saved), settings);
        assert_eq!(
            (settings.rooms, settings.mistakes),
            (vec![RoomKind::Chat, RoomKind::Omok], vec![])
        );
        assert_eq!(Settings::read("\n"), Settings::default());
    }

    #[test]
    fn a_mistake_is_named_and_spares_the_other_settings() {
        for (entry, mistake) in [
            (r#""romms": []"#, Mistake::UnknownName("romms".into())),
            (r#""rooms": ["omk"]"#, Mistake::UnknownRoom("omk".into())),
            (r#""rooms": "omok""#, Mistake::Rooms),
            (r#""rooms": []"#, Mistake::Rooms),
            (r#""cast": [{"avatar": "x"}]"#, Mistake::Cast),
            (r#""cast": [{"nmae": "x"}]"#, Mistake::UnknownName("cast.nmae".into())),
            (r#""server": "a.example""#, Mistake::Server),
            (r#""server": "https://key@a.example""#, Mistake::Server),
        ] {
            let expected = Settings {
                title: Some("Club".into()),
                mistakes: vec![mistake],
                ..Settings::default()
            };
            assert_eq!(Settings::read(&format!(r#"{{"title": "Club", {entry}}}"#)), expected);
        }
        assert_eq!(Settings::read("{\n\"title\": \"Club\",\n}").mistakes, [Mistake::Syntax(3)]);
    }

    proptest! {
        #[test]
        fn some_room_is_always_shown(name in "title|rooms|cast|server|.{0,3}", value in r#"\[?\{?("[a-z:/]{0,9}"[:,]?){0,3}\}?\]?"#) {
            let text = format!("{{{name:?}: {value}}}");
            prop_assert!(!Settings::read(&text).rooms.is_empty());
        }
    }
}
