//! A room as it stood at one of its messages.

use madang_catalog::Shelf;

use super::{Content, MessageRef, StoredEntry, Summary, sweep};
use crate::record::Records;

/// Takes everything out of a room's records that came after this message, or tells of what did.
pub fn cut_after(records: &mut Records, last: MessageRef) {
    // What the first room has spent is no cost of this one.
    records.0.retain(|address, _| address.0 != Shelf::Meters);
    records.0.retain(|address, _| address.0 != Shelf::Entries || address.id() <= Some(last.entry));
    let mut first_gone = last.entry.successor();
    records.revise(|_, entry: &mut StoredEntry| {
        if entry.id == last.entry
            && let Content::Bots(round) = &mut entry.content
            && let Some(take) = round.takes.get_mut(round.shown)
            && take.lines.len() > last.line + 1
        {
            take.lines.truncate(last.line + 1);
            first_gone = last.entry;
        }
        true
    });
    records.revise(|_, summary: &mut Summary| {
        *summary = summary.clone().reconciled().before(first_gone);
        true
    });
    sweep::room(records);
}
