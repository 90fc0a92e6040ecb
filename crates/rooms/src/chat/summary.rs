//! A long room's memory. It is asked for inside an ordinary reply, so it costs no request.

use serde::{Deserialize, Serialize};

use super::Entry;
use crate::Id;

/// With more entries than this since the last summary, a new one is asked for.
const LONGEST_STRETCH: usize = 30;
/// Or with more bytes than this, which a small model's context still holds.
const LONGEST_TEXT: usize = 6_000;
/// These latest entries stay in the prompt word for word.
const KEPT_VERBATIM: usize = 10;
pub(super) const LABEL: &str = "Summary:";

/// What happened before the messages that the model is shown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// Empty until a room is long, unless the user writes one.
    pub text: String,
    /// The last entry that it stands in for.
    pub(super) through: Option<Id>,
}

impl Summary {
    pub(super) fn uncovered<'h>(&self, history: &'h [Entry]) -> &'h [Entry] {
        let recent = history.len().saturating_sub(KEPT_VERBATIM);
        &history[history.partition_point(|entry| Some(entry.id) <= self.through).min(recent)..]
    }

    /// The last entry that a new summary would stand in for, if it is time for one.
    pub(super) fn due(&self, history: &[Entry]) -> Option<Id> {
        let entries = self.uncovered(history);
        let bytes: usize = entries.iter().flat_map(Entry::texts).map(str::len).sum();
        let is_wordy = bytes > LONGEST_TEXT && entries.len() > KEPT_VERBATIM * 3 / 2;
        (is_wordy || entries.len() > LONGEST_STRETCH)
            .then(|| entries[entries.len() - KEPT_VERBATIM - 1].id)
    }
}

/// Parts a reply into its summary, if it has one, and the rest.
pub(super) fn split(reply: &str) -> (Option<String>, String) {
    let summary = |line: &str| {
        let plain = line.replace("**", "");
        let (label, text) = plain.trim_start().split_at_checked(LABEL.len())?;
        label.eq_ignore_ascii_case(LABEL).then(|| text.trim().to_owned())
    };
    let rest: Vec<_> = reply.split('\n').filter(|line| summary(line).is_none()).collect();
    (reply.lines().find_map(summary).filter(|text| !text.is_empty()), rest.join("\n"))
}
