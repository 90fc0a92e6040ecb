//! Character cards, V1 to V3, as JSON, inside a PNG, or in a CHARX archive.

mod charx;
mod data;
mod filled;
mod png;

use serde_json::Value;

pub use data::{CardData, CardField};
pub use filled::CharacterCard;

pub(super) use charx::{MAX_FILES, MAX_UNPACKED_BYTES};

use super::{Gap, ImportError, Report, picture};

/// The largest card, and the largest picture in an archive.
const MAX_BYTES: usize = 32_000_000;
const DEFAULT_ASSET: &str = "ccdefault:";

/// Why a file gives no character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CardError {
    /// It is over [`CharacterCard::MAX_BYTES`].
    #[error("the file is too large")]
    TooLarge,
    /// It stops before its end.
    #[error("the file is cut off")]
    CutOff,
    /// It is a PNG with no card inside.
    #[error("the image holds no card")]
    PlainImage,
    /// The card inside the PNG cannot be decoded.
    #[error("the card is damaged")]
    Damaged,
    /// It is meant as JSON, and has a mistake on this line.
    #[error("the JSON has a mistake on line {0}")]
    Malformed(usize),
    /// It is neither a PNG nor a card in JSON.
    #[error("the file is no character card")]
    NotACard,
}

/// All that a card's file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardFile {
    /// The character. Its name may be missing, or unusable.
    pub card: CardData,
    /// The file of its picture, which has not been decoded.
    pub image: Option<Vec<u8>>,
    /// What came in, and what did not. The picture is not counted until it is decoded.
    pub report: Report,
}

impl CardFile {
    /// Reads a card in any of its containers.
    pub fn read(file: &[u8]) -> Result<Self, ImportError> {
        if charx::is_archive(file) {
            return Self::of_archive(file);
        }
        if file.len() > MAX_BYTES {
            return Err(CardError::TooLarge.into());
        }
        if !file.starts_with(png::SIGNATURE) {
            return Self::of_json(parse(file)?);
        }
        let json = parse(&png::card_json(file)?).map_err(|error| match error {
            CardError::CutOff => error,
            _ => CardError::Damaged,
        })?;
        let mut read = Self::of_json(json)?;
        read.report.gaps.remove(&Gap::Picture);
        read.image.get_or_insert_with(|| file.into());
        Ok(read)
    }

    pub(super) fn is_container(file: &[u8]) -> bool {
        file.starts_with(png::SIGNATURE) || charx::is_archive(file)
    }

    pub(super) fn of_json(json: Value) -> Result<Self, ImportError> {
        let mut read = Self::unadorned(json)?;
        read.take_assets(|_| Ok(None))?;
        Ok(read)
    }

    fn of_archive(file: &[u8]) -> Result<Self, ImportError> {
        let mut archive = charx::Archive::open(file)?;
        let mut read = Self::unadorned(parse(&archive.card()?)?)?;
        read.take_assets(|path| archive.take(path))?;
        for path in archive.untaken() {
            read.report.gap(Gap::Assets, path);
        }
        Ok(read)
    }

    fn unadorned(json: Value) -> Result<Self, ImportError> {
        let mut report = Report::default();
        let card = CardData::read(json, &mut report)?;
        Ok(Self { card, image: None, report })
    }

    /// Finds the picture. Other files that came with the card are not kept, so the card stops
    /// pointing to them.
    fn take_assets(
        &mut self,
        mut unpack: impl FnMut(&str) -> Result<Option<Vec<u8>>, ImportError>,
    ) -> Result<(), ImportError> {
        let Some(assets) = self.card.assets_mut() else { return Ok(()) };
        let main = main_icon(assets);
        if let Some(icon) = main.and_then(|at| assets.get_mut(at)) {
            let address = icon["uri"].as_str().unwrap_or_default().to_owned();
            if let Some(path) = embedded_path(&address) {
                self.image = unpack(path)?;
                point_to_default(icon);
            } else {
                self.image = picture::decode(&address);
            }
            if self.image.is_none() && address != DEFAULT_ASSET {
                self.report.gap(Gap::Picture, address.chars().take(60).collect::<String>());
            }
        }
        let mut index = 0..;
        assets.retain(|asset| {
            let is_main = index.next() == main;
            let path = asset["uri"].as_str().and_then(embedded_path);
            match path {
                Some(path) => self.report.gap(Gap::Assets, path),
                None if is_main => {}
                None => {
                    let kind = asset["type"].as_str().unwrap_or_default();
                    self.report.gap(Gap::Extensions, format!("assets ({kind})"));
                }
            }
            path.is_none()
        });
        Ok(())
    }
}

fn main_icon(assets: &[Value]) -> Option<usize> {
    let is_icon = |asset: &Value| asset["type"] == "icon";
    let named = assets.iter().position(|asset| is_icon(asset) && asset["name"] == "main");
    named.or_else(|| assets.iter().position(is_icon))
}

fn point_to_default(icon: &mut Value) {
    icon["uri"] = DEFAULT_ASSET.into();
    icon["ext"] = "png".into();
}

/// The specification spells the first of these so, and some editors correct it.
fn embedded_path(address: &str) -> Option<&str> {
    ["embeded://", "embedded://", "__asset:"].iter().find_map(|scheme| address.strip_prefix(scheme))
}

/// The JSON in a file, with or without a byte order mark.
pub(super) fn parse(file: &[u8]) -> Result<Value, CardError> {
    let text = without_mark(file);
    serde_json::from_slice(text).map_err(|error| match error {
        _ if error.is_eof() => CardError::CutOff,
        _ if str::from_utf8(text).is_ok_and(is_meant_as_json) => CardError::Malformed(error.line()),
        _ => CardError::NotACard,
    })
}

pub(super) fn without_mark(file: &[u8]) -> &[u8] {
    file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file)
}

/// An object, perhaps under a comment or in a Markdown fence.
fn is_meant_as_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '/', '`'])
}
