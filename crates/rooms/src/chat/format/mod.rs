//! The `number: content` format, in which one reply voices every bot. `docs/chat.md` has its rules.

mod fence;
mod label;

use std::ops::ControlFlow;

use madang_llm::strip_reasoning;

use fence::Fence;
use label::{Label, Reading};

/// While a reply streams, this much text without a label may still turn out to be a preamble.
const PREAMBLE_CHARS: usize = 120;

/// One message of a reply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Said {
    /// The bot's place in the cast, from 1.
    pub speaker: usize,
    /// Trimmed, and never empty.
    pub text: String,
}

/// A reply, split into messages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    /// In order.
    pub messages: Vec<Said>,
    /// Without any label, the whole reply went to bot 1.
    pub is_labelled: bool,
}

impl Script {
    /// The highest number that a label can have.
    pub(super) const MAX_NUMBER: usize = 99;

    /// Reads a whole reply, given the names of the bots in order.
    ///
    /// ```
    /// # use madang_rooms::chat::Script;
    /// let script = Script::read("2: Tea?\nAlex: At 1:30.\n0: Fine.", &["Alex", "Mina"]);
    /// let messages: Vec<_> = script.messages.iter().map(|m| (m.speaker, &*m.text)).collect();
    /// assert_eq!(messages, [(2, "Tea?"), (1, "At 1:30.")]);
    /// ```
    pub fn read(reply: &str, names: &[&str]) -> Self {
        Self::split(strip_reasoning(&reply.replace("\r\n", "\n")), names)
    }

    /// Reads as much of a reply as has arrived, holding back what may yet become a label.
    ///
    /// It starts from the top each time, so how the reply was cut into chunks cannot matter.
    pub fn read_so_far(reply: &str, names: &[&str]) -> Self {
        let reply = reply.replace("\r\n", "\n");
        let reply = strip_reasoning(&reply);
        let last_line = reply.rsplit('\n').next().unwrap_or_default();
        let is_markup = last_line.trim().chars().all(|c| matches!(c, '`' | '~' | '-'));
        let is_unsure =
            is_markup || matches!(label::read(last_line, names), Reading { is_final: false, .. });
        let sure = if is_unsure { &reply[..reply.len() - last_line.len()] } else { reply };
        let mut script = Self::split(sure, names);
        if !script.is_labelled && sure.chars().count() < PREAMBLE_CHARS {
            script.messages.clear();
        }
        script
    }

    fn split(reply: &str, names: &[&str]) -> Self {
        let lines: Vec<_> = reply.split('\n').collect();
        let mut splitter = Splitter { names, parts: Vec::new(), code: None, wrapper: None };
        for (at, line) in lines.iter().enumerate() {
            if splitter.take(line, &lines[at + 1..]).is_break() {
                break;
            }
        }
        let Splitter { mut parts, code, .. } = splitter;
        let is_labelled = !parts.is_empty();
        if !is_labelled {
            parts.push((1, lines));
        }
        let in_open_code = code.map(|_| parts.len() - 1);
        let messages = parts.into_iter().enumerate().filter_map(|(at, (speaker, lines))| {
            let text = lines.join("\n");
            let text = if in_open_code == Some(at) { text.trim() } else { without_rule(&text) };
            let is_kept = (1..=names.len()).contains(&speaker) && !text.is_empty();
            is_kept.then(|| Said { speaker, text: text.into() })
        });
        Self { messages: messages.collect(), is_labelled }
    }
}

struct Splitter<'a> {
    names: &'a [&'a str],
    /// Each label's number, and the lines under it.
    parts: Vec<(usize, Vec<&'a str>)>,
    /// The open fence of a code block.
    code: Option<Fence>,
    /// The open fence around the whole reply.
    wrapper: Option<Fence>,
}

impl<'a> Splitter<'a> {
    /// Breaks when the reply has ended.
    fn take(&mut self, mut line: &'a str, later: &[&str]) -> ControlFlow<()> {
        if let Some(open) = self.code {
            if Fence::of(line).is_some_and(|fence| fence.closes(open)) {
                self.code = None;
            }
        } else if let Some(Label { speaker, rest }) = label::read(line, self.names).label {
            self.parts.push((speaker, Vec::new()));
            if speaker == 0 {
                return ControlFlow::Break(());
            }
            line = rest;
            self.code = Fence::of(rest).filter(|&fence| self.opens_code(fence, later));
        } else if let Some(fence) = Fence::of(line) {
            if self.opens_wrapper(later) {
                self.wrapper = Some(fence);
            } else if self.closes_wrapper(fence, later) {
                self.wrapper = None;
                return ControlFlow::Continue(());
            } else if self.opens_code(fence, later) {
                self.code = Some(fence);
            }
        }
        if let Some((_, lines)) = self.parts.last_mut() {
            lines.push(line);
        }
        ControlFlow::Continue(())
    }

    fn opens_code(&self, fence: Fence, later: &[&str]) -> bool {
        let is_closed =
            || later.iter().filter_map(|line| Fence::of(line)).any(|it| it.closes(fence));
        !fence.is_doubtful() || !self.starts_with_label(later) && is_closed()
    }

    fn opens_wrapper(&self, later: &[&str]) -> bool {
        self.parts.is_empty() && self.starts_with_label(later)
    }

    fn starts_with_label(&self, lines: &[&str]) -> bool {
        let first_line = lines.iter().find(|line| !line.trim().is_empty());
        first_line.is_some_and(|line| label::read(line, self.names).label.is_some())
    }

    /// A bare fence could also open code inside the wrapper. It does if the next fence closes it.
    fn closes_wrapper(&self, fence: Fence, later: &[&str]) -> bool {
        let next = later.iter().find_map(|line| Fence::of(line));
        self.wrapper.is_some_and(|open| fence.closes(open))
            && !next.is_some_and(|next| next.closes(fence))
    }
}

/// Trims a message, and drops the `---` that models put between messages.
fn without_rule(text: &str) -> &str {
    let mut text = text.trim();
    loop {
        let before = text.trim_end_matches('-');
        let stands_alone = before.is_empty() || before.ends_with(char::is_whitespace);
        if text.len() - before.len() < 3 || !stands_alone {
            return text;
        }
        text = before.trim_end();
    }
}
