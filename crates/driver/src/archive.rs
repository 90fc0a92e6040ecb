//! Stored records as one JSON file, and back. `docs/storage.md` describes the format.

use std::collections::BTreeMap;

use madang_catalog::Shelf;
use madang_rooms::{
    check_record,
    record::{Address, Records},
};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

const APP: &str = "madang";
const FORMAT: u32 = 1;

/// What a backup holds besides records. There is no place in it for a key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preferences {
    /// A tag such as `ko`.
    pub language: String,
    /// `system`, `light` or `dark`.
    pub theme: String,
}

/// The content of an export.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Archive {
    /// As they are stored.
    pub records: Records,
    /// Only a backup has them.
    pub preferences: Option<Preferences>,
}

/// Why a file is not imported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ArchiveError {
    /// It ends too soon.
    #[error("the file is empty or cut off")]
    CutOff,
    /// It is something else.
    #[error("the file is not an export")]
    NotAnExport,
    /// It is meant as an export, and its JSON has a mistake.
    #[error("the JSON has a mistake on line {line}")]
    Malformed {
        /// From 1.
        line: usize,
    },
    /// It holds something that this release does not know.
    #[error("the file is from a later release")]
    LaterRelease,
    /// A record cannot be read.
    #[error("{address}: {cause}")]
    Damaged {
        /// Which.
        address: Address,
        /// Why.
        cause: String,
    },
}

#[derive(Deserialize)]
struct Header {
    app: String,
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct File<'a> {
    app: &'a str,
    format: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    preferences: Option<Preferences>,
    #[serde(borrow)]
    records: BTreeMap<String, BTreeMap<String, &'a RawValue>>,
    /// Kept for the user's sake, and not imported.
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    unreadable: Vec<(&'a Address, &'a String)>,
}

impl From<Records> for Archive {
    fn from(records: Records) -> Self {
        Self { records, preferences: None }
    }
}

impl Archive {
    /// The largest file that is read.
    pub const MAX_BYTES: usize = 250_000_000;

    /// The file.
    pub fn to_json(&self) -> String {
        let mut file = File {
            app: APP,
            format: FORMAT,
            preferences: self.preferences.clone(),
            records: BTreeMap::new(),
            unreadable: Vec::new(),
        };
        for (address, text) in &self.records.0 {
            match (serde_json::from_str(text), check_record(address, text)) {
                (Ok(json), Ok(())) => {
                    let shelf = file.records.entry(address.0.name().into()).or_default();
                    shelf.insert(address.1.clone(), json);
                }
                _ => file.unreadable.push((address, text)),
            }
        }
        serde_json::to_string(&file).unwrap_or_default()
    }

    /// All of a file, or none of it.
    pub fn read(file: &[u8]) -> Result<Self, ArchiveError> {
        let text = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
        let unread = |error: serde_json::Error| {
            if error.is_eof() {
                ArchiveError::CutOff
            } else if names_this_app(text) {
                ArchiveError::Malformed { line: error.line() }
            } else {
                ArchiveError::NotAnExport
            }
        };
        match serde_json::from_slice(text).map_err(unread)? {
            Header { app, .. } if app != APP => return Err(ArchiveError::NotAnExport),
            Header { format, .. } if format > FORMAT => return Err(ArchiveError::LaterRelease),
            Header { .. } => {}
        }
        let file: File = serde_json::from_slice(text).map_err(unread)?;
        let mut records = Records::default();
        for (name, shelved) in file.records {
            let shelf = Shelf::named(&name).ok_or(ArchiveError::LaterRelease)?;
            for (path, json) in shelved {
                let address = Address(shelf, path);
                if let Err(cause) = check_record(&address, json.get()) {
                    return Err(ArchiveError::Damaged { address, cause: cause.to_string() });
                }
                records.0.insert(address, json.get().into());
            }
        }
        Ok(Self { records, preferences: file.preferences })
    }
}

/// Whether a file that cannot be parsed still starts like an export.
fn names_this_app(file: &[u8]) -> bool {
    let start = String::from_utf8_lossy(file.get(..200).unwrap_or(file));
    start.split_whitespace().collect::<String>().contains(&format!(r#""app":"{APP}""#))
}
