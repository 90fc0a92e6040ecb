//! CHARX: a zip archive with `card.json` and the card's pictures.

use std::{
    collections::BTreeSet,
    io::{Cursor, Read},
};

use zip::ZipArchive;

use super::{CardError, MAX_BYTES};
use crate::chat::ImportError;

pub const MAX_FILES: usize = 10_000;
pub const MAX_UNPACKED_BYTES: usize = 500_000_000;

const CARD: &str = "card.json";
const FILE_HEADER: &[u8] = b"PK\x03\x04";
const END_RECORD: &[u8] = b"PK\x05\x06";
/// Without a comment.
const END_RECORD_BYTES: usize = 22;

/// RisuAI also writes the archive after a JPEG, so the end is looked at as well.
pub fn is_archive(file: &[u8]) -> bool {
    let end = &file[file.len().saturating_sub(END_RECORD_BYTES)..];
    file.starts_with(FILE_HEADER) || end.starts_with(END_RECORD)
}

pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// Someone who zips a card's folder by hand gets it inside the archive.
    folder: String,
    untaken: BTreeSet<String>,
}

impl<'a> Archive<'a> {
    pub fn open(file: &'a [u8]) -> Result<Self, ImportError> {
        let mut zip =
            ZipArchive::new(Cursor::new(file)).map_err(|_| ImportError::DamagedArchive)?;
        if zip.len() > MAX_FILES {
            return Err(ImportError::TooManyFiles);
        }
        let mut paths = BTreeSet::new();
        let mut unpacked: u64 = 0;
        for index in 0..zip.len() {
            let member = zip.by_index_raw(index).map_err(|_| ImportError::DamagedArchive)?;
            unpacked = unpacked.saturating_add(member.size());
            paths.insert(String::from_utf8_lossy(member.name_raw()).into_owned());
        }
        if unpacked > MAX_UNPACKED_BYTES as u64 {
            return Err(ImportError::UnpacksTooLarge);
        }
        let is_folder = |folder: &&str| folder.is_empty() || folder.ends_with('/');
        let folders = paths.iter().filter_map(|path| path.strip_suffix(CARD)).filter(is_folder);
        let folder = folders.min_by_key(|folder| folder.len()).ok_or(CardError::NotACard)?;
        let inside = paths.iter().filter_map(|path| path.strip_prefix(folder));
        let untaken = inside.filter(|path| !is_folder(path) && !is_litter(path)).map(Into::into);
        Ok(Self { zip, folder: folder.into(), untaken: untaken.collect() })
    }

    pub fn card(&mut self) -> Result<Vec<u8>, ImportError> {
        self.take(CARD)?.ok_or(ImportError::DamagedArchive)
    }

    /// Unpacks one file, if it is there. The size that the archive states is not trusted.
    pub fn take(&mut self, path: &str) -> Result<Option<Vec<u8>>, ImportError> {
        if !self.untaken.remove(path) {
            return Ok(None);
        }
        let member = self.zip.by_name(&format!("{}{path}", self.folder));
        let member = member.map_err(|_| ImportError::DamagedArchive)?;
        let mut content = Vec::new();
        let read = member.take(MAX_BYTES as u64 + 1).read_to_end(&mut content);
        match read.map_err(|_| ImportError::DamagedArchive)? {
            0..=MAX_BYTES => Ok(Some(content)),
            _ => Err(ImportError::UnpacksTooLarge),
        }
    }

    pub fn untaken(self) -> BTreeSet<String> {
        self.untaken
    }
}

/// What macOS and RisuAI add for their own bookkeeping.
fn is_litter(path: &str) -> bool {
    path.starts_with("__MACOSX/") || path.starts_with("x_meta/") || path.ends_with(".DS_Store")
}
