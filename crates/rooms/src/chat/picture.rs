use std::sync::Arc;

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use serde::{Deserialize, Serialize};

/// An image as a `data:` address. It can be no other, so showing it tells no host who looks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Picture(Arc<str>);

/// The text is no `data:` address of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a picture")]
pub struct NotAPicture;

impl Picture {
    /// For an `<img>`.
    pub fn address(&self) -> &str {
        &self.0
    }

    /// The image's file.
    pub fn bytes(&self) -> Option<Vec<u8>> {
        decode(&self.0)
    }
}

/// The file in a `data:` address, whatever type that claims.
pub fn decode(address: &str) -> Option<Vec<u8>> {
    let (_, encoded) = address.strip_prefix("data:")?.split_once(";base64,")?;
    STANDARD_NO_PAD.decode(encoded.trim_end_matches('=')).ok()
}

impl TryFrom<String> for Picture {
    type Error = NotAPicture;

    fn try_from(address: String) -> Result<Self, NotAPicture> {
        if address.starts_with("data:image/") { Ok(Self(address.into())) } else { Err(NotAPicture) }
    }
}

impl From<Picture> for String {
    fn from(picture: Picture) -> Self {
        picture.address().into()
    }
}
