//! Takes deleted and edited messages out of a room's traces, and leaves the rest of each trace.

use std::collections::HashSet;

use madang_catalog::Shelf;
use madang_llm::{Message, Trace};

use super::{Author, Entry, Script, Summary, Take, prompt, summary};
use crate::{
    Id,
    erase::{ERASED, erase_between, words_of},
    record::Records,
};

pub fn room(records: &mut Records) {
    records.keep_latest(Shelf::Summaries);
    let entries: Vec<Entry> = records.all();
    let summary: Summary = records.latest().unwrap_or_default();
    let kept = Kept::of(&entries, &summary);
    let reachable = reachable_traces(&entries);
    records.revise(|address, trace: &mut Trace| {
        kept.sweep(trace);
        address.id().is_some_and(|id| reachable.contains(&id))
    });
}

/// The trace of a take that the user has edited still has the model's own wording, so it goes.
fn reachable_traces(entries: &[Entry]) -> HashSet<Id> {
    let is_edited = |take: &Take| take.lines.iter().any(|line| line.author == Some(Author::User));
    let mut ids = HashSet::new();
    for round in entries.iter().filter_map(Entry::round) {
        ids.insert(round.last_try);
        for take in &round.takes {
            if is_edited(take) {
                ids.remove(&take.id);
            } else {
                ids.insert(take.id);
            }
        }
    }
    ids
}

/// What a room still holds.
pub struct Kept<'a> {
    lines: HashSet<&'a str>,
    summary: &'a str,
}

impl<'a> Kept<'a> {
    pub fn of(entries: &'a [Entry], summary: &'a Summary) -> Self {
        let takes = entries.iter().filter_map(Entry::round).flat_map(|round| &round.takes);
        let replies = takes.flat_map(|take| &take.lines).map(|line| line.text.as_str());
        let texts = entries.iter().filter_map(Entry::user_text).chain(replies);
        Self { lines: texts.flat_map(str::lines).map(str::trim).collect(), summary: &summary.text }
    }

    pub fn sweep(&self, trace: &mut Trace) {
        let Some(first) = trace.attempts.first_mut() else { return };
        let mut gone = Vec::new();
        let mut has_lost_summary = false;
        for message in &mut first.prompt {
            if let Message::System { text } = message {
                has_lost_summary =
                    erase_between(text, prompt::AROUND_SUMMARY, |old| old == self.summary);
            } else {
                gone.extend(self.erase_lines(words_of(message), |line| !is_our_own(line)));
            }
        }
        for (number, attempt) in trace.attempts.iter_mut().enumerate() {
            if has_lost_summary || !gone.is_empty() {
                attempt.reply.reasoning.clear();
            }
            // The prompt of a repair repeats the reply before it.
            let repeated = attempt
                .prompt
                .iter_mut()
                .filter(|message| number > 0 && matches!(message, Message::Assistant { .. }));
            for reply in repeated.map(words_of).chain([&mut attempt.reply.text]) {
                self.erase_summary(reply);
                self.erase_lines(reply, |line| gone.iter().any(|words| line.contains(words)));
            }
        }
    }

    fn erase_summary(&self, reply: &mut String) {
        let (summary, rest) = summary::split(reply, |line| Script::read(line, &[]).is_labelled);
        if summary.is_some_and(|summary| summary != self.summary) {
            *reply = rest;
        }
    }

    /// Erases the suspect lines that are in no message, and returns their words.
    fn erase_lines(&self, text: &mut String, is_suspect: impl Fn(&str) -> bool) -> Vec<String> {
        let mut gone = Vec::new();
        let swept: Vec<String> = text
            .split('\n')
            .map(|line| {
                let words = unlabelled(line);
                if !is_suspect(line) || self.holds(line) || self.holds(words) {
                    return line.into();
                }
                gone.push(words.trim().to_owned());
                format!("{}{ERASED}", &line[..line.len() - words.len()])
            })
            .collect();
        *text = swept.join("\n");
        gone
    }

    fn holds(&self, line: &str) -> bool {
        let line = line.trim();
        // The line of a bot that has left stands in brackets.
        let unbracketed = line.strip_suffix(')').unwrap_or(line);
        ["", ERASED].contains(&line)
            || self.lines.contains(line)
            || self.lines.contains(unbracketed)
    }
}

/// Whether a line of a prompt is the room's direction, and nobody's message.
fn is_our_own(line: &str) -> bool {
    line == prompt::NO_NEWS || line.starts_with('[') && line.contains("Speaking next: ")
}

fn unlabelled(line: &str) -> &str {
    match line.split_once(": ") {
        Some((label, words))
            if label.parse::<u8>().is_ok() || label.ends_with("has since left, said") =>
        {
            words
        }
        _ => line,
    }
}
