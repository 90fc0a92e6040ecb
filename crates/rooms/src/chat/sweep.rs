//! Takes deleted and edited messages out of a room's traces, and leaves the rest of each trace.

use std::collections::HashSet;

use madang_catalog::Shelf;
use madang_llm::{Message, Trace};

use super::{Author, Entry, Script, Summary, Take, memory::heading, request::prompt};
use crate::{
    Id,
    erase::{ERASED, words_of},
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
    /// The lines of the chapters and of the pinned facts.
    memory: HashSet<&'a str>,
}

impl<'a> Kept<'a> {
    pub fn of(entries: &'a [Entry], summary: &'a Summary) -> Self {
        let takes = entries.iter().filter_map(Entry::round).flat_map(|round| &round.takes);
        let replies = takes.flat_map(|take| &take.lines).map(|line| line.text.as_str());
        let texts = entries.iter().filter_map(Entry::user_text).chain(replies);
        let chapters = summary.chapters().iter().map(|chapter| &chapter.text);
        let memory =
            chapters.chain(summary.facts().iter().map(|fact| &fact.text)).chain([&summary.text]);
        Self {
            lines: texts.flat_map(str::lines).map(str::trim).collect(),
            memory: memory.flat_map(|text| text.lines()).map(str::trim).collect(),
        }
    }

    pub fn sweep(&self, trace: &mut Trace) {
        let Some(first) = trace.attempts.first_mut() else { return };
        let mut gone = Vec::new();
        let mut has_lost_summary = false;
        for message in &mut first.prompt {
            if let Message::System { text } = message {
                has_lost_summary = self.erase_memory(text);
            } else {
                let mut own = OwnLines::default();
                gone.extend(self.erase_lines(words_of(message), |line| !own.include(line)));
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

    /// Erases the lines of facts and chapters that the room no longer has. Returns whether it did.
    fn erase_memory(&self, instructions: &mut String) -> bool {
        let headings = [prompt::FACTS_HEADING, prompt::SUMMARY_HEADING];
        let Some(start) = headings.iter().filter_map(|it| instructions.find(it)).min() else {
            return false;
        };
        let Some(end) = instructions.rfind(prompt::FORMAT_HEADING).filter(|&end| end > start)
        else {
            return false;
        };
        let erase = |line: &str| {
            let mut marks = headings.iter().map(|it| it.trim_matches('\n')).chain(["- "]);
            let words = marks.find_map(|mark| line.strip_prefix(mark)).unwrap_or(line);
            if self.remembers(line) || self.remembers(words) {
                line.to_owned()
            } else {
                format!("{}{ERASED}", &line[..line.len() - words.len()])
            }
        };
        let swept = instructions[start..end].split('\n').map(erase).collect::<Vec<_>>().join("\n");
        let has_changed = swept != instructions[start..end];
        instructions.replace_range(start..end, &swept);
        has_changed
    }

    fn remembers(&self, line: &str) -> bool {
        ["", ERASED].contains(&line.trim()) || self.memory.contains(line.trim())
    }

    fn erase_summary(&self, reply: &mut String) {
        let (summary, rest) = heading::split(reply, |line| Script::read(line, &[]).is_labelled);
        if summary.is_some_and(|summary| !summary.lines().all(|line| self.remembers(line))) {
            *reply = rest;
        }
    }

    /// Erases the suspect lines that are in no message, and returns their words.
    fn erase_lines(
        &self,
        text: &mut String,
        mut is_suspect: impl FnMut(&str) -> bool,
    ) -> Vec<String> {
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

/// Finds the lines of a turn that are the room's notes and direction, and nobody's message.
#[derive(Default)]
struct OwnLines {
    is_in_note: bool,
}

impl OwnLines {
    /// It has to be given each line in turn.
    fn include(&mut self, line: &str) -> bool {
        let is_note = self.is_in_note || line.starts_with(prompt::NOTE_MARK);
        self.is_in_note = is_note && !line.ends_with(']');
        is_note
            || line == prompt::NO_NEWS
            || line.starts_with('[') && line.contains("Speaking next: ")
    }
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
