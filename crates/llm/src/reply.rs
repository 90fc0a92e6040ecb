//! What comes back from a model: chunks, and the reply that they add up to.

use std::{iter::Sum, time::Duration};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{ToolCall, reasoning::GrowingReply, strip_reasoning, wire::REASONING_CONTENT};

/// A piece of news about a reply under way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Chunk {
    /// More words.
    Text(String),
    /// More reasoning, from a service that sends it apart.
    Reasoning(String),
    /// Reasoning in a form that only its service reads.
    ReasoningDetails(Vec<Value>),
    /// The reasoning came as `reasoning_content`, which has to go back with the reply's calls.
    ReasoningIsWantedBack,
    /// The service's count shows that the model reasoned, though it may have shown none of it.
    HasReasoned,
    /// The reply bears the marks of Ollama or llama.cpp.
    FromLocalRuntime,
    /// More of a tool call.
    Call(CallPart),
    /// The service's count of tokens.
    Usage(Usage),
    /// The length limit ended the reply.
    Cut,
    /// The service is busy, and the request goes again after this long.
    Waiting(Duration),
    /// Reasoning used up the length limit, and the request goes again with more room.
    Restart,
}

/// A fragment of a tool call.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CallPart {
    /// Which of the reply's calls it belongs to. Gemini leaves this out.
    pub index: Option<usize>,
    /// What it adds. Empty fields add nothing.
    pub call: ToolCall,
}

/// Tokens spent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// Read by the model.
    pub input: u64,
    /// Written by the model.
    pub output: u64,
}

impl Usage {
    /// Input and output together.
    pub const fn total(self) -> u64 {
        self.input.saturating_add(self.output)
    }

    /// The sum of the counts that a service gave, if it gave any.
    pub fn known_sum(counts: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        let mut known = counts.into_iter().flatten().peekable();
        known.peek().is_some().then(|| known.sum())
    }
}

impl Sum for Usage {
    fn sum<I: Iterator<Item = Self>>(usages: I) -> Self {
        usages.fold(Self::default(), |sum, usage| Self {
            input: sum.input.saturating_add(usage.input),
            output: sum.output.saturating_add(usage.output),
        })
    }
}

/// One reply of a model.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reply {
    /// The words, without reasoning.
    pub text: String,
    /// The reasoning, for the trace alone.
    pub reasoning: String,
    /// The tool calls, in order.
    pub calls: Vec<ToolCall>,
    /// Absent when the service did not say.
    pub usage: Option<Usage>,
    /// Whether the length limit ended it.
    pub cut: bool,
}

/// A reply that is still arriving.
#[derive(Default)]
pub(crate) struct Draft {
    reply: Reply,
    growing: GrowingReply,
    /// The service's index for each of the calls.
    indices: Vec<Option<usize>>,
    reasoning_details: Vec<Value>,
    is_reasoning_wanted_back: bool,
    has_reasoned: bool,
    /// What was spent before a restart.
    wasted: Option<Usage>,
}

impl Draft {
    pub fn add(&mut self, chunk: Chunk) {
        match chunk {
            Chunk::Text(text) => {
                self.reply.text.push_str(&text);
                self.growing.grow(&self.reply.text, text.len());
            }
            Chunk::Reasoning(text) => self.reply.reasoning.push_str(&text),
            Chunk::ReasoningDetails(details) => self.reasoning_details.extend(details),
            Chunk::ReasoningIsWantedBack => self.is_reasoning_wanted_back = true,
            Chunk::HasReasoned => self.has_reasoned = true,
            Chunk::Call(part) => self.add_to_call(part),
            Chunk::Usage(usage) => self.reply.usage = Some(usage),
            Chunk::Cut => self.reply.cut = true,
            Chunk::Waiting(_) | Chunk::FromLocalRuntime => {}
            Chunk::Restart => *self = Self { wasted: self.reply.usage, ..Self::default() },
        }
    }

    /// Cheap enough to call for each chunk. In rare cases [`Self::words`] differs in the end.
    pub fn words_so_far(&self) -> &str {
        self.growing.words(&self.reply.text)
    }

    pub fn words(&self) -> &str {
        strip_reasoning(&self.reply.text)
    }

    /// Whether the service's count showed reasoning.
    pub const fn has_reasoned(&self) -> bool {
        self.has_reasoned
    }

    pub fn finish(self) -> Reply {
        let reasoning_length = self.reply.text.len() - self.words().len();
        let mut reply = self.reply;
        reply.usage = Usage::known_sum([self.wasted, reply.usage]);
        reply.reasoning.extend(reply.text.drain(..reasoning_length));
        reply.calls.retain(|call| !call.name.is_empty());
        if let Some(first) = reply.calls.first_mut() {
            first.reasoning_details = self.reasoning_details;
            if self.is_reasoning_wanted_back {
                first.reasoning_details.push(json!({ REASONING_CONTENT: reply.reasoning }));
            }
        }
        reply
    }

    fn add_to_call(&mut self, CallPart { index, call: part }: CallPart) {
        let latest = self.indices.iter().rposition(|&known| index.is_none() || known == index);
        let open_call = latest.and_then(|at| self.reply.calls.get_mut(at));
        let Some(call) = open_call.filter(|call| !starts_another(call, &part, index)) else {
            self.indices.push(index);
            self.reply.calls.push(part);
            return;
        };
        for (field, news) in [(&mut call.id, part.id), (&mut call.name, part.name)] {
            if field.is_empty() {
                *field = news;
            }
        }
        call.arguments.push_str(&part.arguments);
        call.signature = part.signature.or(call.signature.take());
    }
}

/// Indices cannot be trusted alone: some services omit them, and some number every call 0.
fn starts_another(call: &ToolCall, part: &ToolCall, index: Option<usize>) -> bool {
    let is_whole = || serde_json::from_str::<Value>(&call.arguments).is_ok();
    let both_named = !call.name.is_empty() && !part.name.is_empty();
    both_named
        && (part.name != call.name
            || index.is_none() && part.id != call.id
            || !part.arguments.is_empty() && is_whole()
            || !part.id.is_empty() && part.id != call.id && is_whole())
}
