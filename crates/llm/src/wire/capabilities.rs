//! What a connection is known to support. It is learned from real replies, never from probes.

use super::{Refusal, Service, body::REASONING_TOKENS, calls_in_text, history};
use crate::{Cause, Reply, Request};

/// How a structured answer is asked for, from the surest way to the one that works anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Structure {
    /// As a tool call.
    ToolCall,
    /// As JSON that the service holds to a schema.
    Schema,
    /// As JSON that the prompt asks for.
    Prompt,
}

impl Structure {
    const fn weaker(self) -> Self {
        match self {
            Self::ToolCall => Self::Schema,
            Self::Schema | Self::Prompt => Self::Prompt,
        }
    }
}

/// A way in which a connection departs from the plainest request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quirk {
    /// The length limit is called `max_completion_tokens`.
    CompletionTokens,
    /// It refuses either length limit, or the size of ours.
    NoLengthLimit,
    /// It refuses `stream_options`.
    NoStreamOptions,
    /// It refuses a system message.
    NoSystemRole,
    /// It refuses a grammar.
    NoGrammar,
    /// It takes tools only with `reasoning_effort: "none"`.
    ToolsWithoutReasoning,
    /// It reasons, and that counts against the length limit.
    Reasons,
}

/// What is known about one model at one service.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capabilities {
    pub(crate) structure: Structure,
    /// The most that is sent, in estimated tokens.
    pub(crate) prompt_tokens: usize,
    quirks: Vec<Quirk>,
}

impl Capabilities {
    /// What a service's documentation leads one to expect.
    pub fn of(service: Service) -> Self {
        use Quirk::{CompletionTokens, NoGrammar, Reasons};
        let quirks = match service {
            Service::OpenAi | Service::Azure | Service::Gemini => {
                vec![CompletionTokens, Reasons, NoGrammar]
            }
            Service::LlamaCpp => Vec::new(),
            _ => vec![NoGrammar],
        };
        let prompt_tokens = match service {
            // It cuts a prompt past its default 4,096 tokens without a word.
            Service::Ollama => 2_800,
            _ => 16_000,
        };
        Self { structure: Structure::ToolCall, prompt_tokens, quirks }
    }

    /// How structured answers are asked for now.
    pub const fn structure(&self) -> Structure {
        self.structure
    }

    pub(crate) fn has(&self, quirk: Quirk) -> bool {
        self.quirks.contains(&quirk)
    }

    /// Returns whether this is news.
    fn note(&mut self, quirk: Quirk) -> bool {
        let is_new = !self.has(quirk);
        self.quirks.extend(is_new.then_some(quirk));
        is_new
    }

    /// Returns whether the reply is void only for lack of room to reason, which it will now get.
    pub(crate) fn learn_from_reply(&mut self, request: &Request, reply: &Reply) -> bool {
        let is_void = reply.cut && reply.text.trim().is_empty();
        let is_news = (is_void || !reply.reasoning.is_empty()) && self.note(Quirk::Reasons);
        let holds_call = || !calls_in_text(&reply.text, &request.tools).0.is_empty();
        let was_ignored = match self.structure {
            Structure::ToolCall => reply.calls.is_empty(),
            Structure::Schema | Structure::Prompt => reply.calls.is_empty() && !holds_call(),
        };
        if request.must_call && was_ignored && !reply.cut {
            self.structure = self.structure.weaker();
        }
        is_news && is_void && reply.calls.is_empty() && !self.has(Quirk::NoLengthLimit)
    }

    /// Returns whether the request would now be sent differently, and is worth sending again.
    pub(crate) fn learn_from_refusal(&mut self, request: &Request, refusal: &Refusal) -> bool {
        match refusal.cause {
            Cause::TooLong => self.give_up_room(request) || self.shrink(request),
            // llama.cpp answers 500 when a template lacks tools, and OpenRouter 404.
            Cause::Refused | Cause::Server | Cause::NotFound => self.give_way(request, refusal),
            _ => false,
        }
    }

    /// Some services count `max_tokens` as part of the request, where it can outweigh the rest.
    fn give_up_room(&mut self, request: &Request) -> bool {
        let sent = history::tokens(&history::fit(request, self.prompt_tokens));
        self.has(Quirk::Reasons)
            && !self.has(Quirk::CompletionTokens)
            && sent < REASONING_TOKENS as usize
            && self.note(Quirk::NoLengthLimit)
    }

    fn shrink(&mut self, request: &Request) -> bool {
        let sent = history::tokens(&history::fit(request, self.prompt_tokens));
        let can_shrink = history::tokens(&history::fit(request, sent / 2)) < sent;
        if can_shrink {
            self.prompt_tokens = sent / 2;
        }
        can_shrink
    }

    fn give_way(&mut self, request: &Request, refusal: &Refusal) -> bool {
        let names = |words: &[&str]| refusal.mentions(words);
        let has_tools = !request.tools.is_empty();
        let is_about_structure = match self.structure {
            Structure::ToolCall => names(&["tool", "function", "reasoning_effort"]),
            Structure::Schema => names(&["response_format", "schema", "structured", "parameters"]),
            Structure::Prompt => false,
        };
        let learned = has_tools
            && names(&["reasoning_effort"])
            && self.note(Quirk::ToolsWithoutReasoning)
            || names(&["max_tokens"])
                && names(&["max_completion_tokens"])
                && self.note(Quirk::CompletionTokens)
            || names(&["max_tokens", "max_completion_tokens"]) && self.note(Quirk::NoLengthLimit)
            || names(&["stream_options", "include_usage"]) && self.note(Quirk::NoStreamOptions)
            || names(&["system role", "'system'", "system message", "developer instruction"])
                && self.note(Quirk::NoSystemRole)
            || request.grammar.is_some() && names(&["grammar"]) && self.note(Quirk::NoGrammar);
        if !learned && has_tools && is_about_structure {
            self.structure = self.structure.weaker();
            return true;
        }
        learned
    }
}
