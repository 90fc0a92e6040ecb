//! Writes that wait their turn, and the rule by which each is let in or refused.

use std::{
    collections::{BinaryHeap, HashMap, hash_map::Entry},
    hash::{DefaultHasher, Hash, Hasher},
};

use madang_rooms::record::{Address, Range, Records};
use serde::{Deserialize, Serialize};

use crate::ports::Writes;

/// Stands for a record's text, or for its absence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version(Option<u64>);

impl Version {
    pub fn of(text: Option<&String>) -> Self {
        Self(text.map(|text| {
            let mut hasher = DefaultHasher::new();
            text.hash(&mut hasher);
            hasher.finish()
        }))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Write {
    /// What the writer took to be stored. If another tab has changed that, its change stands.
    pub base: Version,
    /// Nothing removes the record.
    pub text: Option<String>,
    /// The head of the item that the record is filed under. If that is gone, so is the record.
    pub head: Option<Address>,
    /// The records that it quotes. If one has changed, it may hold words that were deleted.
    pub quotes: Vec<(Address, Version)>,
}

impl Write {
    pub const fn new(base: Version, text: Option<String>) -> Self {
        Self { base, text, head: None, quotes: Vec::new() }
    }
}

/// At most one write for each record.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<(Address, Write)>", into = "Vec<(Address, Write)>")]
pub struct Batch(pub HashMap<Address, Write>);

impl Batch {
    /// A later write takes the place of an earlier one, and keeps its base.
    pub fn add(&mut self, address: Address, write: Write) {
        match self.0.entry(address) {
            Entry::Occupied(mut earlier) => {
                _ = earlier.insert(Write { base: earlier.get().base, ..write });
            }
            Entry::Vacant(place) => _ = place.insert(write),
        }
    }

    /// The records that [`Self::admitted`] has to see.
    pub fn ranges(&self) -> Vec<Range> {
        let heads = self.0.values().filter_map(|write| write.head.as_ref());
        let addresses = in_order(heads.chain(self.0.keys()));
        let quotes = self.0.values().flat_map(|write| &write.quotes);
        let quoted = in_order(quotes.map(|(address, _)| address));
        // Quoted records are neighbours, so one request reads them all.
        let spans =
            quoted.chunk_by(|a, b| (a.0, a.owner()) == (b.0, b.owner())).filter_map(|run| {
                Some(Range { from: run.first()?.1.clone(), ..Range::at(run.last()?) })
            });
        addresses.into_iter().map(Range::at).chain(spans).collect()
    }

    /// In order.
    pub fn addresses(&self) -> impl Iterator<Item = &Address> {
        in_order(self.0.keys()).into_iter()
    }

    /// The writes that may land on what is stored, in the order of their addresses.
    pub fn admitted(&self, stored: &Records) -> Writes {
        let is_current = |address: &Address, write: &Write| {
            let text = stored.0.get(address);
            Version::of(text) == write.base || text == write.text.as_ref()
        };
        let stays = |head: &Address| match self.0.get(head) {
            Some(write) if is_current(head, write) => write.text.is_some(),
            _ => stored.0.contains_key(head),
        };
        let is_as_quoted = |(address, version): &(Address, Version)| match self.0.get(address) {
            Some(write) => is_current(address, write),
            None => Version::of(stored.0.get(address)) == *version,
        };
        let writes = self.addresses().filter_map(|address| self.0.get_key_value(address));
        let admitted = writes.filter(|(address, write)| {
            let has_place = write.text.is_none() || write.head.as_ref().is_none_or(stays);
            is_current(address, write) && has_place && write.quotes.iter().all(is_as_quoted)
        });
        admitted.map(|(address, write)| (address.clone(), write.text.clone())).collect()
    }

    pub fn within(&self, ranges: &[Range]) -> Self {
        let is_within = |address: &Address| ranges.iter().any(|range| range.contains(address));
        let writes = self.0.iter().filter(|(address, _)| is_within(address));
        Self(writes.map(|(address, write)| (address.clone(), write.clone())).collect())
    }
}

/// Each once. A heap adds less code to the page than `sort` does.
fn in_order<'a>(addresses: impl Iterator<Item = &'a Address>) -> Vec<&'a Address> {
    let mut sorted = addresses.collect::<BinaryHeap<_>>().into_sorted_vec();
    sorted.dedup();
    sorted
}

impl From<Vec<(Address, Write)>> for Batch {
    fn from(writes: Vec<(Address, Write)>) -> Self {
        Self(writes.into_iter().collect())
    }
}

impl From<Batch> for Vec<(Address, Write)> {
    fn from(batch: Batch) -> Self {
        batch.0.into_iter().collect()
    }
}

/// A record before and after a change.
#[derive(Clone, Debug)]
pub struct Revision {
    pub address: Address,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl Revision {
    pub fn between(mut before: Records, after: Records) -> Vec<Self> {
        let mut revisions = Vec::new();
        for (address, text) in after.0 {
            let old = before.0.remove(&address);
            if old.as_ref() != Some(&text) {
                revisions.push(Self { address, before: old, after: Some(text) });
            }
        }
        let removed = before.0.into_iter();
        revisions.extend(removed.map(|(address, text)| Self {
            address,
            before: Some(text),
            after: None,
        }));
        revisions
    }
}
