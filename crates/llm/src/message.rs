//! What is sent to a model, as plain values.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Shape, Tool};

/// One turn of a conversation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "role", rename_all = "lowercase")]
pub enum Message {
    /// Standing instructions.
    System {
        /// Their wording.
        text: String,
    },
    /// What the person, or the room on their behalf, says.
    User {
        /// The words.
        text: String,
    },
    /// What the model said.
    Assistant {
        /// The words.
        text: String,
        /// The tools that it called.
        calls: Vec<ToolCall>,
    },
    /// What a tool returned.
    Tool {
        /// The [`ToolCall::id`] that it answers.
        call_id: String,
        /// The result, or why there is none.
        text: String,
    },
}

impl Message {
    /// Standing instructions.
    pub fn system(text: impl Into<String>) -> Self {
        Self::System { text: text.into() }
    }

    /// A turn of the user's.
    pub fn user(text: impl Into<String>) -> Self {
        Self::User { text: text.into() }
    }

    /// A turn of the model's, in words alone.
    pub fn assistant(text: impl Into<String>) -> Self {
        Self::Assistant { text: text.into(), calls: Vec::new() }
    }

    /// Who speaks, by the wire format's name.
    pub const fn role(&self) -> &'static str {
        match self {
            Self::System { .. } => "system",
            Self::User { .. } => "user",
            Self::Assistant { .. } => "assistant",
            Self::Tool { .. } => "tool",
        }
    }

    /// The words.
    pub fn text(&self) -> &str {
        let (Self::System { text }
        | Self::User { text }
        | Self::Assistant { text, .. }
        | Self::Tool { text, .. }) = self;
        text
    }

    /// The tools that the model called in this turn.
    pub fn calls(&self) -> &[ToolCall] {
        match self {
            Self::Assistant { calls, .. } => calls,
            _ => &[],
        }
    }
}

/// A call that the model made. Nothing in it has been checked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ToolCall {
    /// Pairs it with its result.
    pub id: String,
    /// The tool's name.
    pub name: String,
    /// JSON, if the model got it right.
    pub arguments: String,
    /// Gemini signs its calls, and wants the signature back when they are replayed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub signature: Option<Value>,
    /// OpenRouter and `DeepSeek` likewise want back the reasoning that led to a call.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reasoning_details: Vec<Value>,
}

/// What a room wants of a model, whichever service runs it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// The conversation, oldest first. The client drops old turns that do not fit.
    pub messages: Vec<Message>,
    /// What the model may call.
    pub tools: Vec<Tool>,
    /// Whether the reply has to call a tool. A connection that cannot make real calls is
    /// then offered only the first.
    pub must_call: bool,
    /// The shape of a reply in words, in GBNF, for the runtimes that can enforce one.
    pub grammar: Option<String>,
    /// The shape of a reply in JSON, which the messages explain. It is sent in place of the
    /// tools, and a reply with one tool's arguments counts as a call of that tool.
    pub shape: Option<Shape>,
    /// Where a local runtime should end the reply. Some hosted models refuse such a thing.
    pub stop: Option<&'static str>,
    /// The longest reply wanted, reasoning aside.
    pub max_tokens: u32,
    /// More headers, with lower-case names.
    pub headers: Vec<(&'static str, String)>,
    /// How many of the last messages the loop added. The question before them is never dropped.
    pub(crate) follow_ups: usize,
}

impl Request {
    /// Asks for words, in any shape.
    pub fn new(messages: impl IntoIterator<Item = Message>) -> Self {
        let messages = messages.into_iter().collect();
        Self {
            messages,
            tools: Vec::new(),
            must_call: false,
            grammar: None,
            shape: None,
            stop: None,
            max_tokens: 1024,
            headers: Vec::new(),
            follow_ups: 0,
        }
    }
}
