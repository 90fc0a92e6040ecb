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
/// In bytes, so that two Korean or Japanese characters count.
const SHORTEST_TELLTALE: usize = 4;
const SENTENCE_ENDS: [char; 5] = ['.', '!', '?', '。', '\n'];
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

    /// The summary without the sentences that repeat a message that is gone. `kept` is what is
    /// still said elsewhere, whose words prove nothing.
    pub(super) fn without(&self, gone: &str, kept: &str) -> Self {
        let gone = gone.to_lowercase();
        let kept = kept.to_lowercase();
        // A model rewords what it sums up. A summary that the user wrote has to quote it whole.
        let pieces = match self.through {
            Some(_) => gone.split(|c: char| !c.is_alphanumeric()).collect(),
            None => vec![gone.trim_end_matches(SENTENCE_ENDS)],
        };
        let telltales: Vec<_> = pieces
            .into_iter()
            .filter(|piece| piece.len() >= SHORTEST_TELLTALE && !kept.contains(piece))
            .collect();
        let is_clean = |sentence: &&str| {
            let sentence = sentence.to_lowercase();
            !telltales.iter().any(|piece| sentence.contains(piece))
        };
        let text: String = self.text.split_inclusive(SENTENCE_ENDS).filter(is_clean).collect();
        let through = if text.trim().is_empty() { None } else { self.through };
        Self { text: text.trim().into(), through }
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
