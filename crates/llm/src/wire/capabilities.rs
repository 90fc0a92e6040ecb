//! What a connection is known to support. It is learned from real replies, never from probes.

use super::{REASONING_CONTENT, Refusal, Service, calls_in_text, history};
use crate::{Cause, Message, Reply, Request, reply::Draft};

/// Added to the length limit of a model that reasons.
const REASONING_TOKENS: u32 = 6_000;
/// Groq counts the limit against the minute's allowance, which is 8,000 for a free key.
const GROQ_REASONING_TOKENS: u32 = 2_000;
/// The most that is sent to a model whose context length is unknown.
const USUAL_PROMPT_TOKENS: usize = 16_000;
/// Even brief reasoning uses up a length limit of this size.
const TIGHT_LIMIT: u32 = 256;
/// What a refusal of a schema mentions.
const ABOUT_SCHEMA: [&str; 4] = ["response_format", "schema", "structured", "parameters"];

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
    /// It refuses or ignores the schema of a [`crate::Shape`].
    NoShape,
    /// It takes tools only with `reasoning_effort: "none"`.
    ToolsWithoutReasoning,
    /// It reasons, and that counts against the length limit.
    Reasons,
    /// It wants `reasoning_content` in each of the model's earlier turns.
    NeedsReasoning,
    /// It refuses `reasoning_content` in a request.
    RefusesReasoning,
}

/// What is known about one model at one service.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capabilities {
    pub(crate) structure: Structure,
    service: Service,
    pub(crate) is_local_runtime: bool,
    pub(crate) context_length: Option<u32>,
    /// The most that is sent, since the service called a prompt too long.
    shrunk_to: Option<usize>,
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
        Self {
            structure: Structure::ToolCall,
            service,
            is_local_runtime: service.is_local_runtime(),
            context_length: None,
            shrunk_to: None,
            quirks,
        }
    }

    /// The most that is sent, in estimated tokens.
    pub(crate) fn prompt_tokens(&self, request: &Request) -> usize {
        let sent = if request.shape.is_some() { &[] } else { &request.tools[..] };
        let tools = sent.iter().map(|tool| tool.parameters.to_string().len() / 4);
        self.prompt_tokens_beside(request, || tools.sum())
    }

    /// The same, with another count of the tools' tokens. Only a known context length needs it.
    pub(crate) fn prompt_tokens_beside(
        &self,
        request: &Request,
        tools: impl FnOnce() -> usize,
    ) -> usize {
        let context_length = self.context_length.or(self.service.usual_context_length());
        let fitting = context_length.map_or(USUAL_PROMPT_TOKENS, |context| {
            let reply = self.length_limit(request).min(context / 3);
            // A tenth is kept free, because tokens are only estimated.
            ((context - reply) as usize / 10 * 9).saturating_sub(tools())
        });
        fitting.min(self.shrunk_to.unwrap_or(usize::MAX))
    }

    /// The longest reply that is asked for, reasoning included.
    pub(crate) fn length_limit(&self, request: &Request) -> u32 {
        request.max_tokens.saturating_add(match self.service {
            _ if !self.has(Quirk::Reasons) => 0,
            Service::Groq => GROQ_REASONING_TOKENS,
            _ => REASONING_TOKENS,
        })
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

    /// Returns whether the reply was cut for lack of room to reason, which it will now get.
    pub(crate) fn learn_from_reply(&mut self, request: &Request, draft: Draft) -> bool {
        let has_reasoned = draft.has_reasoned();
        let reply = draft.finish();
        let reasons =
            has_reasoned || !reply.reasoning.is_empty() || hides_reasoning(request, &reply);
        let is_news = reasons && self.note(Quirk::Reasons);
        let holds_call = || !calls_in_text(&reply.text, &request.tools).0.is_empty();
        let was_ignored = match self.structure {
            Structure::ToolCall => reply.calls.is_empty(),
            Structure::Schema | Structure::Prompt => reply.calls.is_empty() && !holds_call(),
        };
        if request.must_call && request.shape.is_none() && was_ignored && !reply.cut {
            self.structure = self.structure.weaker();
        }
        if request.shape.is_some() && !reply.cut && !reply.text.contains('{') {
            self.note(Quirk::NoShape);
        }
        is_news && reply.cut && !self.has(Quirk::NoLengthLimit)
    }

    /// Returns whether the request would now be sent differently, and is worth sending again.
    pub(crate) fn learn_from_refusal(&mut self, request: &Request, refusal: &Refusal) -> bool {
        match refusal.cause {
            Cause::TooLong => self.give_up_room(request) || self.shrink(request),
            _ if refusal.subcause.is_some() => false,
            // llama.cpp answers 500 when a template lacks tools, and OpenRouter 404.
            Cause::Refused | Cause::Server | Cause::NotFound => self.give_way(request, refusal),
            _ => false,
        }
    }

    /// Some services count `max_tokens` as part of the request, where it can outweigh the rest.
    fn give_up_room(&mut self, request: &Request) -> bool {
        let sent = history::tokens(&history::fit(request, self.prompt_tokens(request)));
        self.has(Quirk::Reasons)
            && !self.has(Quirk::CompletionTokens)
            && sent < REASONING_TOKENS as usize
            && self.note(Quirk::NoLengthLimit)
    }

    fn shrink(&mut self, request: &Request) -> bool {
        let sent = history::tokens(&history::fit(request, self.prompt_tokens(request)));
        let can_shrink = history::tokens(&history::fit(request, sent / 2)) < sent;
        if can_shrink {
            self.shrunk_to = Some(sent / 2);
        }
        can_shrink
    }

    fn give_way(&mut self, request: &Request, refusal: &Refusal) -> bool {
        let names = |words: &[&str]| refusal.mentions(words);
        let has_tools = !request.tools.is_empty() && request.shape.is_none();
        let is_about_structure = match self.structure {
            Structure::ToolCall => names(&["tool", "function", "reasoning_effort"]),
            Structure::Schema => names(&ABOUT_SCHEMA),
            Structure::Prompt => false,
        };
        let about_reasoning = if names(&["unsupported", "not permitted", "extra_forbidden"]) {
            Quirk::RefusesReasoning
        } else {
            Quirk::NeedsReasoning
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
            || names(&[REASONING_CONTENT]) && self.note(about_reasoning)
            || request.shape.is_some() && names(&ABOUT_SCHEMA) && self.note(Quirk::NoShape)
            || request.grammar.is_some() && names(&["grammar"]) && self.note(Quirk::NoGrammar);
        if !learned && has_tools && is_about_structure {
            self.structure = self.structure.weaker();
            return true;
        }
        learned
    }
}

/// Whether the length limit ended a reply that shows far too little to have reached it.
fn hides_reasoning(request: &Request, reply: &Reply) -> bool {
    let said = Message::Assistant { text: reply.text.clone(), calls: reply.calls.clone() };
    let shown = history::tokens(&[said]);
    let limit = request.max_tokens;
    // A proxy may have lowered the limit, so a short reply alone does not prove it.
    let needs_room = reply.text.trim().is_empty()
        || request.must_call
        || limit <= TIGHT_LIMIT
        || reply.usage.is_some_and(|usage| usage.output >= u64::from(limit / 2));
    reply.cut && shown * 4 < limit as usize && needs_room
}
