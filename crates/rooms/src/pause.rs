use madang_llm::Failure;
use serde::{Deserialize, Serialize};

/// Why a conversation has stopped short of a whole reply.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pause {
    /// It is under way, or was when the page closed.
    Unfinished,
    /// No reply held a message, even after repairs.
    GaveUp,
    /// The request failed or was stopped, or the length limit cut the reply.
    Failed(Failure),
}
