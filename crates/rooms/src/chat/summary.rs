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
pub(super) fn split(
    reply: &str,
    starts_message: impl Fn(&str) -> bool,
) -> (Option<String>, String) {
    let mut lines: Vec<_> = reply.split('\n').collect();
    let found = lines.iter().enumerate().find_map(|(at, line)| Some((at, after_label(line)?)));
    let Some((at, mut text)) = found else { return (None, reply.into()) };
    lines.remove(at);
    if text.is_empty() {
        let below = lines[at..].iter().take_while(|line| !starts_message(line)).count();
        text = lines.drain(at..at + below).collect::<Vec<_>>().join("\n").trim().into();
    }
    (Some(text).filter(|text| !text.is_empty()), lines.join("\n"))
}

/// Models also translate the label, and make a heading of it.
fn after_label(line: &str) -> Option<String> {
    let plain = line.replace("**", "");
    let (label, text) = plain.split_once([':', '：']).unwrap_or((&plain, ""));
    let label = label.trim().trim_start_matches(['#', ' ']).to_lowercase();
    ["summary", "요약", "要約"].contains(&label.as_str()).then(|| text.trim().into())
}
